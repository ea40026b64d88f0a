import { AssetError, damaged } from "../errors.ts";
import { Fields } from "../fields.ts";
import { type RiffChunk, riffChunks } from "../riff.ts";

/** PCM, floating point, A-law and mu-law. */
const PLAYABLE_CODECS = [1, 3, 6, 7];
const EXTENSIBLE = 0xfffe;
/** A program that writes to a pipe cannot go back to fill in the length, and leaves a huge one. */
const UNKNOWN_LENGTH = 0x7fff0000;

export function checkWav(bytes: Uint8Array): void {
  const file = new Fields(bytes, "WAV");
  let hasFormat = false;
  for (const chunk of riffChunks(file, Math.max(bytes.length, 8 + file.littleEndian(4, 4)))) {
    if (chunk.id === "fmt ") {
      checkFormat(file, chunk);
      hasFormat = true;
    } else if (chunk.id === "data") {
      if (!hasFormat) throw damaged("WAV", "it has no header");
      if (chunk.length < UNKNOWN_LENGTH) file.need(chunk.at + chunk.length);
      return;
    }
  }
  throw damaged("WAV", "it holds no sound");
}

function checkFormat(file: Fields, { at, length }: RiffChunk): void {
  const [tag, channels, bits] = [0, 2, 14].map((offset) => file.littleEndian(at + offset, 2));
  if (!PLAYABLE_CODECS.includes(tag === EXTENSIBLE ? file.littleEndian(at + 24, 2) : tag)) {
    throw new AssetError("the WAV file is compressed in a way that browsers cannot play (they need plain PCM)");
  }
  if (length < 16 || channels === 0 || bits === 0 || file.littleEndian(at + 4, 4) === 0) {
    throw damaged("WAV", "its header makes no sense");
  }
}
