import { displayWidth, graphemes, printable } from "../../text/width.ts";
import { colourCode } from "../half-blocks.ts";

/** `0xrrggbb`. */
export type Colour = number;

/** The terminal's own ink or paper. */
export const DEFAULT: Colour = -1;

/** Bits of colour, or 0 for none. */
export type Depth = 0 | 8 | 24;

export function channelsOf(colour: Colour): number[] {
  return [colour >> 16, (colour >> 8) & 255, colour & 255];
}

/** One screenful of character cells. The cell after a wide character holds "". */
export class Cells {
  private readonly texts: string[];
  private readonly inks: Int32Array;
  private readonly papers: Int32Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.texts = new Array(columns * rows).fill(" ");
    this.inks = new Int32Array(columns * rows).fill(DEFAULT);
    this.papers = new Int32Array(columns * rows).fill(DEFAULT);
  }

  /** Puts a character one cell wide. With no `paper`, the cell keeps its own. */
  put(column: number, row: number, text: string, ink: Colour, paper?: Colour): void {
    if (column < 0 || column >= this.columns || row < 0 || row >= this.rows) return;
    const at = row * this.columns + column;
    // Half a wide character cannot be shown.
    if (this.texts[at] === "") this.texts[at - 1] = " ";
    if (this.texts[at + 1] === "") this.texts[at + 1] = " ";
    this.texts[at] = text;
    this.inks[at] = ink;
    if (paper !== undefined) this.papers[at] = paper;
  }

  /** Writes any text, as much of it as fits, and returns the column after it. */
  write(column: number, row: number, text: string, ink = DEFAULT, paper?: Colour): number {
    let next = column;
    for (const character of graphemes(printable(text))) {
      const width = displayWidth(character);
      if (width > 0 && next >= 0 && next + width <= this.columns && row >= 0 && row < this.rows) {
        for (let part = width - 1; part >= 0; part--) this.put(next + part, row, part ? " " : character, ink, paper);
        const at = row * this.columns + next;
        this.texts.fill("", at + 1, at + width);
      }
      next += width;
    }
    return next;
  }

  /** What to send to a terminal that shows `before`, for it to show this. */
  changesFrom(before: Cells | undefined, depth: Depth): string {
    const { texts, inks, papers, columns } = this;
    const isFresh = before?.columns !== columns || before.rows !== this.rows;
    const shown = isFresh ? new Cells(columns, this.rows) : before;
    let out = isFresh ? "\x1b[2J" : "";
    let cursor = -1;
    let pen = "";
    for (const [at, text] of texts.entries()) {
      const isSame = text === shown.texts[at] && inks[at] === shown.inks[at] && papers[at] === shown.papers[at];
      if (isSame || text === "") continue;
      if (cursor !== at || at % columns === 0) out += `\x1b[${Math.floor(at / columns) + 1};${(at % columns) + 1}H`;
      const wanted = depth ? `\x1b[${styleOf(3, inks[at], depth)};${styleOf(4, papers[at], depth)}m` : "";
      out += wanted === pen ? text : wanted + text;
      pen = wanted;
      // Terminals disagree about the width of an emoji, so the cursor is placed afresh after one.
      cursor = text.length === 1 && texts[at + 1] !== "" ? at + 1 : -1;
    }
    return pen ? `${out}\x1b[0m` : out;
  }
}

function styleOf(layer: 3 | 4, colour: Colour, depth: 8 | 24): string {
  return colour === DEFAULT ? `${layer}9` : `${layer}8;${colourCode(channelsOf(colour), depth)}`;
}
