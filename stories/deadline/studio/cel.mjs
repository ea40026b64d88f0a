// Figures are built from parts, each shaded as if lit from the upper left, and inked round.
import { Canvas, mix } from "../../tools/index.mjs";

export const INK = "#241a30";
export const WHITE = "#fdf8ee";
export const GOLD = "#ffcb3d";

export const darker = (colour, amount = 0.24) => mix(colour, "#33205a", amount);
export const lighter = (colour, amount = 0.25) => mix(colour, "#fff4d0", amount);

/** Adds a part to a canvas. `shape` draws its flat colours on an empty layer. */
export function part(canvas, shape, { shadow = 3, edge = true } = {}) {
  const flat = new Canvas(canvas.width, canvas.height);
  shape(flat);
  const shaded = new Canvas(canvas.width, canvas.height, (x, y) => {
    const colour = flat.get(x, y);
    if (!colour) return null;
    if (!flat.get(x + shadow, y + 1) || !flat.get(x + 1, y + Math.min(shadow, 2))) return darker(colour);
    return flat.get(x - 1, y - 1) ? colour : lighter(colour);
  });
  if (edge) {
    const inside = (x, y) => flat.get(x - 1, y) ?? flat.get(x + 1, y) ?? flat.get(x, y - 1) ?? flat.get(x, y + 1);
    shaded.outline((x, y) => mix(inside(x, y), INK, 0.72));
  }
  return canvas.draw(0, 0, shaded);
}

/** A thick line with round ends, through `x, y, x, y…`. */
export function stroke(canvas, points, radius, paint) {
  for (let at = 2; at < points.length; at += 2) {
    const [x0, y0, x1, y1] = points.slice(at - 2, at + 2);
    const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0)) || 1;
    for (let step = 0; step <= steps; step++) {
      canvas.circle(x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps, radius, paint);
    }
  }
  return canvas;
}

/** A polygon through `x, y, x, y…`. */
export function patch(canvas, points, paint) {
  const corners = points.flatMap((x, at) => (at % 2 ? [] : [[x, points[at + 1]]]));
  return canvas.polygon(corners, paint);
}

/** A paint that stays within what is drawn already. */
export function within(paint) {
  return (x, y, under) => (under ? (typeof paint === "function" ? paint(x, y, under) : paint) : undefined);
}

/** Stands a figure on a soft shadow. */
export function grounded(figure, y, radius) {
  return new Canvas(figure.width, figure.height)
    .ellipse(figure.width / 2, y, radius, 4, "#1a103055")
    .draw(0, 0, figure);
}
