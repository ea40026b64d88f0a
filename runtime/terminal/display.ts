import type { Writable } from "node:stream";
import picocolors from "picocolors";

export type Colours = ReturnType<typeof picocolors.createColors>;

/** What the far end of the output can show. */
export interface Display {
  /** Cells to a line. Infinite where the reader does the wrapping: a pipe, or a screen reader. */
  width: number;
  rows: number;
  /** False where bars and rules would be noise. */
  drawn: boolean;
  /** Bits of colour for pictures; 0 for none. */
  pictureDepth: 0 | 8 | 24;
  colours: Colours;
}

export type Output = Writable & { isTTY?: boolean; columns?: number; rows?: number; getColorDepth?(): number };

/** Longer lines are hard to read, however wide the window. */
const WIDEST = 80;

/** Read afresh for each page, since a window can be resized. */
export function displayOf(output: Output, { colour, plain }: { colour: boolean; plain: boolean }): Display {
  const drawn = !!output.isTTY && !plain;
  const depth = drawn && colour ? (output.getColorDepth?.() ?? 1) : 1;
  return {
    // Some terminals wrap as soon as the last column is filled.
    width: drawn ? Math.max(10, Math.min(WIDEST, (output.columns || WIDEST) - 1)) : Infinity,
    rows: output.rows || 24,
    drawn,
    pictureDepth: depth >= 24 ? 24 : depth >= 8 ? 8 : 0,
    colours: picocolors.createColors(colour && !plain),
  };
}

/** The output has gone: its reader left, or its disk is full. Whoever owns the stream hears why. */
export class OutputClosed extends Error {}

/** Waits until the text is taken, so that a slow reader holds play back and nothing piles up in memory. */
export function send(output: Writable, text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    output.write(text, (error) => (error ? reject(new OutputClosed()) : resolve()));
  });
}
