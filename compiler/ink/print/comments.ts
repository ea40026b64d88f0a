import type { Sources } from "../../source/sources.ts";

export interface Comment {
  /** The start of its line, so that it comes before any code that it stands beside. */
  at: number;
  lines: string[];
}

const COMMENT = /\/\/(.*)|\/\*([\s\S]*?)(?:\*\/|(?![\s\S]))|^[ \t]*(TODO\b.*)/gm;

/** inkjs drops comments before it parses, wherever they stand, so they are found again in the text. */
export function commentsOf({ files }: Sources): Comment[] {
  return files.flatMap((file) =>
    [...file.text.matchAll(COMMENT)].map((match) => {
      const lines = (match[1] ?? match[2] ?? match[3]).split("\n").map((line) => line.trim());
      return { at: file.offsetOf(file.lineAt(file.base + match.index)), lines: lines.filter(Boolean) };
    }),
  );
}
