import { zlibSync } from "fflate";
import { paeth } from "../../../runtime/image/png.ts";
import { ColourType, crc32, PNG_SIGNATURE } from "../../../runtime/image/png-file.ts";
import type { Size } from "../limits.ts";

/** A picture with a byte for each channel of each pixel. One channel is an index into `palette`. */
export interface Raster extends Size {
  channels: number;
  samples: Uint8Array;
  /** Red, green and blue for each index. */
  palette?: Uint8Array;
}

interface Encoded {
  colourType: number;
  depth: number;
  rows: Uint8Array;
  chunks: Uint8Array[];
}

const PAETH_FILTER = 4;
/** Past this many bytes, the tightest packing would hold up a build. */
const TIGHT_PACKING_LIMIT = 1_000_000;

/** A small PNG with nothing in it but the pixels, so that the same picture always gives the same bytes. */
export function encodePng(raster: Raster): Uint8Array {
  const { colourType, depth, rows, chunks } = withPalette(raster) ?? inFullColour(raster);
  return joined([
    codesOf(PNG_SIGNATURE),
    chunk("IHDR", [...bigEndian(raster.width), ...bigEndian(raster.height), depth, colourType, 0, 0, 0]),
    ...chunks,
    chunk("IDAT", zlibSync(rows, { level: rows.length > TIGHT_PACKING_LIMIT ? 4 : 9 })),
    chunk("IEND", []),
  ]);
}

/** Keeps only the colours in use, in as few bits as they need. Undefined if there are more than 256. */
function withPalette({ width, height, channels, samples, palette }: Raster): Encoded | undefined {
  const entries = new Map<number, number>();
  const indexes = new Uint8Array(width * height);
  const source = palette ?? samples;
  for (let pixel = 0; pixel < indexes.length; pixel++) {
    const at = palette ? samples[pixel] * 3 : pixel * channels;
    const alpha = channels === 4 ? source[at + 3] : 255;
    const colour = (source[at] << 24) | (source[at + 1] << 16) | (source[at + 2] << 8) | alpha;
    const entry = entries.get(colour) ?? entries.size;
    if (entry === 256) return undefined;
    if (entry === entries.size) entries.set(colour, entry);
    indexes[pixel] = entry;
  }
  const depth = [1, 2, 4].find((bits) => entries.size <= 1 << bits) ?? 8;
  const stride = 1 + Math.ceil((width * depth) / 8);
  const rows = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0, bit = 0; x < width; x++, bit += depth) {
      rows[y * stride + 1 + (bit >> 3)] |= indexes[y * width + x] << (8 - depth - (bit & 7));
    }
  }
  const colours = [...entries.keys()].map(bigEndian);
  const solids = colours.flatMap((colour) => colour.slice(0, 3));
  const alphas = colours.map((colour) => colour[3]);
  const chunks = [chunk("PLTE", solids), ...(alphas.some((alpha) => alpha < 255) ? [chunk("tRNS", alphas)] : [])];
  return { colourType: ColourType.indexed, depth, rows, chunks };
}

function inFullColour({ width, height, channels, samples }: Raster): Encoded {
  const stride = width * channels;
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0, at = 0, out = 0; y < height; y++) {
    rows[out++] = PAETH_FILTER;
    for (let column = 0; column < stride; column++, at++) {
      const left = column < channels ? 0 : samples[at - channels];
      const up = y === 0 ? 0 : samples[at - stride];
      const corner = column < channels || y === 0 ? 0 : samples[at - stride - channels];
      rows[out++] = samples[at] - paeth(left, up, corner);
    }
  }
  return { colourType: channels === 4 ? ColourType.rgba : ColourType.rgb, depth: 8, rows, chunks: [] };
}

function chunk(type: string, data: ArrayLike<number>): Uint8Array {
  const body = joined([codesOf(type), data]);
  return joined([bigEndian(data.length), body, bigEndian(crc32(body))]);
}

function codesOf(text: string): number[] {
  return [...text].map((character) => character.charCodeAt(0));
}

function bigEndian(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
}

function joined(parts: ArrayLike<number>[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
