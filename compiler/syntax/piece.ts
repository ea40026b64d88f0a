import type { Span } from "../source/sources.ts";

/** A stretch of source, and the offset at which it starts. */
export interface Piece {
  text: string;
  at: number;
}

export function slice({ text, at }: Piece, from: number, to?: number): Piece {
  return { text: text.slice(from, to), at: at + from };
}

export function spanOfPiece({ text, at }: Piece): Span {
  return { at, end: at + text.length };
}
