import { FormatError } from "../../../runtime/format/validate.ts";

export const INK_SAVE_FORMAT = "advc-inkjs-save";
export const INK_SAVE_VERSION = 1;
/** Each move is played again on loading. */
const MOST_MOVES = 100_000;

/** A game on inkjs, as the moves that lead to it. Choices go by their words, so it outlives most edits. */
export interface InkSave {
  format: typeof INK_SAVE_FORMAT;
  version: typeof INK_SAVE_VERSION;
  story: string;
  /** Tells whether the story has been edited since. */
  digest: number;
  seed: number;
  moves: string[];
}

export function digestOf(texts: readonly string[]): number {
  let digest = 0;
  for (const text of texts)
    for (let index = 0; index < text.length; index++) digest = (Math.imul(digest, 31) + text.charCodeAt(index)) | 0;
  return digest;
}

export function inkSave(fields: Omit<InkSave, "format" | "version">): InkSave {
  return { format: INK_SAVE_FORMAT, version: INK_SAVE_VERSION, ...fields };
}

/** Throws a `FormatError` unless the text is a save of this story's. */
export function readInkSave(text: string, story: string): InkSave {
  let save: Partial<InkSave> | null;
  try {
    save = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw new FormatError("It is not a save: it is not JSON, or it has been cut short.");
  }
  if (save?.format !== INK_SAVE_FORMAT) throw new FormatError("It is not a save of a story that plays on inkjs.");
  if (save.version !== INK_SAVE_VERSION) throw new FormatError("It was made by a newer advc.");
  const { seed, moves, digest } = save;
  const isWhole = Array.isArray(moves) && moves.every((move) => typeof move === "string");
  if (!isWhole || !Number.isSafeInteger(seed) || (seed as number) < 0 || typeof digest !== "number")
    throw new FormatError("The save is damaged.");
  if (moves.length > MOST_MOVES) throw new FormatError(`The save has more than ${MOST_MOVES} moves.`);
  if (save.story !== story) throw new FormatError("It is a save of another story.");
  return save as InkSave;
}
