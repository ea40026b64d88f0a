import type { Entries } from "./entry.ts";

export const INK = {
  "ink-syntax": {
    severity: "error",
    about: "ink's own compiler rejects the story.",
    example: { "story.ink": "-> nowhere\n" },
    say: (message: string) => [`ink cannot compile this: ${message}`, "Mend it so that it compiles in Inky first."],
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
