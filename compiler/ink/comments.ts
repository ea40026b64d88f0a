import type { Sources } from "../source/sources.ts";
import type { Tree } from "../syntax/tree.ts";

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
      const lines = (match[1] ?? match[2] ?? match[3]).split("\n").map((line) => line.replace(/\p{Cc}/gu, " ").trim());
      return { at: file.offsetOf(file.lineAt(file.base + match.index)), lines: lines.filter(Boolean) };
    }),
  );
}

/** `// advc-ignore CODE` applies to the next line that is not blank or a comment. */
export function ignoresOf({ files }: Sources): Tree["ignores"] {
  return files.flatMap((file) =>
    [...file.text.matchAll(/^[ \t]*\/\/[ \t]*advc-ignore[ \t]+(.*)/gm)].flatMap((match) => {
      let line = file.lineAt(file.base + match.index);
      while (/^\s*(\/\/|$)/.test(file.line(line) ?? "end")) line++;
      return (match[1].match(/[\w-]+/g) ?? []).map((code) => ({ at: file.offsetOf(line), code }));
    }),
  );
}
