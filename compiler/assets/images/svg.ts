import { MAX_IMAGE_PIXELS } from "../../../runtime/image/limits.ts";
import { damaged } from "../errors.ts";
import { checkedSize, type Size } from "../limits.ts";
import { rootOf } from "./xml.ts";

const NAMESPACE = ' xmlns="http://www.w3.org/2000/svg"';
/** Room for an editor's comments and declarations ahead of the picture. */
const LONGEST_PREAMBLE = 65_536;
/** What a browser gives a picture that names no size. */
const DEFAULT_SIZE: Size = { width: 300, height: 150 };
const LARGEST_IMPLIED_SIDE = Math.floor(Math.sqrt(MAX_IMAGE_PIXELS));

const PIXELS_PER_UNIT = new Map(
  Object.entries({ "": 1, px: 1, pt: 96 / 72, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, em: 16, ex: 8 }),
);

function textOf(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

export function isSvg(bytes: Uint8Array): boolean {
  const start = textOf(bytes.subarray(0, LONGEST_PREAMBLE));
  return /^\s*</.test(start) && /<(\w+:)?svg[\s>/]/.test(start);
}

export function readSvg(bytes: Uint8Array): Size & { bytes: Uint8Array } {
  const text = textOf(bytes);
  const { name, attributes, afterName } = rootOf(text);
  if (!/^(\w+:)?svg$/.test(name)) throw damaged("SVG", "its outermost tag is not <svg>");
  const size = sizeOf(attributes);
  if (name !== "svg" || attributes.has("xmlns")) return { bytes, ...size };
  // An SVG copied out of a web page has no namespace, and without one a browser will not show it as a picture.
  const preamble = text.slice(0, afterName).replace(/^<\?xml[^>]*>/, "");
  return { bytes: new TextEncoder().encode(preamble + NAMESPACE + text.slice(afterName)), ...size };
}

function sizeOf(attributes: Map<string, string>): Size {
  const [width, height] = [pixelsIn(attributes.get("width")), pixelsIn(attributes.get("height"))];
  const viewBox = (attributes.get("viewBox") ?? "").trim();
  const [, , across, down] = viewBox.split(/[\s,]+/, 4).map(Number);
  if (!(across > 0 && down > 0)) return rounded(width ?? DEFAULT_SIZE.width, height ?? DEFAULT_SIZE.height);
  if (width !== undefined) return rounded(width, height ?? (width * down) / across);
  if (height !== undefined) return rounded((height * across) / down, height);
  // A viewBox is in the drawing's own units, so a huge one is no reason to refuse the picture.
  const scale = Math.min(1, LARGEST_IMPLIED_SIDE / Math.max(across, down));
  return rounded(across * scale, down * scale);
}

function rounded(width: number, height: number): Size {
  const [across, down] = [width, height].map((side) => (side > 0 ? Math.max(1, Math.round(side)) : 0));
  return checkedSize(across, down);
}

/** Undefined for a percentage, or anything else that is no fixed length. */
function pixelsIn(length = ""): number | undefined {
  const [, number, unit] = /^\+?([\d.]+(?:e[+-]?\d+)?)([a-z]*)$/.exec(length.trim().toLowerCase()) ?? [];
  const pixels = Number(number) * (PIXELS_PER_UNIT.get(unit) ?? Number.NaN);
  return Number.isNaN(pixels) ? undefined : pixels;
}
