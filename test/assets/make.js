// Writes PNG and PCX files in every layout, each with the pixels that a reader should find in it.
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { pngChunk, seeded } from "../../stories/tools/index.mjs";

export const fixture = (name) => readFileSync(new URL(`files/${name}`, import.meta.url));

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function packBits(samples, depth) {
  const bits = samples.map((sample) => sample.toString(2).padStart(depth, "0")).join("");
  return (bits.match(/.{1,8}/g) ?? []).map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
}

// The pass that each pixel of an 8x8 tile belongs to.
const ADAM7 = ["16462646", "77777777", "56565656", "77777777", "36463646", "77777777", "56565656", "77777777"];

function filtered(row, above, filter, step) {
  const predicted = (at) => {
    const [left, up, corner] = [row[at - step] ?? 0, above[at] ?? 0, above[at - step] ?? 0];
    const distance = (value) => Math.abs(left + up - corner - value);
    const nearest = [left, up, corner].sort((a, b) => distance(a) - distance(b))[0];
    return [0, left, up, (left + up) >> 1, nearest][filter];
  };
  return [filter, ...row.map((byte, at) => (byte - predicted(at)) & 255)];
}

export function pngFrom({ width, height, depth = 8, colourType = 0, interlaced = false }, rows, chunks = []) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, interlaced ? 1 : 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const packed = deflateSync(Buffer.from(rows));
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    pngChunk("IHDR", header),
    ...chunks,
    pngChunk("IDAT", packed.subarray(0, 5)),
    pngChunk("IDAT", packed.subarray(5)),
    pngChunk("IEND", []),
  ]);
}

export function makePng(layout) {
  const { width, height, depth, colourType, interlaced, transparent } = layout;
  const random = seeded(width + depth);
  const channels = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 }[colourType];
  const top = 2 ** depth - 1;
  const pixels = times(height, () => times(width, () => times(channels, () => random.between(0, top))));
  const palette = colourType === 3 ? times(top + 1, () => times(3, () => random.between(0, 255))) : undefined;
  const alphas = transparent ? [0, 99] : [];
  const clear = pixels[0][0];
  const rgbaOf = (pixel) => {
    if (palette) return [...palette[pixel[0]], alphas[pixel[0]] ?? 255];
    const values = pixel.map((sample) => Math.round((sample * 255) / top));
    const alpha = channels % 2 === 0 ? values.at(-1) : transparent && `${pixel}` === `${clear}` ? 0 : 255;
    return [...(channels < 3 ? times(3, () => values[0]) : values.slice(0, 3)), alpha];
  };
  const rows = [...(interlaced ? "1234567" : "1")].flatMap((pass) => {
    const lines = pixels
      .map((line, y) => line.filter((_, x) => !interlaced || ADAM7[y % 8][x % 8] === pass))
      .filter((line) => line.length > 0)
      .map((line) => packBits(line.flat(), depth));
    return lines.flatMap((line, y) =>
      filtered(line, lines[y - 1] ?? [], (y + 2) % 5, Math.ceil((channels * depth) / 8)),
    );
  });
  const chunks = [
    ...(palette ? [pngChunk("PLTE", palette.flat())] : []),
    ...(transparent ? [pngChunk("tRNS", palette ? alphas : packBits(clear, 16))] : []),
  ];
  return { bytes: pngFrom(layout, rows, chunks), rgba: Uint8Array.from(pixels.flat().flatMap(rgbaOf)) };
}

function runLengths(bytes) {
  const packed = [];
  for (let at = 0, length = 1; at < bytes.length; at += length) {
    for (length = 1; length < 63 && bytes[at + length] === bytes[at]; ) length++;
    packed.push(...(length > 1 || bytes[at] >= 0xc0 ? [0xc0 + length] : []), bytes[at]);
  }
  return packed;
}

/** `packing` is "raw", "rows" for runs that stop at each row's end, or "across" for runs that go on. */
export function makePcx({ bits, planes, packing = "rows", padding = 0, width = 29, height = 23, palette: given }) {
  const random = seeded(bits * 10 + planes);
  const isIndexed = bits * planes <= 8;
  const palette = given ?? times(isIndexed ? 2 ** (bits * planes) : 0, () => times(3, () => random.between(0, 255)));
  // The flat rows make long runs, which cross rows if they may.
  const sample = (y) => (y < 4 ? 0 : random.between(0, 2 ** bits - 1));
  const pixels = times(height, (y) => times(width, () => times(planes, () => sample(y))));
  const planeOf = (line, plane) => line.map((pixel) => pixel[plane]);
  const rows = pixels.map((line) =>
    times(planes, (plane) => [...packBits(planeOf(line, plane), bits), ...times(padding, () => 0)]).flat(),
  );
  const header = Buffer.alloc(128);
  header.set([10, 5, packing === "raw" ? 0 : 1, bits]);
  for (const [index, corner] of [7, 3, 6 + width, 2 + height].entries()) header.writeUInt16LE(corner, 4 + index * 2);
  if (bits < 8) header.set(palette.flat(), 16);
  header[65] = planes;
  header.writeUInt16LE(rows[0].length / planes, 66);
  const body =
    packing === "raw" ? rows.flat() : packing === "rows" ? rows.flatMap(runLengths) : runLengths(rows.flat());
  const trailer = bits === 8 && isIndexed ? [12, ...palette.flat()] : [];
  const indexOf = (pixel) => pixel.reduce((index, value, plane) => index + (value << plane), 0);
  const rgbaOf = (pixel) => [...(isIndexed ? palette[indexOf(pixel)] : pixel), 255].slice(0, 4);
  return {
    bytes: Buffer.concat([header, Buffer.from(body), Buffer.from(trailer)]),
    rgba: Uint8Array.from(pixels.flat().flatMap(rgbaOf)),
  };
}

export const PCX_LAYOUTS = ["1x1", "2x1", "4x1", "8x1", "1x2", "1x3", "1x4", "8x3", "8x4"].map((layout) => {
  const [bits, planes] = layout.split("x").map(Number);
  return { bits, planes };
});

/** A copy with other bytes at an offset. */
export function patched(bytes, at, ...values) {
  const copy = Buffer.from(bytes);
  copy.set(values, at);
  return copy;
}
