import { didYouMean, type Entries } from "./entry.ts";

/** Slips in prose, and habits from other tools. */
export const TEXT = {
  "unmatched-brace": {
    severity: "error",
    about: "A `{` or a `}` has no partner on its line.",
    example: "var coins = 3\n== start\nYou have {coins coins.\n@end",
    say: (brace: string) => [
      brace === "{" ? "This `{` is never closed." : "This `}` closes nothing.",
      `Add its partner on the same line, or write \`\\${brace}\` for a real brace.`,
    ],
  },
  "unknown-text-form": {
    severity: "error",
    about: "Braces hold something that is no value, condition or sequence.",
    example: "== start\n{cylce: Tick | Tock}\n@end",
    say: (word: string | undefined, suggestion: string | undefined) => [
      word === undefined
        ? "These alternatives do not say how to choose among them."
        : `There is no text form \`{${word}: …}\`.`,
      `${didYouMean(suggestion)}Write \`{${suggestion || !word ? "condition" : word} ? yes | no}\` for a condition, or start with \`first:\`, \`cycle:\`, \`any:\` or \`deck:\`.`,
    ],
  },
  "extra-alternative": {
    severity: "error",
    about: "Conditional text has more than a yes and a no.",
    example: "var wet = true\n== start\n{wet ? Rain | Sun | Snow}\n@end",
    say: () => [
      "A condition chooses between two texts, and this starts a third.",
      "Nest another, `{a ? one | {b ? two | three}}`, or write `\\|` for a real bar.",
    ],
  },
  "words-run-together": {
    severity: "warning",
    about: "Alternatives are trimmed, so this one would touch the word beside it.",
    example: "var wet = true\n== start\nThe road{wet ? and the fields} shone.\n@end",
    say: (text: string) => [
      `The space beside "${text}" is trimmed, so two words will run together.`,
      "Put the space outside the braces, or keep it with `\\ `. If they are one word, take the space out.",
    ],
  },
  "control-character": {
    severity: "warning",
    about: "Text has an invisible control character in it, as text copied from a terminal can.",
    example: () => "== start\n\u001b[32mGreen fields.\n@end",
    say: () => [
      "There is an invisible control character here, which is left out.",
      "Take it out, with any code that came with it.",
    ],
  },
  "trailing-tag": {
    severity: "error",
    about: "A line ends in `#word`, which is kept free for a later meaning.",
    example: "== start\nThunder rolls. #loud\n@end",
    say: (tag: string) => [
      `\`${tag}\` at the end of a line looks like a tag, and the language has none.`,
      `Write \`\\${tag}\` to show it, or \`@emit "${tag.slice(1)}"\` on a line of its own to tell the host program.`,
    ],
  },
  "jump-in-prose": {
    severity: "error",
    about: "A line of prose ends in `-> name`.",
    example: "== start\nYou walk on. -> road\n== road\n@end",
    say: (target: string) => [
      "A jump cannot share a line with prose.",
      `Put \`-> ${target}\` on a line of its own, or write \`\\->\` to show the arrow.`,
    ],
  },
  "nested-stars": {
    severity: "error",
    about: "A line starts with `* *`.",
    example: "== start\n* Ask\n* * Ask again\n@end",
    say: (isDivider: boolean) =>
      isDivider
        ? ["A line that starts with `* ` is a choice, so this is no divider.", "Write `\\* \\* \\*` to show the stars."]
        : [
            "Choices nest by indentation, not by more stars.",
            "Use one `*`, and indent it under the choice that it belongs to.",
          ],
  },
  "foreign-syntax": {
    severity: "warning",
    about: "Prose that looks like code from ink, Twine or Yarn Spinner, or like a choice without its space.",
    example: "var coins = 0\n== start\n~ coins = 1\n@end",
    say: (respelt: string) => [
      "This looks like code, but it is prose, and the player will see it as it stands.",
      `Did you mean \`${respelt}\`? If it is prose, put \`\\\` before it.`,
    ],
  },
  "declaration-in-scene": {
    severity: "warning",
    about: "A line in a scene looks like a declaration.",
    example: "== start\nvar coins = 3\n@end",
    say: () => [
      "This looks like a declaration, but inside a scene it is prose, and the player will see it.",
      "Move it above the file's first scene. If it is prose, put `\\` before it.",
    ],
  },
  "arrow-in-text": {
    severity: "warning",
    about: "A choice ends in a typographic arrow and the name of a scene.",
    example: "== start\n* Walk on → road\n-> road\n== road\n@end",
    say: (target: string) => [
      "This arrow is part of the choice's text, so the choice does not jump.",
      `Write \`-> ${target}\`. A word processor may have changed it.`,
    ],
  },
} satisfies Entries;
