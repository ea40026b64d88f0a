import type { Position } from "../../runtime/format/bundle.ts";
import type { Place } from "./place.ts";

/** Each file has offsets of its own, from its `base`, so that two numbers name any stretch of a story's source. */
export interface Span {
  at: number;
  end: number;
}

/** The last index whose value is at most `target`. */
function floorIndex(sorted: readonly number[], target: number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (sorted[middle] <= target) low = middle;
    else high = middle - 1;
  }
  return low;
}

const NEAR_LINES = 12;

export class SourceFile {
  private readonly lineStarts = [0];
  private readonly hasAstral: boolean;
  private lastLine = 1;

  /** `text` has only LF line ends. `path` is relative to the entry file's folder. */
  constructor(
    readonly path: string,
    readonly text: string,
    readonly base: number,
  ) {
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) this.lineStarts.push(end + 1);
    this.hasAstral = /[\ud800-\udbff]/.test(text);
  }

  get end(): number {
    return this.base + this.text.length;
  }

  line(number: number): string | undefined {
    const start = this.lineStarts[number - 1];
    return start === undefined ? undefined : this.text.slice(start, (this.lineStarts[number] ?? Infinity) - 1);
  }

  /** The offset of a line's start. */
  offsetOf(line: number): number {
    return this.base + (this.lineStarts[line - 1] ?? this.text.length);
  }

  lineAt(offset: number): number {
    const { lineStarts } = this;
    const target = offset - this.base;
    // Most questions are about a line near the last one.
    for (let steps = 0; steps < NEAR_LINES; steps++) {
      if (this.lastLine > 1 && target < lineStarts[this.lastLine - 1]) this.lastLine--;
      else if (this.lastLine < lineStarts.length && target >= lineStarts[this.lastLine]) this.lastLine++;
      else return this.lastLine;
    }
    this.lastLine = floorIndex(lineStarts, target) + 1;
    return this.lastLine;
  }

  columnAt(offset: number, line: number): number {
    const start = this.lineStarts[line - 1];
    const units = offset - this.base - start;
    return 1 + (this.hasAstral ? [...this.text.slice(start, start + units)].length : units);
  }
}

export class Sources {
  readonly files: SourceFile[] = [];
  /** In rising order, each with its file's index. */
  private readonly bases: number[] = [];
  private readonly indexes: number[] = [];
  private readonly byPath = new Map<string, SourceFile>();
  private nextBase = 0;

  /** Where to report what belongs to no line. */
  get start(): Span {
    const at = this.files[0]?.base ?? 0;
    return { at, end: at };
  }

  add(path: string, text: string): SourceFile {
    return this.adopt(new SourceFile(path, text, this.nextBase));
  }

  /** Takes a file that already has its offsets, which no other file may share. */
  adopt(file: SourceFile): SourceFile {
    const rank = this.bases.findLastIndex((base) => base < file.base) + 1;
    this.bases.splice(rank, 0, file.base);
    this.indexes.splice(rank, 0, this.files.push(file) - 1);
    this.byPath.set(file.path.normalize(), file);
    this.nextBase = Math.max(this.nextBase, file.end + 1);
    return file;
  }

  named(path: string): SourceFile | undefined {
    return this.byPath.get(path.normalize());
  }

  /** Which of the files an offset is in. */
  indexAt(offset: number): number {
    return this.indexes[floorIndex(this.bases, offset)];
  }

  fileAt(offset: number): SourceFile {
    return this.files[this.indexAt(offset)];
  }

  position(offset: number): Position {
    const index = this.indexAt(offset);
    const line = this.files[index].lineAt(offset);
    return [index, line, this.files[index].columnAt(offset, line)];
  }

  textOf({ at, end }: Span): string {
    const { text, base } = this.fileAt(at);
    return text.slice(at - base, end - base);
  }

  place({ at, end }: Span): Place {
    const [index, line, column] = this.position(at);
    const file = this.files[index];
    if (end > file.end || file.lineAt(end) !== line) return { file: file.path, line, column };
    return { file: file.path, line, column, endColumn: Math.max(column + 1, file.columnAt(end, line)) };
  }
}
