import type { PlayableBundle } from "../../../runtime/format/bundle.ts";
import { type Expression, operandsOf, type Template } from "../../../runtime/format/code.ts";
import { descriptionOf } from "../../../runtime/format/opcodes.ts";
import {
  expressionsOf,
  expressionsOfText,
  mayDivideByZero,
  type Operation,
  writesOf,
} from "../../graph/expressions.ts";
import { isSequence, templatesIn } from "../../graph/templates.ts";

/**
 * Visits every operation that play could read, and a lookup's entries once. `owner` is the slot that the expression
 * is written to, or whose item's message it is in; else -1.
 */
function forEachOperation(bundle: PlayableBundle, visit: (node: Operation, owner: number) => void): void {
  const entered = new Set<number>();
  let owner = -1;
  const walk = (node: Expression): void => {
    if (typeof node === "number") return;
    visit(node, owner);
    operandsOf(node).forEach(walk);
    if (node[0] !== "at" || entered.has(node[1])) return;
    entered.add(node[1]);
    const outer = owner;
    owner = -1;
    for (const entry of bundle.lookups[node[1]].values) walk(entry);
    owner = outer;
  };
  bundle.code.forEach((instruction) => {
    const expressions = expressionsOf(instruction);
    if (expressions.length === 0) return;
    // A throw's operands decide which throws there are, whoever reads the result.
    owner = instruction[0] === "set" || instruction[0] === "give" ? writesOf(bundle, instruction)[0] : -1;
    expressions.forEach(walk);
  });
  const messageOwners = new Map(bundle.items.flatMap(({ slot, gained, lost }) => [gained, lost].map((t) => [t, slot])));
  bundle.texts.forEach((template, index) => {
    if (typeof template === "string") return;
    owner = messageOwners.get(index) ?? -1;
    expressionsOfText(template).forEach(walk);
  });
  owner = -1;
  for (const row of bundle.status) for (const expression of [row.value, row.max ?? 0, row.if ?? 1]) walk(expression);
  for (const { parameters } of bundle.levels) for (const parameter of parameters) walk(parameter);
}

export interface Survey {
  /** 1 for each slot that some expression, `@once` or item's message depends on. */
  isRead: Uint8Array;
  /** 1 for each slot that is read for more than its own next value or its own message. */
  matters: Uint8Array;
  /** The text constants in expressions. */
  texts: Set<string>;
  /** The sequences that have several copies, of which one evaluates something. Every copy moves the one count on. */
  sharedSequences: Set<number>;
  /** What `matches` tests for. */
  answers: Expression[];
  /** Whether anything divides by what is not a constant, or by 0. */
  mayDivideByZero: boolean;
  /** How many ways lead to each address. Where a `goto`, a call or a return can land, it is at least 2. */
  ways: Uint32Array;
}

function sharedSequencesOf({ texts, slots }: PlayableBundle): Set<number> {
  if (!slots.some(({ kind }) => kind === "sequence")) return new Set();
  const [seen, repeated, evaluating] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const visit = (template: Template): void => {
    if (typeof template === "string") return;
    for (const part of template) {
      if (typeof part === "string") continue;
      if (isSequence(part)) {
        (seen.has(part[1]) ? repeated : seen).add(part[1]);
        if (expressionsOfText([part]).length > 0) evaluating.add(part[1]);
      }
      templatesIn(part).forEach(visit);
    }
  };
  texts.forEach(visit);
  return new Set([...repeated].filter((slot) => evaluating.has(slot)));
}

export function surveyOf(bundle: PlayableBundle): Survey {
  const { code, slots, scenes, story } = bundle;
  const [isRead, ways] = [new Uint8Array(slots.length), new Uint32Array(code.length + 1)];
  const survey: Survey = {
    isRead,
    ways,
    matters: isRead.slice(),
    texts: new Set(),
    answers: [],
    sharedSequences: sharedSequencesOf(bundle),
    mayDivideByZero: false,
  };
  forEachOperation(bundle, (node, owner) => {
    if (node[0] === "get") {
      isRead[node[1]] = 1;
      if (node[1] !== owner) survey.matters[node[1]] = 1;
    } else if (node[0] === "text") survey.texts.add(`${bundle.texts[node[1]]}`);
    else if (node[0] === "matches") survey.answers.push(node[2]);
    else survey.mayDivideByZero ||= mayDivideByZero(node);
  });
  // A message is shown only if its item changes, so even a quiet change bears on what the message evaluates.
  for (const { slot, gained, lost } of bundle.items) {
    if ([gained, lost].some((text) => expressionsOfText(bundle.texts[text]).length > 0)) isRead[slot] = 1;
  }
  ways[scenes[story.start].start] += 2;
  for (const { start, entry } of scenes) if (entry) ways[start] += 2;
  code.forEach((instruction, address) => {
    const { options, enters, targets, fallsThrough } = descriptionOf(instruction);
    if (options) for (const { once } of options(instruction)) if (once !== undefined) isRead[once] = 1;
    if (fallsThrough) ways[address + 1] += enters ? 2 : 1;
    if (targets) for (const next of targets(instruction)) ways[next] += enters ? 2 : 1;
  });
  return survey;
}
