import { damaged } from "../errors.ts";
import { Fields } from "../fields.ts";
import { checkedSize, type Size } from "../limits.ts";

const EXTENSION = 0x21;
const FRAME = 0x2c;
const TRAILER = 0x3b;
const MAX_CODE_BITS = 12;

export function measureGif(bytes: Uint8Array): Size {
  const file = new Fields(bytes, "GIF");
  let size: Size | undefined;
  let at = 13 + paletteLength(file.byte(10));
  // Some programs leave out the trailer, which no browser misses.
  while (!(size && at === bytes.length) && file.byte(at) !== TRAILER) {
    if (bytes[at] === EXTENSION) {
      at = endOfBlocks(file, at + 2);
      continue;
    }
    if (bytes[at] !== FRAME) throw damaged("GIF", "its parts are out of step");
    const [left, top, width, height] = [1, 3, 5, 7].map((offset) => file.littleEndian(at + offset, 2));
    const pixelsAt = at + 10 + paletteLength(file.byte(at + 9));
    at = endOfBlocks(file, pixelsAt + 1);
    if (size) continue;
    // Browsers grow a picture to fit its first frame.
    size = checkedSize(
      Math.max(file.littleEndian(6, 2), left + width),
      Math.max(file.littleEndian(8, 2), top + height),
    );
    if (!holdsPixels(bytes, pixelsAt, width * height)) throw damaged("GIF", "its pixels cannot be unpacked");
  }
  if (!size) throw damaged("GIF", "it holds no picture");
  return size;
}

function paletteLength(flags: number): number {
  return flags & 0x80 ? 6 << (flags & 7) : 0;
}

function endOfBlocks(file: Fields, start: number): number {
  let at = start;
  while (file.byte(at) > 0) at += 1 + file.byte(at);
  return at + 1;
}

/** Whether a frame's LZW codes unpack to enough pixels. It needs only the length of what each code stands for. */
function holdsPixels(bytes: Uint8Array, start: number, wanted: number): boolean {
  const rootBits = bytes[start];
  if (rootBits < 1 || rootBits >= MAX_CODE_BITS) return false;
  const clear = 1 << rootBits;
  const lengths = new Uint16Array(1 << MAX_CODE_BITS).fill(1, 0, clear);
  let [next, codeBits, previous] = [clear + 2, rootBits + 1, 0];
  let [pixels, buffer, buffered] = [0, 0, 0];
  for (let block = start + 1; bytes[block] > 0; block += 1 + bytes[block]) {
    for (const byte of bytes.subarray(block + 1, block + 1 + bytes[block])) {
      buffer |= byte << buffered;
      buffered += 8;
      while (buffered >= codeBits) {
        const code = buffer & ((1 << codeBits) - 1);
        buffer >>= codeBits;
        buffered -= codeBits;
        if (code === clear) {
          [next, codeBits, previous] = [clear + 2, rootBits + 1, 0];
          continue;
        }
        if (previous > 0 && next < lengths.length) lengths[next++] = previous + 1;
        if (code === clear + 1 || code >= next) return false;
        if (next >= 1 << codeBits && codeBits < MAX_CODE_BITS) codeBits++;
        previous = lengths[code];
        pixels += previous;
        if (pixels >= wanted) return true;
      }
    }
  }
  return false;
}
