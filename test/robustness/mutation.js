// Seeded mutation. ADVC_FUZZ_RUNS=100000 makes a long run of it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { compileText, FormatError } from "../../compiler/index.ts";
import { mix } from "../../runtime/vm/dice.ts";
import { readCases } from "../language/cases.js";
import { PICTURE, SOUND } from "../support/assets.js";
import { ROOT } from "../support/files.js";

const RUNS = Number(process.env.ADVC_FUZZ_RUNS ?? 2000);
export const LIMIT = { timeout: RUNS * 100 };
export const FILES = { "a.svg": PICTURE, "a.wav": SOUND };
export const read = (path) => readFileSync(join(ROOT, path), "utf8");

const MANUAL = ["language", "text", "systems", "host", "arcade"].flatMap((page) =>
  [...read(`docs/${page}.md`).matchAll(/^```adv\n(.*?)^```/gms)].map(([, source]) => source),
);

const UPGRADED = `item key "a key"
var runs: 0..9 = 0 @lasting
var mood: calm | cross @was angry = calm @lasting
== inn @was tavern
@set runs += 1
* Set out @id out @was go
@pause
* Unlock it @needs key -> inn
* Wait @once -> inn
* @auto
    @end
== hand_out_key @upgrade
@gain key @if seen(inn.out)
@return`;

export const SOURCES = readdirSync(join(ROOT, "test/language"))
  .filter((name) => name.endsWith(".cases"))
  .flatMap((name) => readCases(read(`test/language/${name}`)).map(({ source }) => source))
  .filter((source) => !source.includes("1000000"))
  .concat(MANUAL, Array(4).fill(UPGRADED), Array(8).fill(read("stories/cabinet/cabinet.adv")));
export const BUNDLES = SOURCES.flatMap((source) => compileText(source, FILES).bundle ?? []);

const PIECES = [
  ...["\n\u3000", "\n\u3000\u3000", "＊", "－＞", "<-"],
  ...[" @for r in ", " @once per ", "* @from ", " @shared", " @in g", " @priority ", " @upgrade", " @entry", " @was "],
  ...[" @lasting", " @host", ' @because "', "\n@var v = ", "\n@verse\n  ", " #id:", " #", ": prose", " in ("],
  ...["{by ", "{plural ", "{list ", "{deck: ", "best(", "count(", "sum(", "matches(", "achieved("],
  "{",
  "}",
  "|",
  "?",
  ":",
  "\\",
  '"',
  "“",
  "*",
  "<>",
  "->",
  "@",
  "@if ",
  "==",
  "(",
  ")",
  ".",
  "..",
  ",",
  "\n",
  "\n    ",
  "\t",
  "-",
  "0",
  "99999999999",
  "__proto__",
  "constructor",
  "it",
  "\u001b",
  "𝒳",
  "random(",
  " where ",
];
const ODD_VALUES = [
  null,
  -1,
  0,
  1,
  2,
  7,
  1.5,
  2 ** 31,
  "",
  "x",
  "get",
  "__proto__",
  true,
  [],
  [[]],
  {},
  { toString: 1 },
];

function diceFrom(seed) {
  let count = 0;
  const below = (limit) => mix(mix(seed) + count++) % limit;
  return { below, pick: (list) => list[below(list.length)] };
}

export function mutatedText(text, others, { below, pick }) {
  let result = text;
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const words = result.split(/(?<=\W)|(?=\W)/);
    const lines = result.split("\n");
    const kind = below(5);
    if (kind === 0) lines.splice(below(lines.length), below(2), pick(pick(others).split("\n")));
    else if (kind === 1) lines.splice(below(lines.length), 1);
    else words.splice(below(words.length), below(3), kind === 2 ? pick(PIECES) : kind === 3 ? pick(words) : "");
    result = kind < 2 ? lines.join("\n") : words.join("");
  }
  return result;
}

export function mutatedJson(value, { below, pick }) {
  const copy = JSON.parse(JSON.stringify(value));
  const places = [];
  const gather = (holder) => {
    for (const [key, child] of Object.entries(holder)) {
      places.push([holder, key]);
      if (typeof child === "object" && child !== null && key !== "positions") gather(child);
    }
  };
  gather(copy);
  for (let edits = 1 + below(2); edits > 0; edits--) {
    const [[holder, key], [otherHolder, otherKey]] = [pick(places), pick(places)];
    const kind = below(4);
    if (kind === 0 && Array.isArray(holder)) holder.splice(key, 1);
    else if (kind === 1 && typeof holder[key] === "number") holder[key] += below(5) - 2;
    else holder[key] = structuredClone(kind === 2 ? otherHolder[otherKey] : pick(ODD_VALUES));
  }
  return JSON.stringify(copy);
}

export function playSome(story, { below, pick }, most = 5) {
  for (let moves = below(most + 1); moves > 0 && story.page.waiting; moves--) {
    const { waiting, choices, level } = story.page;
    if (waiting === "choice") story.choose(1 + choices.indexOf(pick(choices.filter(({ enabled }) => enabled))));
    else if (waiting === "input") story.type("Kim");
    else if (waiting === "pause") story.next();
    else story.finishLevel({ outcome: pick(level.outcomes) });
  }
  return story;
}

/** Runs `attempt` on each seed. It may refuse its input with a `FormatError`, or by giving false. Both must happen at times. */
export function fuzz(mutate, attempt, share = 1) {
  const runs = RUNS * share;
  let accepted = 0;
  for (let seed = 1; seed <= runs; seed++) {
    const dice = diceFrom(seed);
    const input = mutate(dice);
    try {
      if (attempt(input, dice) !== false) accepted++;
    } catch (error) {
      if (!(error instanceof FormatError))
        throw new Error(`Seed ${seed}:\n${`${input}`.slice(0, 3000)}`, { cause: error });
    }
  }
  expect(accepted).toBeGreaterThan(runs / 50);
  expect(accepted).toBeLessThan(runs);
}
