import { AssetError, cutShort, damaged } from "../errors.ts";
import { Fields, textAt } from "../fields.ts";
import { checkedSize, type Size } from "../limits.ts";

const END = 0xd9;
const SCAN = 0xda;
const EXIF = 0xe1;
const LAST_COMMON_FRAME = 0xc2;
const ORIENTATION_TAG = 0x0112;

function isFrame(marker: number): boolean {
  return marker >> 4 === 0xc && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;
}

/** Whether an 0xff before this byte is padding or part of the pixels, and starts no segment. */
function startsNothing(byte: number): boolean {
  return byte <= 1 || byte === 0xff || (byte >= 0xd0 && byte <= 0xd8);
}

/** The size as it is shown, which for a photo taken sideways is not the size stored. */
export function measureJpeg(bytes: Uint8Array): Size {
  const file = new Fields(bytes, "JPEG");
  let size: Size | undefined;
  let hasPixels = false;
  let isSideways = false;
  for (let at = nextMarker(file, 2); bytes[at] !== END; ) {
    const marker = bytes[at];
    const length = file.bigEndian(at + 1, 2);
    if (marker < 0xc0 || length < (isFrame(marker) ? 8 : 2)) throw damaged("JPEG", "its parts are out of step");
    const segment = file.slice(at + 3, length - 2);
    if (isFrame(marker)) {
      if (marker > LAST_COMMON_FRAME || segment[0] !== 8) {
        throw new AssetError("the file is a rare kind of JPEG that browsers cannot show");
      }
      size = checkedSize(file.bigEndian(at + 6, 2), file.bigEndian(at + 4, 2));
    }
    if (marker === EXIF && textAt(segment, 0, 4) === "Exif") isSideways = orientationIn(segment.subarray(6)) > 4;
    if (marker === SCAN && size) hasPixels = true;
    at = nextMarker(file, at + 1 + length);
  }
  if (!size || !hasPixels) throw damaged("JPEG", "it holds no picture");
  return isSideways ? { width: size.height, height: size.width } : size;
}

function nextMarker({ bytes }: Fields, from: number): number {
  for (let at = from + 1; at < bytes.length; at++) {
    if (bytes[at - 1] === 0xff && !startsNothing(bytes[at])) return at;
  }
  throw cutShort("JPEG");
}

/** From 1 to 8. A camera's notes that make no sense are ignored, as browsers ignore them. */
function orientationIn(notes: Uint8Array): number {
  if (notes.length < 8) return 1;
  const view = new DataView(notes.buffer, notes.byteOffset, notes.length);
  const isLittleEndian = textAt(notes, 0, 2) === "II";
  const directory = view.getUint32(4, isLittleEndian);
  if (directory + 2 > notes.length) return 1;
  const end = Math.min(notes.length, directory + 2 + 12 * view.getUint16(directory, isLittleEndian));
  for (let at = directory + 2; at + 12 <= end; at += 12) {
    const value = view.getUint16(at + 8, isLittleEndian);
    if (view.getUint16(at, isLittleEndian) === ORIENTATION_TAG && value <= 8) return value;
  }
  return 1;
}
