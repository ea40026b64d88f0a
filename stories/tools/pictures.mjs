// Turns a Canvas into the bytes of a file.
import { zlibSync } from "fflate";
import { channels } from "./paint.mjs";

/** A PNG with a palette, or in full colour if the canvas has more than 256 colours. Both keep transparency. */
export function encodePng(canvas) {
  const { palette, indexes } = indexed(canvas);
  const hasPalette = palette.length <= 256;
  const rows = [];
  indexes.forEach((index, at) => {
    if (at % canvas.width === 0) rows.push(0);
    rows.push(...(hasPalette ? [index] : palette[index]));
  });
  const alphas = palette.map((colour) => colour[3]);
  const solidFrom = alphas.findLastIndex((alpha) => alpha < 255) + 1;
  const colours = palette.flatMap((colour) => colour.slice(0, 3));
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    pngChunk("IHDR", [...bigEndian(canvas.width), ...bigEndian(canvas.height), 8, hasPalette ? 3 : 6, 0, 0, 0]),
    ...(hasPalette ? [pngChunk("PLTE", colours)] : []),
    ...(hasPalette && solidFrom > 0 ? [pngChunk("tRNS", alphas.slice(0, solidFrom))] : []),
    pngChunk("IDAT", zlibSync(Uint8Array.from(rows), { level: 9 })),
    pngChunk("IEND", []),
  ]);
}

/** One chunk of a PNG file, with its length and its checksum. */
export function pngChunk(type, data) {
  const body = Buffer.concat([Buffer.from(type, "latin1"), Buffer.from(data)]);
  let sum = ~0;
  for (const byte of body) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return Buffer.concat([bigEndian(data.length), body, bigEndian(~sum)]);
}

/** A run-length PCX with a palette of 256 colours. PCX has no transparency. */
export function encodePcx(canvas) {
  const { width, height } = canvas;
  const { palette, indexes } = indexed(canvas);
  if (palette.length > 256) throw new Error(`A PCX holds 256 colours, and this picture has ${palette.length}`);
  const stride = width + (width % 2);
  const header = Buffer.alloc(128);
  header.set([10, 5, 1, 8]);
  header.writeUInt16LE(width - 1, 8);
  header.writeUInt16LE(height - 1, 10);
  header.writeUInt16LE(72, 12);
  header.writeUInt16LE(72, 14);
  header[65] = 1;
  header.writeUInt16LE(stride, 66);
  header[68] = 1;
  const runs = [];
  for (let y = 0; y < height; y++) {
    const row = [...indexes.slice(y * width, (y + 1) * width), 0].slice(0, stride);
    for (let x = 0, length = 1; x < stride; x += length) {
      for (length = 1; length < 63 && row[x + length] === row[x]; ) length++;
      runs.push(...(length > 1 || row[x] >= 0xc0 ? [0xc0 + length, row[x]] : [row[x]]));
    }
  }
  const colours = Buffer.alloc(768);
  colours.set(palette.flatMap((colour) => colour.slice(0, 3)));
  return Buffer.concat([header, Buffer.from(runs), Buffer.from([12]), colours]);
}

function indexed(canvas) {
  const colours = [...new Set(canvas.pixels)];
  const places = new Map(colours.map((colour, index) => [colour, index]));
  return { palette: colours.map(channels), indexes: canvas.pixels.map((colour) => places.get(colour)) };
}

function bigEndian(value) {
  return Buffer.from([value >>> 24, value >>> 16, value >>> 8, value]);
}
