import { withoutControls } from "../../runtime/vm/prose.ts";
import type { Sources } from "../source/sources.ts";
import { linesOf } from "../syntax/layout.ts";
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
      const lines = (match[1] ?? match[2] ?? match[3]).split("\n").map((line) => withoutControls(line).trim());
      return { at: file.offsetOf(file.lineAt(file.base + match.index)), lines: lines.filter(Boolean) };
    }),
  );
}

/** `// advc-ignore CODE` is read as it is in `.adv`. */
export function ignoresOf({ files }: Sources): Tree["ignores"] {
  const ignores: Tree["ignores"] = [];
  for (const file of files) for (const _line of linesOf(file, ignores));
  return ignores;
}
