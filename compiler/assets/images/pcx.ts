import { sampleAt } from "../../../runtime/image/samples.ts";
import { damaged } from "../errors.ts";
import { Fields } from "../fields.ts";
import { checkedSize, type Size } from "../limits.ts";
import { headerPalette, trailingPalette } from "./pcx-palette.ts";
import type { Raster } from "./png-writer.ts";

const HEADER_LENGTH = 128;
const RUN_MARK = 0xc0;
const LONGEST_RUN = 63;

/** How many planes there may be, by the bits that a pixel has in each. */
const PLANES: Record<number, number[] | undefined> = { 1: [1, 2, 3, 4], 2: [1], 4: [1], 8: [1, 3, 4] };

interface Header extends Size {
  isPacked: boolean;
  bits: number;
  planes: number;
  /** The bytes in one plane of a row, padding included. */
  stride: number;
}

export function decodePcx(bytes: Uint8Array): Raster {
  const file = new Fields(bytes, "PCX");
  const header = readHeader(file);
  const { width, height, bits, planes, stride } = header;
  const channels = bits === 8 ? planes : 1;
  const samples = new Uint8Array(width * height * channels);
  const end = forEachRow(file, header, (row, y) => {
    for (let plane = 0; plane < planes; plane++) {
      const part = row.subarray(plane * stride);
      for (let x = 0, pixel = y * width; x < width; x++, pixel++) {
        if (bits === 8) samples[pixel * channels + plane] = part[x];
        else samples[pixel] |= sampleAt(part, x, bits) << plane;
      }
    }
  });
  if (channels > 1) return { width, height, channels, samples };
  const palette = bits === 8 ? trailingPalette(file, end) : headerPalette(file, bits, planes);
  return { width, height, channels, samples, palette };
}

function readHeader(file: Fields): Header {
  file.need(HEADER_LENGTH);
  const [left, top, right, bottom, stride] = [4, 6, 8, 10, 66].map((at) => file.littleEndian(at, 2));
  const [isPacked, bits, planes] = [file.byte(2) === 1, file.byte(3), file.byte(65)];
  if (!PLANES[bits]?.includes(planes)) throw damaged("PCX", `it claims ${planes} planes of ${bits} bits`);
  if (right < left || bottom < top) throw damaged("PCX", "its corners are the wrong way round");
  const { width, height } = checkedSize(right - left + 1, bottom - top + 1);
  if (stride * 8 < width * bits) throw damaged("PCX", "its rows are too short for its width");
  // A file too short for its size is refused before that size is allocated.
  file.need(HEADER_LENGTH + (stride * planes * height) / (isPacked ? LONGEST_RUN / 2 : 1));
  return { width, height, isPacked, bits, planes, stride };
}

/** Unpacks each row in turn, and returns where the last one ended. A run may go on into the next row. */
function forEachRow(file: Fields, header: Header, take: (row: Uint8Array, y: number) => void): number {
  const row = new Uint8Array(header.stride * header.planes);
  let at = HEADER_LENGTH;
  let value = 0;
  let repeats = 0;
  for (let y = 0; y < header.height; y++) {
    for (let filled = 0; filled < row.length; repeats--) {
      while (repeats === 0) {
        value = file.byte(at++);
        repeats = 1;
        if (header.isPacked && value >= RUN_MARK) {
          repeats = value - RUN_MARK;
          value = file.byte(at++);
        }
      }
      row[filled++] = value;
    }
    take(row, y);
  }
  return at;
}
