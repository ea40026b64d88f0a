import type { Fields } from "./fields.ts";

export interface RiffChunk {
  id: string;
  /** Where its data starts. */
  at: number;
  /** As declared: the file may hold less. */
  length: number;
}

/** The parts of a WAV or WebP file, as far as `end`. */
export function* riffChunks(file: Fields, end: number): Generator<RiffChunk> {
  for (let at = 12; at < end; ) {
    const length = file.littleEndian(at + 4, 4);
    yield { id: file.text(at, 4), at: at + 8, length };
    at += 8 + length + (length % 2);
  }
}
