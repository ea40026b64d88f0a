import type { Entries } from "./entry.ts";

export const INK = {
  "ink-syntax": {
    severity: "error",
    about: "ink's own compiler rejects the story.",
    example: { "story.ink": "-> nowhere\n" },
    say: (message: string) => [
      `ink cannot compile this: ${message.trim().replace(/(?<![.?])$/, ".")}`,
      "Mend it so that it compiles in Inky first.",
    ],
  },
  "ink-unsupported": {
    severity: "error",
    about: "An ink story uses something that cannot be carried over exactly.",
    example: { "story.ink": "VAR weight = 1.5\nIt weighs {weight} kg.\n" },
    say: (what: string, fix: string) => [`I cannot carry over ${what}.`, fix],
  },
  "ink-seed": {
    severity: "warning",
    about: "An ink story calls `SEED_RANDOM`, which has no effect here.",
    example: { "story.ink": "~ SEED_RANDOM(7)\nYou throw a {RANDOM(1, 6)}.\n" },
    say: () => [
      "`SEED_RANDOM` has no effect here: the seed belongs to the playthrough.",
      "To repeat the same throws, play with `--seed 7`.",
    ],
  },
} satisfies Entries;

/** For a finding in an ink file, the words that replace any that name our own syntax. */
export const IN_INK_TERMS: Record<string, { message?: string; fix: string }> = {
  "dead-end": {
    fix: "ink runs out of content here. Add a fallback choice (`+ -> knot`), a gather, or a divert such as `-> END`.",
  },
  "return-without-call": {
    message: "A player can get to this `->->` while in no tunnel.",
    fix: "Come here with `-> knot ->`, or go on from here with a divert.",
  },
  assertion: {
    message: "This line can need the value of a function that has returned none.",
    fix: "Have the function `~ return` a value whichever way it goes.",
  },
  "empty-draw": { fix: "Keep the first number of `RANDOM` at or below the second." },
  trap: { fix: "Add a way out that is always open, or end the story here with `-> END`." },
  undecided: { fix: "A larger `--budget` may help. So may keeping numbers within limits, with `MIN` and `MAX`." },
  unused: { fix: "Test it in a condition, show it in some text, or take it out." },
};
