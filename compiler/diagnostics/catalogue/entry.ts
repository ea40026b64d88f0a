import type { Severity } from "../diagnostic.ts";

/** Source text, or files by name with the entry file first. A file given as numbers is those bytes. */
export type Example = string | Record<string, string | number[]>;

export interface Entry {
  severity: Severity;
  /** One sentence for the manual. */
  about: string;
  /** A story that raises it. It runs as a test, and the manual shows it. A function keeps a large one out of start-up. */
  example: Example | (() => Example);
  say: (...details: never[]) => [message: string, fix: string];
}

export type Entries = Record<string, Entry>;

/** The opening of a fix, when there is a likely name. */
export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? "" : `Did you mean \`${suggestion}\`? `;
}

/** "`a`, `b` and `c`". */
export function quoteAll(words: readonly string[], joiner = "and"): string {
  const quoted = words.map((word) => `\`${word}\``);
  return quoted.length < 2 ? quoted.join("") : `${quoted.slice(0, -1).join(", ")} ${joiner} ${quoted.at(-1)}`;
}
