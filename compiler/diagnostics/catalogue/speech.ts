import { didYouMean, type Entries, quoteAll } from "./entry.ts";

const ADA = 'character ada "Lady Ada"\n';
const MOOD = "var mood: calm | angry | sad = calm\n== start\n";
const COINS = "var coins = 2\n== start\n";
const CLUES = 'table Clue\n  | id | note: prose |\n  | key | "It is *wet*." |\n';

/** Speakers, tags, and the forms that choose or join texts. */
export const SPEECH = {
  "unknown-speaker": {
    severity: "warning",
    about: "A line starts with something like a character's name, and a colon.",
    example: `${ADA}== start\nadda: I threw the soup.\n@end`,
    say: (written: string, meant: string) => [
      `\`${written}\` is no character, so this line is prose, and the player will see "${written}:".`,
      `Did you mean \`${meant}: …\`? If it is prose, write \`${written}\\:\`.`,
    ],
  },
  "speech-spacing": {
    severity: "warning",
    about: "A character's name is not followed by just a colon, a space and some words.",
    example: `${ADA}== start\nada:I threw the soup.\n@end`,
    say: (written: string) => [
      "This line is prose, since speech has a plain colon straight after the speaker, then a space and the words.",
      `Write \`${written}: Good evening.\`, all on one line. If it is prose, write \`${written}\\:\`.`,
    ],
  },
  "tag-as-text": {
    severity: "warning",
    about: "A text ends in a tag that has signs or letters that only `tags: any` allows.",
    example: "== start\nThunder rolls. #wait:0.5\n@end",
    say: (tag: string) => [
      `\`${tag}\` is part of the text, so the player will see it.`,
      `To make it a tag, add \`tags: any\` to the \`story\` block. To show it, write \`\\${tag}\`.`,
    ],
  },
  "stars-in-cell": {
    severity: "warning",
    about: "A table's cell has what looks like emphasis, but its column is not marked `prose`.",
    example: `${CLUES.replace(": prose", "")}== start\n{Clue.key.note}\n@end`,
    say: (column: string) => [
      `The player will see these stars, since the column \`${column}\` is plain text.`,
      `For emphasis, write \`${column}: prose\` in the header. To keep the stars, write \`${column}: text\`.`,
    ],
  },
  "bad-text-id": {
    severity: "error",
    about: "An `#id:` tag has no name, or one with a colon or a square bracket in it.",
    example: "== start\nThunder rolls. #id:act:1\n@end",
    say: (tag: string) => [
      `\`${tag}\` cannot be a text's id.`,
      "Give it a name with no colon or square bracket in it: `#id:ada_014`.",
    ],
  },
  "duplicate-text-id": {
    severity: "error",
    about: "Two texts have the same `#id:`.",
    example: "== start\nThunder rolls. #id:storm\nRain falls. #id:storm\n@end",
    say: (id: string, first: string) => [
      `The text on ${first} already has the id \`${id}\`.`,
      `A translation or a recording finds its text by the id, so give this one another: \`#id:${id}_2\`.`,
    ],
  },
  "missing-case-key": {
    severity: "error",
    about: "An alternative of `{by}` or `{plural}` does not say what it is for.",
    example: `${COINS}{plural coins: a coin | coins}\n@end`,
    say: (form: string, usage: string) => [
      `Each alternative of \`{${form}}\` starts with ${form === "by" ? "a value" : "a number or a category"} and a colon, and this one does not.`,
      `Write it like \`${usage}\`.`,
    ],
  },
  "missing-case": {
    severity: "error",
    about: "`{by}` has no text for some value.",
    example: `${MOOD}{by mood: calm: Hello | angry: Go away}\n@end`,
    say: (missing: string[]) => [
      `This has no text for ${quoteAll(missing.slice(0, 8))}${missing.length > 8 ? ", nor for some more" : ""}.`,
      `Add \`| ${missing[0]}: …\`, or end with \`| else: …\` for all the rest. A text can be empty.`,
    ],
  },
  "by-without-values": {
    severity: "error",
    about: "`{by}` is given something that is no named value, row or character.",
    example: `${COINS}{by coins: 1: a coin | else: coins}\n@end`,
    say: (found: string, type: string) => [
      `\`{by}\` chooses by a named value, a row or a character, and this is ${found}.`,
      type === "int"
        ? "For a number, write `{plural coins: 1: a coin | other: {coins} coins}`."
        : `Use a condition: \`{${type === "text" ? 'name == "Kim"' : "lamp"} ? yes | no}\`.`,
    ],
  },
  "missing-other": {
    severity: "error",
    about: "`{plural}` has no `other`.",
    example: `${COINS}{plural coins: one: a coin | 2: a pair of coins}\n@end`,
    say: () => [
      "This has no text for the numbers that it does not name.",
      "End it with `other`: `{plural coins: one: a coin | other: {coins} coins}`.",
    ],
  },
  "unknown-category": {
    severity: "error",
    about: "An alternative of `{plural}` starts with a word that is no plural category.",
    example: `${COINS}{plural coins: one: a coin | else: coins}\n@end`,
    say: (word: string, categories: string[], suggestion: string | undefined) => [
      `\`${word}\` is no whole number and no plural category.`,
      `${didYouMean(suggestion)}This language has ${quoteAll([...new Set([...categories, "other"])])}, and an exact number works too: \`0: no coins\`.`,
    ],
  },
  "unused-category": {
    severity: "warning",
    about: "`{plural}` has a category that no whole number has in the text's language.",
    example: `${COINS}{plural coins: zero: no coins | other: {coins} coins}\n@end`,
    say: (word: string, categories: string[]) => [
      `No number is \`${word}\` in this language, which has only ${quoteAll(categories)}, so this text is never shown.`,
      `Write an exact number, as in \`${{ zero: 0, one: 1, two: 2 }[word] ?? 3}: …\`, or name the language in the \`story\` block: \`language: pl\`.`,
    ],
  },
  "bar-in-list": {
    severity: "error",
    about: "`{list}` has more than one text.",
    example: `${CLUES}== start\n{list c in Clue: {c.note} | nothing}\n@end`,
    say: () => [
      "`{list}` takes one text, which it shows for each row, and this starts a second.",
      "For when no row fits, write `{count(Clue where it.known) > 0 ? {list …} | nothing}`. For a real bar, write `\\|`.",
    ],
  },
  "prose-as-value": {
    severity: "error",
    about: "A cell of prose is used as a value.",
    example: `${CLUES}status "Clue" = Clue.key.note\n== start\n@end`,
    say: () => [
      "Prose can be shown in a text's braces, as in `{clue.note}`, and nothing else can use it.",
      "Compare the row itself, `clue == letter`, or add a column of plain text for this.",
    ],
  },
  "empty-heading": {
    severity: "error",
    about: "`@heading` has no words after it.",
    example: "== start\n@heading\n@end",
    say: () => [
      "This heading has no words, or no space before them.",
      "Put them on the same line: `@heading Chapter Two`.",
    ],
  },
  "text-after-style": {
    severity: "error",
    about: "`@divider` or `@verse` has words after it.",
    example: "== start\n@verse The sea is wide\n@end",
    say: (style: string) => [
      `\`@${style}\` takes no words on its own line.`,
      style === "verse"
        ? "Indent the verse's lines under it."
        : "For a break that has words, write `@heading Three days later`.",
    ],
  },
  "code-in-verse": {
    severity: "error",
    about: "A line under `@verse` is a directive, a jump or a choice.",
    example: "var sad = true\n== start\n@verse\n    The sea is wide\n    @if sad\n        and deep\n@end",
    say: (sign: string) => [
      "A verse is one paragraph, so only prose can stand under `@verse`.",
      `For a line that shows only at times, write \`{sad ? and deep}\`. To show this one as it is, start it with \`\\${sign}\`.`,
    ],
  },
  "unquoted-reason": {
    severity: "error",
    about: "`@because` has no text in quotes after it.",
    example: `${COINS}* Pay @needs coins >= 2 @because It costs two\n@end`,
    say: () => ["`@because` takes a text in quotes.", 'Write `* Pay @needs coins >= 2 @because "It costs two"`.'],
  },
  "reason-without-needs": {
    severity: "error",
    about: "A choice has `@because` and no `@needs`.",
    example: `${COINS}* Pay @if coins >= 2 @because "It costs two"\n@end`,
    say: () => [
      "`@because` says why a choice is disabled, and this one never is.",
      '`@if` hides a choice, and `@needs` disables it: `* Pay @needs coins >= 2 @because "It costs two"`.',
    ],
  },
  "answer-not-written": {
    severity: "error",
    about: "An answer in `matches` is a variable.",
    example: 'var guess = ""\n== start\n@input guess "Well?"\n@end @if matches("piano", guess)\n@end',
    say: () => [
      "An answer must be written in the story, as a text in quotes or a table's cell, and this is a variable.",
      'What was typed comes first: `matches(guess, "piano", "a piano")`.',
    ],
  },
  "blank-answer": {
    severity: "warning",
    about: "An answer in `matches` is all punctuation.",
    example: 'var guess = ""\n== start\n@input guess "Well?"\n@end @if matches(guess, "?")\n@end',
    say: () => [
      "`matches` ignores punctuation, so an empty line matches this answer too, as does any other sign.",
      'To ask for exactly this text, write `guess == "?"`.',
    ],
  },
} satisfies Entries;
