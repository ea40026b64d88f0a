import type { PlayableBundle } from "../../format/bundle.ts";
import { type Bitmap, decodePng } from "../../image/png.ts";
import { type Colour, channelsOf } from "./cells.ts";

/** A pixel of a swatch that leaves what is under it showing. */
export const CLEAR: Colour = -1;

/** Each pixel of a swatch looks at this many of the image's, each way. */
const SAMPLES = 5;
const MAX_CACHED = 200;

/** An image at a terminal's resolution. */
export interface Swatch {
  width: number;
  height: number;
  pixels: Int32Array;
}

/** Reads `#` and 3, 4, 6 or 8 digits. `opacity` is from 0 to 1. */
export function parseColour(hex: string): { colour: Colour; opacity: number } {
  const digits = hex.length <= 5 ? hex.slice(1).replace(/./g, "$&$&") : hex.slice(1);
  const opacity = Number.parseInt(digits.slice(6) || "ff", 16) / 255;
  return { colour: Number.parseInt(digits.slice(0, 6), 16), opacity };
}

export function brightness(colour: Colour): number {
  const [red, green, blue] = channelsOf(colour);
  return (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
}

export function inkOn(paper: Colour): Colour {
  return brightness(paper) > 0.5 ? 0 : 0xffffff;
}

export function blend(from: Colour, to: Colour, amount: number): Colour {
  const end = channelsOf(to);
  return channelsOf(from).reduce(
    (colour, start, at) => (colour << 8) | Math.round(start + (end[at] - start) * amount),
    0,
  );
}

/** The commonest colour in a part of an image, because a mean turns pixel art to mud. Dark outlines count for less. */
function commonest(image: Bitmap, left: number, top: number, width: number, height: number): Colour {
  const votes = new Map<Colour, number>();
  let [best, most, solid] = [CLEAR, 0, 0];
  for (let sample = 0; sample < SAMPLES * SAMPLES; sample++) {
    const x = Math.floor(left + (((sample % SAMPLES) + 0.5) * width) / SAMPLES);
    const y = Math.floor(top + ((Math.floor(sample / SAMPLES) + 0.5) * height) / SAMPLES);
    const at = (y * image.width + x) * 4;
    if (image.rgba[at + 3] < 128) continue;
    solid++;
    const colour = (image.rgba[at] << 16) | (image.rgba[at + 1] << 8) | image.rgba[at + 2];
    const count = (votes.get(colour) ?? 0) + (brightness(colour) < 0.15 ? 0.4 : 1);
    votes.set(colour, count);
    if (count > most) [best, most] = [colour, count];
  }
  return solid * 2 > SAMPLES * SAMPLES ? best : CLEAR;
}

export class Swatches {
  private readonly decoded = new Map<number, Bitmap | undefined>();
  private readonly cache = new Map<string, Swatch>();

  constructor(private readonly bundle: PlayableBundle) {}

  /** Undefined for an image that is not a PNG. */
  get(index: number, width: number, height: number): Swatch | undefined {
    if (!this.decoded.has(index)) {
      this.decoded.set(index, decodePng(Buffer.from(this.bundle.images[index].data, "base64")));
    }
    const image = this.decoded.get(index);
    const key = `${index} ${width} ${height}`;
    if (!image || this.cache.has(key)) return this.cache.get(key);
    const [across, down] = [image.width / width, image.height / height];
    const pixels = new Int32Array(width * height).map((_, at) =>
      commonest(image, (at % width) * across, Math.floor(at / width) * down, across, down),
    );
    if (this.cache.size >= MAX_CACHED) this.cache.clear();
    this.cache.set(key, { width, height, pixels });
    return this.cache.get(key);
  }
}
