// What several backdrops are built from.
import { Canvas, channels, dithered, gradient, mix, ramp, seeded, tint, write } from "../../tools/index.mjs";
import { darker, INK, lighter, part, patch, stroke, WHITE, within } from "./cel.mjs";

export const WIDTH = 320;
export const HEIGHT = 200;

export function stage(paint) {
  return new Canvas(WIDTH, HEIGHT, paint);
}

/** A gradient with enough steps between its colours that the dithering is soft. */
export function wash(colours, top, bottom) {
  const steps = colours.slice(1).flatMap((to, at) => [0, 1, 2, 3].map((step) => mix(colours[at], to, step / 4)));
  return gradient([...steps, colours.at(-1)], top, bottom);
}

/** Courses of bricks, stones or tiles, each of a slightly different shade. */
export function masonry(colour, width, height) {
  const shades = [colour, colour, lighter(colour, 0.12), darker(colour, 0.07)];
  const mortar = darker(colour, 0.17);
  return (x, y) => {
    const row = Math.floor(y / height);
    const along = x + (row % 2) * Math.floor(width / 2);
    if (y % height === 0 || along % width === 0) return mortar;
    const random = seeded(row * 331 + Math.floor(along / width) * 17);
    random();
    return random.pick(shades);
  };
}

/** How far across and how far away a point of the floor is, seen from a horizon at `eye`. */
export function onFloor(x, y, eye = 80) {
  return [(x - WIDTH / 2) / (y - eye), 100 / (y - eye)];
}

export function boards(colour) {
  const shades = [colour, lighter(colour, 0.08), darker(colour, 0.08)];
  const plankAt = (x, y) => Math.floor(onFloor(x, y)[0] * 5 + 90);
  const lengthAt = (x, y) => Math.floor(onFloor(x, y)[1] * 2.5 + plankAt(x, y) * 0.37);
  return (x, y) => {
    const isSeam =
      plankAt(x, y) !== plankAt(x + 1, y) ||
      (lengthAt(x, y) !== lengthAt(x, y + 1) && plankAt(x, y) === plankAt(x, y + 1));
    return isSeam ? darker(colour, 0.3) : shades[(plankAt(x, y) * 5 + lengthAt(x, y)) % 3];
  };
}

export function chequers(one, other) {
  return (x, y) => {
    const [across, away] = onFloor(x, y);
    return (Math.floor(across * 3.5) + Math.floor(away * 7)) % 2 ? one : other;
  };
}

/** A box with a lit top edge and a shaded bottom one. */
export function block(canvas, x, y, width, height, colour) {
  canvas.rect(x, y, width, height, colour).rect(x + width - 1, y, 1, height, darker(colour));
  return canvas.rect(x, y, width, 1, lighter(colour)).rect(x, y + height - 1, width, 1, darker(colour, 0.4));
}

export function arch(canvas, centre, top, radius, bottom, paint) {
  const inside = (x, y) => y >= top + radius || Math.hypot(x - centre, y - top - radius) <= radius + 0.4;
  const colourAt = (x, y, under) => (typeof paint === "function" ? paint(x, y, under) : paint);
  return canvas.rect(centre - radius, top, radius * 2 + 1, bottom - top, (x, y, under) =>
    inside(x, y) ? colourAt(x, y, under) : undefined,
  );
}

export function sign(canvas, centre, top, lines, paper = WHITE, ink = INK) {
  const width = Math.round(Math.max(...lines.map((line) => line.length)) * 4.3) + 7;
  const left = centre - Math.floor(width / 2);
  canvas
    .rect(left + 1, top + 1, width, lines.length * 7 + 4, tint(INK, 0.3))
    .rect(left, top, width, lines.length * 7 + 4, paper);
  for (const [row, line] of lines.entries()) write(canvas, centre, top + 3 + row * 7, line, ink);
}

export function cloud(canvas, x, y, size, lit = "#ffffff", shade = "#cfe0f6") {
  const puffs = [
    [-1.5, 0.1, 0.5],
    [-0.7, -0.3, 0.8],
    [0.3, -0.5, 1],
    [1.3, 0, 0.7],
    [2.1, 0.2, 0.4],
  ];
  const paint = (atX, atY) =>
    atY > y + size / 3 ? undefined : dithered(atX, atY, (atY - y + size / 3) / (size / 2)) ? shade : lit;
  for (const [across, down, radius] of puffs)
    canvas.ellipse(x + across * size, y + down * size, radius * size * 1.1, radius * size * 0.8, paint);
}

/** A mass of leaves in three shades, lit from the upper left. */
export function foliage(canvas, x, y, width, height, colour) {
  const random = seeded(x * 7 + y);
  const shades = [darker(colour, 0.4), colour, lighter(colour, 0.22)];
  canvas.ellipse(x, y, width, height, shades[0]);
  for (const [level, shade] of shades.entries()) {
    const [reach, lift] = [1 - level * 0.2, level * 0.16];
    for (let count = 0; count < (width * height) / (4 + level * 6); count++) {
      const [angle, distance] = [random() * 7, Math.sqrt(random()) * reach];
      const [across, down] = [Math.cos(angle) * distance - lift, Math.sin(angle) * distance - lift];
      canvas.ellipse(
        Math.round(x + across * width),
        Math.round(y + down * height),
        random.between(2, 3),
        random.between(1, 2),
        shade,
      );
    }
  }
}

const BINDINGS = ["#a03c44", "#3c6a8c", "#4a7c54", "#c89448", "#6c4878", "#d8c8a0", "#80402c"];

/** A row of books that stand on the line `floor`. */
export function books(canvas, left, right, floor, tallest) {
  const random = seeded(left * 13 + floor);
  for (let x = left; x < right - 3; ) {
    const [width, height, colour] = [
      Math.min(random.between(3, 5), right - x),
      tallest - random.between(0, 5),
      random.pick(BINDINGS),
    ];
    if (random() > 0.06) {
      canvas
        .rect(x, floor - height, width, height, colour)
        .rect(x + width - 1, floor - height, 1, height, darker(colour, 0.4));
      if (random() > 0.35)
        canvas.rect(x, floor - height + 2, width - 1, 1, "#e8cc88").rect(x, floor - 3, width - 1, 1, "#e8cc88");
    }
    x += width;
  }
}

export function pot(canvas, x, floor, size) {
  const shape = [
    x - size,
    floor - size * 1.6,
    x + size,
    floor - size * 1.6,
    x + size * 0.7,
    floor,
    x - size * 0.7,
    floor,
  ];
  part(canvas, (layer) => patch(layer, shape, "#c8643c"), { shadow: 2 });
  block(canvas, x - size - 1, Math.round(floor - size * 1.6) - 1, size * 2 + 2, 3, "#dc7c4c");
}

/** Arching fronds that spring from a point. */
export function fern(canvas, x, y, length, colour) {
  for (const [index, lean] of [-1.25, 1.25, -0.8, 0.8, -0.38, 0.38, 0.04].entries()) {
    const shade = index % 4 < 2 ? colour : lighter(colour, 0.15);
    for (let along = 0.1; along <= 1; along += 2.5 / length) {
      const atX = x + Math.sin(lean) * length * along;
      const atY =
        y - Math.cos(lean) * length * along * 1.2 + Math.abs(lean) * length * along ** 2 * 0.55 - along * length * 0.15;
      const leaflet = Math.sin(along * 2.8) * length * 0.14 + 1;
      canvas.line(atX, atY, atX - leaflet * Math.cos(lean), atY + leaflet, darker(shade, 0.25));
      stroke(
        canvas.line(atX, atY, atX + leaflet * Math.cos(lean), atY + leaflet, shade),
        [atX, atY, atX, atY + 1],
        0.7,
        shade,
      );
    }
  }
}

export function clock(canvas, x, y, radius, face = WHITE) {
  canvas
    .circle(x, y, radius + 2, "#4a3a4c")
    .circle(x, y, radius + 1, "#e0b048")
    .circle(x, y, radius, face);
  for (let hour = 0; hour < 12; hour++) {
    canvas.dot(x + Math.sin(hour * 0.5236) * (radius - 1), y + Math.cos(hour * 0.5236) * (radius - 1), INK);
  }
  canvas.line(x, y, x, y - radius * 0.55, INK).line(x, y, x - radius * 0.38, y - radius * 0.68, INK);
}

/** Light that falls off in dithered steps. */
export function glow(canvas, x, y, radius, colour, strength) {
  const amount = ramp([0, strength / 2, strength], (atX, atY) => 1 - Math.hypot(atX - x, atY - y) / radius);
  canvas.circle(
    x,
    y,
    radius,
    within((atX, atY, under) => mix(under, colour, amount(atX, atY))),
  );
}

/** Darkens the corners, so that the figures stand out. */
export function vignette(canvas) {
  const amount = ramp([0, 0.14, 0.28], (x, y) => (Math.hypot((x - 160) / 160, (y - 105) / 125) - 0.8) * 2);
  return canvas.fill((x, y, under) => mix(under, "#1c1438", amount(x, y)));
}

/** Merges the colours that matter least into their nearest neighbours, until a PCX's palette can hold the rest. */
export function inPalette(canvas) {
  const counts = new Map();
  for (const colour of canvas.pixels) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  const entries = [...counts].map(([colour, count]) => ({
    colour,
    count,
    rgb: channels(colour),
    gap: 1e9,
    nearest: colour,
  }));
  for (let kept = 0; kept < 256; kept++) {
    const worth = (entry) => entry.gap * Math.sqrt(entry.count);
    const chosen = entries.reduce((best, entry) => (worth(entry) > worth(best) ? entry : best));
    for (const entry of entries) {
      const gap = entry.rgb.reduce((sum, value, at) => sum + (value - chosen.rgb[at]) ** 2, 0);
      if (gap < entry.gap) Object.assign(entry, { gap, nearest: chosen.colour });
    }
  }
  const nearest = new Map(entries.map((entry) => [entry.colour, entry.nearest]));
  return canvas.fill((_x, _y, under) => nearest.get(under));
}
