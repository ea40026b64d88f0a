import { fold } from "../format/names.ts";
import { MoveError } from "./errors.ts";
import type { LevelResult, Page, PageChoice } from "./page.ts";
import type { Story } from "./story.ts";

/** Moves as text, the way `.play` files, witnesses and `advc play --json` write them. */
export const MOVE_WORDS = ["choose", "roll", "type", "arcade"] as const;

export interface Move {
  word: (typeof MOVE_WORDS)[number];
  argument: string;
}

/** Only an endless loop has more pauses than this with no stop among them. */
const PAUSES_KEPT = 10_000;

const INTEGER = /^[-+]?\d+$/;

/** A bare number is `choose N`. */
export function parseMove(line: string): Move {
  const text = line.trim();
  if (INTEGER.test(text)) return { word: "choose", argument: text };
  const [first] = text.split(/\s/, 1);
  const word = MOVE_WORDS.find((known) => known === fold(first));
  if (!word) throw new MoveError(`"${first}" is not a move. The moves are ${MOVE_WORDS.join(", ")}.`);
  const argument = text.slice(first.length).trim();
  if (!argument && word !== "type") throw new MoveError(`"${word}" needs something after it.`);
  return { word, argument };
}

/** Undoes what a word processor may have changed: the kind of quotes, and spacing. */
export function straightened(text: string): string {
  return text.normalize().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ");
}

/** A choice's text as it is compared: straightened, and without letter case or markup. */
export function comparable(text: string): string {
  return fold(straightened(text.replace(/[*\\]/g, "")).trim());
}

/** The numbers of the choices that `wanted` names: by `@id`, else by whole text, else by the start of it. */
export function matchingChoices(choices: PageChoice[], wanted: string): number[] {
  const target = comparable(wanted);
  const tests: ((choice: PageChoice) => boolean)[] = [
    ({ id }) => id !== undefined && fold(id) === target,
    ({ text }) => comparable(text) === target,
    ({ text }) => target !== "" && comparable(text).startsWith(target),
  ];
  for (const test of tests) {
    const numbers = choices.flatMap((choice, index) => (test(choice) ? [index + 1] : []));
    if (numbers.length > 0) return numbers;
  }
  return [];
}

function choiceNumber({ choices, waiting }: Page, wanted: string): number {
  if (waiting !== "choice") return 0;
  const isNumber = INTEGER.test(wanted);
  // A number too long for a float is still not on the list.
  const number = Math.max(-Number.MAX_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, Number(wanted)));
  if (isNumber && (choices[number - 1] || choices.some(({ other }) => other))) return number;
  const matches = matchingChoices(choices, wanted);
  if (isNumber) return matches.find((match) => comparable(choices[match - 1].text) === wanted) ?? number;
  if (matches.length === 1) return matches[0];
  const list = (numbers: number[]): string => numbers.map((n) => `${n} "${choices[n - 1].text}"`).join(", ");
  if (matches.length > 1) throw new MoveError(`"${wanted}" fits more than one choice: ${list(matches)}.`);
  throw new MoveError(`No choice fits "${wanted}". The choices are ${list(choices.map((_, index) => index + 1))}.`);
}

function levelResult(argument: string): LevelResult {
  const [outcome, ...pairs] = argument.replace(/\s*=\s*/g, "=").split(/\s+/);
  const counters = pairs.map((pair) => {
    const [name, value, ...extra] = pair.split("=");
    if (!INTEGER.test(value ?? "") || extra.length > 0) {
      throw new MoveError(`"${pair}" should be a counter and a whole number, like score=12.`);
    }
    return [name, Number(value)];
  });
  return { outcome, counters: Object.fromEntries(counters) };
}

export function formatLevelResult({ outcome, counters = {} }: LevelResult): string {
  return ["arcade", outcome, ...Object.entries(counters).map(([name, value]) => `${name}=${value}`)].join(" ");
}

/** Makes one move. A `roll` needs a story with `manualDice`. Pauses are left to the caller. */
export function applyMove(story: Story, move: Move | string): Page {
  const { word, argument } = typeof move === "string" ? parseMove(move) : move;
  switch (word) {
    case "choose":
      return story.choose(choiceNumber(story.page, argument));
    case "roll":
      return story.roll(argument);
    case "type":
      return story.type(argument);
    case "arcade":
      return story.finishLevel(levelResult(argument));
  }
}

/**
 * Plays on through pauses and, unless `holdThrows`, through throws, which are left to the dice. Returns every page
 * that was turned, and last the page where play now waits.
 */
export function settle(story: Story, holdThrows: boolean): Page[] {
  const { machine } = story;
  const { manualDice } = machine;
  // Stopping at each throw would copy the page so far, which in a long loop adds up.
  machine.manualDice &&= holdThrows;
  const first = story.page;
  const pages = [first];
  if (first.throw && !holdThrows) pages[0] = { ...story.roll(), events: [...first.events, ...story.page.events] };
  while (story.page.waiting === "pause") pages[Math.min(pages.length, PAUSES_KEPT)] = story.next();
  machine.manualDice = manualDice;
  return pages;
}

/** Plays a list of moves, such as a witness, on a story with `manualDice`. Throws a `MoveError` if one is refused. */
export function replay(story: Story, moves: readonly string[]): Page {
  for (const move of moves.map(parseMove)) {
    settle(story, move.word === "roll");
    applyMove(story, move);
  }
  settle(story, false);
  return story.page;
}
