import type { PlayableBundle } from "../../runtime/format/bundle.ts";
import type { Template } from "../../runtime/format/code.ts";
import { descriptionOf } from "../../runtime/format/opcodes.ts";
import { successorsOf } from "../graph/successors.ts";
import { isSequence, templatesIn } from "../graph/templates.ts";
import { addTo } from "../groups.ts";
import { wordsOf } from "./signatures.ts";

/** A place that can follow more texts than this is no better known for them. */
const MOST_TEXTS = 24;
const MOST_STEPS = 200;

const QUOTE_LENGTH = 60;
const BLANK_PAGE = "";

function singleSpaced(words: string): string {
  return words.replace(/ {2,}/g, " ");
}

/** Words that a page has whenever it shows a text: its longest fixed run or, with none, those of each form in it. */
function quotesOf(template: Template): string[] {
  const parts = typeof template === "string" ? [template] : template;
  const runs = parts.flatMap((part) => (typeof part === "string" ? singleSpaced(part).trim() : []));
  const longest = runs.reduce((best, run) => (run.length > best.length ? run : best), "");
  if (/[\p{L}\p{N}]/u.test(longest) || (longest && parts.length === 1)) return [longest.slice(-QUOTE_LENGTH)];
  return parts.flatMap((part) => (typeof part === "string" ? [] : templatesIn(part).flatMap(quotesOf)));
}

function mayBeBlank(template: Template): boolean {
  if (typeof template === "string") return !template.trim();
  return template.every((part) => {
    if (typeof part === "string") return mayBeBlank(part);
    const inner = templatesIn(part);
    return part[0] === "if" || isSequence(part)
      ? inner.some(mayBeBlank)
      : part[0] !== "show" && inner.every(mayBeBlank);
  });
}

/** Finds the texts that can end the page at a place. They are the evidence for a save that has no fingerprints. */
export class LastTexts {
  /** Every way to each address but from the one before it. */
  private readonly ways = new Map<number, number[]>();
  private readonly returnsByTarget = new Map<number, number[]>();

  constructor(private readonly bundle: PlayableBundle) {
    for (const [address, instruction] of bundle.code.entries()) {
      const targets = descriptionOf(instruction).targets?.(instruction);
      if (targets) for (const target of targets) addTo(this.ways, target, address);
    }
  }

  /** Words from each. */
  quotesAt(place: number): string[] {
    return [...new Set(this.at(place).texts.flatMap((text) => (text === BLANK_PAGE ? text : quotesOf(text))))];
  }

  /** Each whole, and each way that it can come out; and one that is like no other if there may be more. */
  pagesAt(place: number): string[] {
    const { texts, areAll } = this.at(place);
    const pages = texts.flatMap((text) => {
      const quotes = quotesOf(text);
      return text === BLANK_PAGE ? text : quotes.length === 1 ? singleSpaced(wordsOf(text)) : quotes[0] ? quotes : "\0";
    });
    return areAll && pages.length > 0 ? pages : [...pages, "\0"];
  }

  private at(place: number): { texts: Template[]; areAll: boolean } {
    const { code, texts, scenes, story } = this.bundle;
    const found = new Set<Template>();
    const pending = new Set([place]);
    for (const address of pending) {
      if (found.size >= MOST_TEXTS || pending.size > MOST_STEPS) return { texts: [...found], areAll: false };
      if (address === scenes[story.start].start) found.add(BLANK_PAGE);
      for (const earlier of this.waysTo(address)) {
        const instruction = code[earlier];
        if (instruction[0] === "say") found.add(texts[instruction[1]]);
        const { stops } = descriptionOf(instruction);
        if (stops) found.add(BLANK_PAGE);
        const isAutomatic = instruction[0] === "menu" && instruction[1].some(({ text }) => text === undefined);
        if (instruction[0] === "say" ? mayBeBlank(texts[instruction[1]]) : !stops || isAutomatic) pending.add(earlier);
      }
    }
    return { texts: [...found], areAll: true };
  }

  private waysTo(address: number): number[] {
    const ways = this.ways.get(address) ?? [];
    const previous = this.bundle.code[address - 1];
    if (!previous || !descriptionOf(previous).fallsThrough) return ways;
    return [...(previous[0] === "call" ? this.returnsOf(previous[1]) : [address - 1]), ...ways];
  }

  private returnsOf(target: number): number[] {
    const { code } = this.bundle;
    const known = this.returnsByTarget.get(target);
    if (known) return known;
    const reached = new Set([target]);
    for (const address of reached) {
      if (reached.size > 50 * MOST_STEPS) break;
      const { stack } = descriptionOf(code[address]);
      for (const next of stack === "push" ? [address + 1] : stack ? [] : successorsOf(code, address))
        if (next < code.length) reached.add(next);
    }
    const returns = [...reached].filter((address) => code[address][0] === "return");
    this.returnsByTarget.set(target, returns);
    return returns;
  }
}
