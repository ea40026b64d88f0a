import { damaged } from "../errors.ts";
import { Fields } from "../fields.ts";
import { checkedSize, type Size } from "../limits.ts";
import { type RiffChunk, riffChunks } from "../riff.ts";

const LOSSY_SIGNATURE = 0x9d012a;
const LOSSLESS_SIGNATURE = 0x2f;
const SIDE_MASK = 0x3fff;

export function measureWebp(bytes: Uint8Array): Size {
  const file = new Fields(bytes, "WebP");
  const end = 8 + file.littleEndian(4, 4);
  file.need(end);
  let canvas: Size | undefined;
  let frame: Size | undefined;
  for (const chunk of riffChunks(file, end)) {
    const { id, at, length } = chunk;
    if (at + length > end) throw damaged("WebP", "its parts are out of step");
    if (id === "VP8X") canvas = checkedSize(file.littleEndian(at + 4, 3) + 1, file.littleEndian(at + 7, 3) + 1);
    if (id === "VP8 " || id === "VP8L") frame = measureFrame(file, chunk);
    if (id === "ANMF") frame = canvas;
  }
  if (!frame) throw damaged("WebP", "it holds no picture");
  return canvas ?? frame;
}

function measureFrame(file: Fields, { id, at, length }: RiffChunk): Size {
  if (id === "VP8L" && length > 5 && file.byte(at) === LOSSLESS_SIGNATURE) {
    const sides = file.littleEndian(at + 1, 4);
    return checkedSize((sides & SIDE_MASK) + 1, ((sides >> 14) & SIDE_MASK) + 1);
  }
  if (id === "VP8 " && length > 10 && file.bigEndian(at + 3, 3) === LOSSY_SIGNATURE) {
    return checkedSize(file.littleEndian(at + 6, 2) & SIDE_MASK, file.littleEndian(at + 8, 2) & SIDE_MASK);
  }
  throw damaged("WebP", "its header makes no sense");
}
