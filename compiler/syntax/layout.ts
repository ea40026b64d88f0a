import type { Reporter } from "../diagnostics/reporter.ts";
import { MAX_NESTING } from "../limits.ts";
import type { SourceFile } from "../source/sources.ts";
import { type Piece, spanOfPiece } from "./piece.ts";
import { isSpace } from "./scan.ts";
import type { Tree } from "./tree.ts";

/** Whole lines of a file. */
type Passage = Pick<SourceFile, "text" | "base">;

/** A line without its indentation, with the lines that are indented under it. */
export interface Line extends Piece {
  indent: number;
  children: readonly Line[];
  /** Where its last descendant ends. */
  end: number;
  /** On a scene's `==` line: the rest of the scene, if it has been passed over. */
  unread?: Passage;
}

/** A file's declarations, which have no header, or one scene. */
export interface Section {
  header?: Line;
  lines: Line[];
}

const TAB_STOP = 4;
const NO_LINES: readonly Line[] = [];

const NEXT_HEADER = /\n[ \t\u00a0\u202f]*==/g;

function endOfScene(text: string, from: number): number {
  NEXT_HEADER.lastIndex = from;
  return NEXT_HEADER.exec(text)?.index ?? text.length;
}

/**
 * A passage's lines, without the blank ones and the comments. It passes over those of a scene that `canWait`. They come
 * one at a time, so that a runaway file is refused before all are held.
 */
export function* linesOf(
  { text, base }: Passage,
  ignores: Tree["ignores"],
  canWait?: (scene: string) => boolean,
): Generator<Line> {
  let ignored: string[] = [];
  for (let start = 0; start < text.length; ) {
    const newline = text.indexOf("\n", start);
    const stop = newline < 0 ? text.length : newline;
    let indent = 0;
    for (; start < stop && isSpace(text.charCodeAt(start)); start++) {
      indent += text[start] === "\t" ? TAB_STOP - (indent % TAB_STOP) : 1;
    }
    const content = text.slice(start, stop).trimEnd();
    const from = start;
    const at = base + from;
    start = stop + 1;
    if (content.startsWith("//")) {
      ignored = ignored.concat(
        /^\/\/\s*advc-ignore\s+([\w-]+(?:\s*,\s*[\w-]+|\s+[a-z]+-[\w-]+)*)/.exec(content)?.[1].match(/[\w-]+/g) ?? [],
      );
    } else if (content) {
      if (ignored.length > 0) for (const code of ignored.splice(0)) ignores.push({ at, code });
      let unread: Passage | undefined;
      // An indented `==` may be a row of a level's map.
      if (canWait && indent === 0 && content.startsWith("==")) {
        const end = endOfScene(text, stop);
        if (canWait(text.slice(from, end))) {
          unread = { text: text.slice(stop, end), base: base + stop };
          start = end + 1;
        }
      }
      yield { text: content, at, end: at + content.length, indent, children: NO_LINES, unread };
    }
  }
}

/** Splits a file into sections, and nests each section's lines by their indentation. */
export function* sectionsOf(lines: Iterable<Line>, reporter: Reporter): Generator<Section> {
  let section: Section = { lines: [] };
  /** The latest line at each open depth. */
  let open: Line[] = [];
  /** Depths that have been reported, so that the lines that follow at one raise nothing more. */
  let badIndents: number[] = [];
  for (const line of lines) {
    if (line.text.startsWith("==")) {
      yield section;
      section = { header: line, lines: [] };
      open = [];
      badIndents = [];
      continue;
    }
    let sibling: Line | undefined;
    while (open.length > 0 && open[open.length - 1].indent >= line.indent) sibling = open.pop();
    if (sibling && sibling.indent !== line.indent && !badIndents.includes(line.indent)) {
      badIndents.push(line.indent);
      const depths = [...open, sibling].slice(-2).map(({ indent }) => indent);
      reporter.report("bad-dedent", spanOfPiece(line), line.indent, depths);
    }
    const parent = open.at(-1);
    if (open.length > MAX_NESTING) {
      reporter.report("too-large", spanOfPiece(parent as Line), "blocks inside each other", MAX_NESTING);
      continue;
    }
    if (!parent) section.lines.push(line);
    else if (parent.children === NO_LINES) parent.children = [line];
    else (parent.children as Line[]).push(line);
    for (const ancestor of open) ancestor.end = line.end;
    open.push(line);
  }
  yield section;
}

/** Reports lines that are indented under one that opens no block. */
export function rejectChildren(line: Line, reporter: Reporter): void {
  if (line.children.length > 0) reporter.report("bad-indent", spanOfPiece(line.children[0]));
}
