// Colours, and paints for a Canvas.

/** `[red, green, blue, alpha]`, each from 0 to 255. */
export function channels(colour) {
  if (colour === null) return [0, 0, 0, 0];
  if (!/^#([0-9a-f]{6}|[0-9a-f]{8})$/i.test(colour)) throw new Error(`${colour} is not a colour such as #ff8800`);
  return [1, 3, 5, 7].map((at) => Number.parseInt(colour.slice(at, at + 2) || "ff", 16));
}

/** The solid colour that is `amount` (0 to 1) of the way from one to the other. */
export function mix(from, to, amount) {
  const [start, end] = [channels(from), channels(to)];
  const parts = [0, 1, 2].map((at) => Math.round(start[at] + (end[at] - start[at]) * amount));
  return `#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** Whether this pixel is among the `amount` (0 to 1) of all pixels that an ordered dither picks. */
export function dithered(x, y, amount) {
  return amount > (BAYER[(y & 3) * 4 + (x & 3)] + 0.5) / 16;
}

/** A pattern with `amount` of its pixels in `to`. With `from` undefined, the rest are left alone. */
export function dither(from, to, amount = 0.5) {
  return (x, y) => (dithered(x, y, amount) ? to : from);
}

/** Dithers through the colours as `position(x, y)` goes from 0 to 1. */
export function ramp(colours, position) {
  return (x, y) => {
    const place = Math.min(Math.max(position(x, y), 0), 1) * (colours.length - 1);
    return colours[Math.floor(place) + (dithered(x, y, place % 1) ? 1 : 0)];
  };
}

/** Dithers through the colours from the row `top` down to the row `bottom`. */
export function gradient(colours, top, bottom) {
  return ramp(colours, (_x, y) => (y - top) / (bottom - top));
}

/** Shifts what is already there towards a colour, for light and shadow. */
export function tint(colour, amount) {
  return (_x, _y, under) => (under ? mix(under, colour, amount) : undefined);
}
