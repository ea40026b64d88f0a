import { damaged } from "../errors.ts";
import type { Fields } from "../fields.ts";

const PALETTE_MARK = 12;
const PALETTE_LENGTH = 768;
const BLACK = 0;
const WHITE = 15;
const BRIGHT = 8;

/** The sixteen colours of the first PC graphics cards, as a hex digit for each of red, green and blue. */
const STANDARD_COLOURS = "000 00a 0a0 0aa a00 a0a a50 aaa 555 55f 5f5 5ff f55 f5f ff5 fff".split(" ");

function standard(numbers: number[]): Uint8Array {
  const digits = numbers.flatMap((number) => [...STANDARD_COLOURS[number]]);
  return Uint8Array.from(digits, (digit) => Number.parseInt(digit + digit, 16));
}

/** The colours of a picture with up to four bits a pixel. */
export function headerPalette(file: Fields, bits: number, planes: number): Uint8Array {
  const stored = file.slice(16, 48);
  const used = stored.subarray(0, 3 << (bits * planes));
  const isBlank = used.every((value, at) => value === used[at % 3]);
  if (bits * planes === 1) {
    // Most programs mean black and white whatever they leave here. Two colours and nothing else is deliberate.
    const isChosen = !isBlank && stored.subarray(1, 6).some(Boolean) && !stored.subarray(6).some(Boolean);
    return isChosen ? used : standard([BLACK, WHITE]);
  }
  if (bits === 2 && used.every((value, at) => value === 0 || at === 0 || at === 3)) return cgaPalette(used[0], used[3]);
  if (!isBlank) return used;
  return standard([...STANDARD_COLOURS.keys()]);
}

/** A file made for a CGA card holds no colours, only the card's settings: a background, and one of its trios. */
function cgaPalette(background: number, settings: number): Uint8Array {
  const trio = settings & 0x80 ? [3, 4, 7] : settings & 0x40 ? [3, 5, 7] : [2, 4, 6];
  return standard([background >> 4, ...trio.map((colour) => colour + (settings & 0x20 ? BRIGHT : 0))]);
}

/** The 256 colours that follow the pixels, which end at `end`. A file that stops there is in shades of grey. */
export function trailingPalette(file: Fields, end: number): Uint8Array {
  const { bytes } = file;
  const last = bytes.length - PALETTE_LENGTH - 1;
  if (last >= end && bytes[last] === PALETTE_MARK) return bytes.subarray(last + 1);
  if (bytes[end] === PALETTE_MARK) return file.slice(end + 1, PALETTE_LENGTH);
  if (bytes.subarray(end).some(Boolean)) throw damaged("PCX", "its pixels and its palette do not fit together");
  return Uint8Array.from({ length: PALETTE_LENGTH }, (_, at) => Math.floor(at / 3));
}
