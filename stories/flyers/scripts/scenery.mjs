// Places and props that more than one picture uses. A screen is 320 by 200.
import { Canvas, dither, gradient, lettering, seeded, tint, write } from "../../tools/index.mjs";
import { GOLD, INK, PAPER, RED } from "./figures.mjs";

export const screen = (paint) => new Canvas(320, 200, paint);

/** Stands a figure on its shadow, with its feet at (x, y). */
export function stand(canvas, x, y, figure, scale = 1) {
  const big = figure.scaled(scale);
  canvas.ellipse(x, y - 1, big.width / 2, 1.5 * scale, tint(INK, 0.3));
  return canvas.draw(x - big.width / 2, y - big.height, big);
}

/** Outlined capitals, with the middle of their top edge at (x, y). */
export function headline(canvas, x, y, text, paint, scale) {
  const line = lettering(text, "#ffffff").scaled(scale);
  const painted = new Canvas(line.width + 4, line.height + 6, (across, down) =>
    line.get(across - 2, down - 2) ? (typeof paint === "function" ? paint(across, down) : paint) : null,
  ).outline(INK);
  const shadow = new Canvas(painted.width, painted.height, (across, down) => painted.get(across, down) && INK);
  const left = x - Math.floor(painted.width / 2);
  for (let drop = Math.ceil(scale / 3); drop > 0; drop--) canvas.draw(left, y - 2 + drop, shadow);
  return canvas.draw(left, y - 2, painted);
}

/** Mown in stripes. Its top edge meets its bottom edge, so that it can scroll. */
export function grass() {
  const canvas = screen((x) => (Math.floor(x / 32) % 2 ? "#57a64a" : "#62b252"));
  const random = seeded(3);
  const scatter = (count, grid, legend) => {
    for (let made = 0; made < count; made++) canvas.grid(random.between(0, 316), random.between(0, 196), grid, legend);
  };
  scatter(170, ["d.d", ".d."], { d: tint("#1f6b45", 0.3) });
  scatter(150, ["l", "l"], { l: tint("#d8f07a", 0.25) });
  scatter(9, [".w.", "wyw", ".w."], { w: "#cdeab8", y: "#e6d35a" });
  return canvas;
}

function tree(canvas, x, y, size) {
  canvas.rect(x - 2, y - size, 4, size, "#63391f");
  for (const [colour, shift, shrink] of [
    ["#1f6b45", 0, 0],
    ["#2f8a4c", -2, 3],
    [dither(undefined, "#57a64a", 0.4), -4, 6],
  ]) {
    for (const [across, down] of [
      [-0.55, 1.3],
      [0.55, 1.3],
      [0, 1.9],
    ]) {
      canvas.circle(x + across * size + shift, y - down * size + shift, size * 0.75 - shrink, colour);
    }
  }
}

function college(canvas, ground) {
  const brick = (x, y) => (y % 4 === 0 || (x + (y & 4)) % 8 === 0 ? "#b3594a" : "#c46d55");
  canvas.rect(40, ground - 34, 240, 34, brick);
  canvas.polygon(
    [
      [36, ground - 34],
      [46, ground - 44],
      [274, ground - 44],
      [284, ground - 34],
    ],
    (_x, y) => (y % 3 ? "#59557a" : "#4a4668"),
  );
  for (let x = 49; x < 270; x += 15) {
    for (const y of [ground - 29, ground - 15]) {
      canvas.rect(x, y, 9, 10, "#f3e3c3").rect(x + 1, y + 1, 7, 8, "#3d4f86");
      canvas.rect(x + 4, y, 1, 10, "#f3e3c3").rect(x, y + 4, 9, 1, "#f3e3c3");
    }
  }
  canvas.rect(142, ground - 52, 36, 52, "#f3e3c3").rect(174, ground - 52, 4, 52, "#d4bd98");
  canvas.rect(140, ground - 54, 40, 3, "#fff8e7").rect(140, ground - 27, 40, 2, "#d4bd98");
  canvas.circle(160, ground - 40, 8, INK).circle(160, ground - 40, 7, PAPER);
  canvas.line(160, ground - 40, 159, ground - 46, INK).line(160, ground - 40, 156, ground - 42, INK);
  canvas.circle(160, ground - 14, 7, "#63391f").rect(153, ground - 14, 15, 14, "#63391f");
  canvas.rect(160, ground - 21, 1, 21, INK);
}

/** The lawn from its edge, with the college behind it. `sky` lists colours from the top down. */
export function campus(sky, horizon = 128) {
  const canvas = screen(gradient(sky, 0, horizon));
  for (const [x, y] of [
    [34, 62],
    [282, 50],
  ]) {
    const cloud = tint("#ffffff", 0.6);
    canvas.ellipse(x, y, 24, 4, cloud).ellipse(x - 6, y - 5, 10, 5, cloud);
    canvas.ellipse(x + 7, y - 4, 8, 3, cloud);
  }
  college(canvas, horizon);
  const stripe = (x, y) => Math.floor(((x - 160) * 60) / (y - horizon + 50) / 24) & 1;
  canvas.rect(0, horizon, 320, 200 - horizon, (x, y) => (stripe(x, y) ? "#57a64a" : "#62b252"));
  canvas.rect(0, horizon, 320, 3, "#d9c9a3");
  tree(canvas, 16, horizon + 6, 20);
  tree(canvas, 304, horizon + 6, 18);
  return canvas;
}

export function sign(canvas, x, y, ...lines) {
  const height = lines.length * 7 + 5;
  canvas.rect(x - 2, y - 10, 4, 10, INK).rect(x - 1, y - 10, 2, 9, "#a96b3c");
  canvas.rect(x - 24, y - 10 - height, 48, height, PAPER).frame(x - 24, y - 10 - height, 48, height, INK);
  for (const [row, line] of lines.entries()) write(canvas, x, y - 7 - height + row * 7, line, "#9c2440");
  return canvas;
}

/** A flyer on the wind, leaning by `lean` pixels a row. */
export function flyer(canvas, x, y, lean) {
  const sheet = new Canvas(20, 13);
  for (let row = 0; row < 11; row++) {
    const left = 6 + Math.round((row - 5) * lean);
    sheet.rect(left, row + 1, 8, 1, PAPER);
    const print = { 2: RED, 3: RED, 5: GOLD, 7: "#8d87a3", 9: "#8d87a3" }[row];
    if (print) sheet.rect(left + 1, row + 1, row === 9 ? 4 : 6, 1, print);
  }
  return canvas.draw(x, y, sheet.outline(INK));
}

export function note(canvas, x, y, colour) {
  const quavers = Canvas.fromGrid(["..#####", "..#####", "..#...#", "..#...#", "###.###", "###.###"], { "#": colour });
  return canvas.draw(x, y, quavers.cropped(-1, -1, 9, 8).outline(INK));
}

export function bunting(canvas, top, sag) {
  const height = (x) => top + Math.round(sag * Math.abs(Math.sin((x * Math.PI) / 160)));
  for (let x = 0; x < 320; x++) canvas.dot(x, height(x), INK);
  for (let flag = 0; flag < 27; flag++) {
    const x = flag * 12 + 1;
    const corners = [
      [x, height(x) + 1],
      [x + 9, height(x + 9) + 1],
      [x + 4.5, height(x + 4) + 11],
    ];
    canvas.polygon(corners, [RED, GOLD, "#5fd0c5", PAPER][flag % 4]);
  }
  return canvas;
}

export function planks(light, dark, seam) {
  return (x, y) => {
    const row = Math.floor(y / 8);
    if (y % 8 === 7 || (x + row * 23) % 56 === 0) return seam;
    return (Math.floor((x + row * 23) / 56) + row) % 3 ? light : dark;
  };
}

/** The hall from the back row, with nobody in it. */
export function hall() {
  const canvas = screen(gradient(["#1d1630", "#3a2a5c"], 0, 130));
  canvas.rect(0, 140, 320, 60, planks("#5a3d55", "#543850", "#432d47"));
  canvas.rect(0, 112, 320, 16, planks("#b9804a", "#ad7442", "#8a5730"));
  canvas.rect(0, 128, 320, 12, "#63391f").rect(0, 128, 320, 1, "#d9a066");
  const beam = [
    [150, 0],
    [170, 0],
    [200, 120],
    [120, 120],
  ];
  canvas.polygon(beam, tint("#fff3b0", 0.16)).ellipse(160, 120, 40, 6, tint("#fff3b0", 0.4));
  const velvet = (x) => ["#9c2440", "#c22f48", "#e23d4b", "#c22f48", "#9c2440", "#731c3a"][Math.floor(x / 2) % 6];
  for (let y = 0; y < 122; y++) {
    const width = Math.round(y < 80 ? 54 - (y * y) / 230 : 26 + (y - 80) / 5);
    canvas.rect(0, y, width, 1, velvet).rect(320 - width, y, width, 1, velvet);
  }
  canvas.rect(0, 78, 28, 3, GOLD).rect(292, 78, 28, 3, GOLD);
  canvas.rect(0, 0, 320, 10, velvet).rect(0, 10, 320, 2, GOLD);
  canvas.rect(78, 30, 164, 18, PAPER).frame(78, 30, 164, 18, INK);
  write(canvas, 160, 34, "Kazoo Philharmonic", "#2748a8", 2);
  for (let x = 12; x < 320; x += 24) canvas.rect(x, 131, 7, 3, GOLD).rect(x + 2, 131, 3, 1, PAPER);
  return bunting(canvas, 12, 5);
}
