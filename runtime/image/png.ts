import { isWithinLimits } from "./limits.ts";
import { ColourType, PngError, type PngFile, parsePng, rowsOf } from "./png-file.ts";
import { sampleAt } from "./samples.ts";

export interface Bitmap {
  width: number;
  height: number;
  /** Red, green, blue and alpha for each pixel, row by row from the top. */
  rgba: Uint8Array;
}

/** The pixels of any PNG. Undefined for other bytes, and for a PNG that is damaged or past the limits. */
export function decodePng(bytes: Uint8Array): Bitmap | undefined {
  try {
    const file = parsePng(bytes);
    const { width, height } = file;
    return width * height > 0 && isWithinLimits(width, height) ? { width, height, rgba: pixelsOf(file) } : undefined;
  } catch (error) {
    if (error instanceof PngError) return undefined;
    throw error;
  }
}

function pixelsOf(file: PngFile): Uint8Array {
  const { width, height, channels, depth } = file;
  const rgba = new Uint8Array(width * height * 4);
  const paint = file.colourType === ColourType.indexed ? paletteReader(file, rgba) : colourReader(file, rgba);
  let above: Uint8Array = new Uint8Array(0);
  for (const { pass, y, bytes } of rowsOf(file)) {
    const [left, top, across] = pass;
    const row = bytes.subarray(1);
    unfilter(bytes[0], row, y === top ? new Uint8Array(row.length) : above, Math.ceil((channels * depth) / 8));
    for (let x = left, index = 0; x < width; x += across, index++) paint(row, index, (y * width + x) * 4);
    above = row;
  }
  return rgba;
}

/** Copies the pixel at an index of a row to an offset of the output. */
type PixelReader = (row: Uint8Array, index: number, offset: number) => void;

function paletteReader({ depth, palette, transparency }: PngFile, rgba: Uint8Array): PixelReader {
  return (row, index, offset) => {
    const entry = sampleAt(row, index, depth);
    for (let channel = 0; channel < 3; channel++) rgba[offset + channel] = palette?.[entry * 3 + channel] ?? 0;
    rgba[offset + 3] = transparency?.[entry] ?? 255;
  };
}

function colourReader({ depth, channels, transparency }: PngFile, rgba: Uint8Array): PixelReader {
  const scale = 255 / (2 ** depth - 1);
  const hasAlpha = channels % 2 === 0;
  const clearColour = transparency?.length === channels * 2 ? transparency : undefined;
  return (row, index, offset) => {
    let isClear = clearColour !== undefined;
    for (let channel = 0; channel < 3; channel++) {
      const source = channels < 3 ? 0 : channel;
      const sample = sampleAt(row, index * channels + source, depth);
      if (clearColour && sample !== sampleAt(clearColour, source, 16)) isClear = false;
      rgba[offset + channel] = Math.round(sample * scale);
    }
    if (hasAlpha) rgba[offset + 3] = Math.round(sampleAt(row, (index + 1) * channels - 1, depth) * scale);
    else rgba[offset + 3] = isClear ? 0 : 255;
  };
}

function unfilter(filter: number, row: Uint8Array, above: Uint8Array, pixelBytes: number): void {
  if (filter === 0) return;
  for (let at = 0; at < row.length; at++) {
    const left = at < pixelBytes ? 0 : row[at - pixelBytes];
    if (filter === 1) row[at] += left;
    else if (filter === 2) row[at] += above[at];
    else if (filter === 3) row[at] += (left + above[at]) >> 1;
    else row[at] += paeth(left, above[at], at < pixelBytes ? 0 : above[at - pixelBytes]);
  }
}

/** PNG's fourth filter: the neighbour that is nearest to `left + up - corner`. */
export function paeth(left: number, up: number, corner: number): number {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
  return fromUp <= fromCorner ? up : corner;
}
