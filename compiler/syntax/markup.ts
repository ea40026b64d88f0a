import type { TextNode } from "./tree.ts";

/** A run of asterisks, which may turn out to be markup. */
export interface Stars {
  kind: "stars";
  count: number;
  canOpen: boolean;
  canClose: boolean;
}

export function starsAt(text: string, from: number, to: number): Stars {
  const before = text[from - 1] ?? " ";
  const after = text[to] ?? " ";
  const isProduct = /\d/.test(before) && /\d/.test(after);
  const hugs = (neighbour: string): boolean => to - from <= 3 && !isProduct && !/\s/.test(neighbour);
  return { kind: "stars", count: to - from, canOpen: hugs(after), canClose: hugs(before) };
}

function isStars(piece: TextNode | Stars): piece is Stars {
  return typeof piece !== "string" && piece.kind === "stars";
}

function asText(pieces: (TextNode | Stars)[]): TextNode[] {
  const nodes: TextNode[] = [];
  for (const piece of pieces) {
    const node = isStars(piece) ? "*".repeat(piece.count) : piece;
    if (typeof node === "string" && typeof nodes.at(-1) === "string") nodes.push(`${nodes.pop()}${node}`);
    else if (node !== "") nodes.push(node);
  }
  // A copy has no spare room, and the tree keeps it.
  return nodes.slice();
}

/** Marks nest only to style words twice over, so a few open ones are plenty; this keeps the tree shallow. */
const MAX_OPEN_MARKS = 8;

/** Turns the runs that pair up into styles, and the rest into text. */
export function pairStars(pieces: (TextNode | Stars)[]): TextNode[] {
  if (!pieces.some(isStars)) return asText(pieces);
  const output: (TextNode | Stars)[] = [];
  const openers: number[] = [];
  for (const piece of pieces) {
    if (!isStars(piece)) {
      output.push(piece);
      continue;
    }
    while (piece.canClose && piece.count > 0 && openers.length > 0) {
      const index = openers[openers.length - 1];
      const opener = output[index] as Stars;
      // In `*a**b**c*`, the middle runs are a pair of their own.
      if (piece.canOpen && piece.count + opener.count === 3) break;
      const used = Math.min(2, opener.count, piece.count);
      const inner = asText(output.splice(index + 1));
      output.push({ kind: used === 2 ? "strong" : "em", inner });
      opener.count -= used;
      piece.count -= used;
      if (opener.count === 0) openers.pop();
    }
    if (piece.count > 0 && piece.canOpen && openers.length < MAX_OPEN_MARKS) openers.push(output.length);
    output.push(piece);
  }
  return asText(output);
}

/** Whether a fixed text, as it is written, would have emphasis if it were prose. */
export function hasEmphasis(source: string): boolean {
  const pieces = [...source.matchAll(/\*+|(?:\\.|[^*])+/gs)].map(({ 0: run, index }) =>
    run[0] === "*" ? starsAt(source, index, index + run.length) : run,
  );
  return pairStars(pieces).some((node) => typeof node !== "string");
}
