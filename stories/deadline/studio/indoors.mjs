import { seeded, tint, write } from "../../tools/index.mjs";
import { darker, GOLD, INK, lighter, part, patch, stroke, WHITE, within } from "./cel.mjs";
import {
  arch,
  block,
  boards,
  books,
  chequers,
  clock,
  cloud,
  fern,
  foliage,
  glow,
  masonry,
  pot,
  sign,
  stage,
  vignette,
  wash,
} from "./scenery.mjs";

const OAK = "#8c5838";
const SUNLIGHT = tint("#ffe8a0", 0.2);

function room(wall, floor, skirting) {
  const canvas = stage(wall).rect(0, 150, 320, 50, floor).rect(0, 150, 320, 3, tint(INK, 0.25));
  return block(canvas, 0, 144, 320, 6, skirting);
}

function table(canvas, x, y, width, height) {
  canvas.rect(x + 2, y + height - 3, width - 2, 5, tint(INK, 0.25));
  for (const leg of [x + 3, x + width - 8]) block(canvas, leg, y, 5, height, darker(OAK));
  block(block(canvas, x + 2, y + 3, width - 4, 5, darker(OAK, 0.15)), x, y, width, 4, lighter(OAK, 0.15));
}

/** Sets a view, drawn on a whole stage, into a window frame. */
function glaze(canvas, view, x, y, width, height) {
  block(canvas, x - 4, y - 4, width + 8, height + 8, "#f0e4cc").frame(x - 1, y - 1, width + 2, height + 2, "#9c8c84");
  block(canvas.draw(x, y, view.cropped(x, y, width, height)), x - 8, y + height + 2, width + 16, 4, WHITE);
}

function dorm() {
  const canvas = room(
    (x, y) => (x % 16 < 8 ? "#6c7ca4" : x % 16 === 12 && y % 8 === 0 ? "#98a4c4" : "#7484ac"),
    boards("#a06c48"),
    "#e0d4bc",
  );
  const view = stage(wash(["#88a8e4", "#f8b8a0", "#ffe8a0"], 18, 84)).circle(178, 78, 9, "#fff8d8");
  patch(
    view.rect(110, 84, 100, 20, "#9878a0").rect(136, 60, 11, 30, "#9878a0"),
    [135, 60, 141.5, 44, 148, 60],
    "#9878a0",
  ).circle(141, 66, 2, WHITE);
  glaze(canvas, view, 122, 20, 76, 76);
  canvas.rect(122, 20, 76, 22, tint(WHITE, 0.3)).rect(159, 20, 2, 22, "#f0e4cc");
  block(canvas, 122, 42, 76, 3, "#f0e4cc");
  const folds = (x) => ["#d0584c", "#e87458", "#d0584c", "#a8404c"][(x >> 1) % 4];
  part(canvas, (layer) =>
    patch(
      patch(layer, [106, 14, 126, 14, 122, 60, 112, 104, 102, 100], folds),
      [194, 14, 214, 14, 220, 58, 234, 88, 218, 94, 200, 62],
      folds,
    ),
  );
  block(canvas, 100, 12, 120, 3, OAK);
  const feather = [
    "........###",
    "......###s#",
    "....###s##.",
    "...##s##.#.",
    "..#s###....",
    ".#s#.#.....",
    ".s.........",
    "s..........",
  ];
  canvas.grid(170, 89, feather, { "#": WHITE, s: "#c0b8d0" });
  table(canvas, 112, 124, 96, 36);
  block(block(canvas, 116, 119, 34, 5, "#c8bca4"), 119, 96, 28, 23, "#dcd0b8").rect(121, 99, 24, 16, "#183028");
  write(canvas, 133, 102, "BEGIN", "#78f090").rect(123, 109, 3, 4, "#78f090");
  part(canvas, (layer) => layer.circle(191, 113, 2, GOLD).circle(199, 113, 2, GOLD).circle(195, 118, 5, "#d23c48"), {
    shadow: 1,
  });
  canvas.circle(195, 118, 3, WHITE).line(195, 118, 195, 116, INK).line(195, 118, 197, 119, INK);
  block(canvas, 0, 126, 6, 42, OAK).rect(4, 166, 84, 4, tint(INK, 0.25));
  part(canvas, (layer) => layer.ellipse(18, 137, 12, 5, WHITE));
  part(canvas, (layer) =>
    layer
      .rect(4, 141, 82, 20, (x, y) => (((x >> 3) + (y >> 3)) % 2 ? "#48948c" : "#e0c890"))
      .rect(4, 141, 24, 20, WHITE),
  );
  block(canvas, 84, 138, 5, 30, OAK);
  sign(canvas, 46, 30, ["NUMBER 9", "", "", "", "", "I BELIEVE"], "#283454", "#f0e4cc");
  block(canvas, 30, 44, 32, 17, "#d23c48").circle(36, 61, 2, "#9c8c84").circle(56, 61, 2, "#9c8c84");
  for (let x = 32; x < 60; x += 6) canvas.rect(x, 46, 4, 4, "#ffe8a0").rect(x, 53, 4, 4, "#ffe8a0");
  books(block(canvas, 250, 40, 62, 3, OAK), 253, 300, 40, 16);
  sign(canvas, 290, 56, ["SHUT THE", "WINDOW!"], "#fff08a", "#a82c48");
  block(canvas, 276, 112, 44, 50, OAK);
  for (const y of [116, 131, 146])
    block(canvas, y === 131 ? 272 : 279, y, 42, 12, lighter(OAK, 0.12)).rect(296, y + 5, 5, 2, GOLD);
  fern(canvas, 300, 102, 15, "#58a450");
  pot(canvas, 300, 112, 6);
  patch(canvas, [124, 162, 198, 162, 226, 200, 104, 200], SUNLIGHT);
  const random = seeded(12);
  for (let sheet = 0; sheet < 13; sheet++) {
    const [x, y, skew] = [sheet * 24 + random.between(0, 9), random.between(170, 192), random.between(-5, 5)];
    patch(canvas, [x, y, x + 12, y - 1, x + 13 + skew, y + 6, x + skew, y + 7], "#f0e8d8").line(
      x + 3,
      y + 2,
      x + 9,
      y + 2,
      "#b0a8b8",
    );
  }
  return vignette(canvas);
}

function library() {
  const canvas = room(masonry("#84707c", 14, 7), boards("#7c5038"), darker(OAK));
  arch(canvas, 160, 6, 37, 116, "#b8a498");
  arch(canvas, 160, 10, 33, 112, (x, y) =>
    (x + y) % 10 === 0 || (x - y + 200) % 10 === 0 ? "#7c88a8" : wash(["#a8d0f0", "#fff4c8"], 30, 110)(x, y),
  );
  canvas.circle(160, 32, 16, "#b8a498").rect(159, 46, 3, 66, "#b8a498").rect(127, 76, 67, 2, "#b8a498");
  canvas.circle(
    160,
    32,
    14,
    (x, y) =>
      ["#e05860", "#58a0e0", "#68c078", "#a870d0"][Math.floor((Math.atan2(y - 32, x - 160) / Math.PI + 1) * 4) % 4],
  );
  block(canvas.circle(160, 32, 5, "#b8a498").circle(160, 32, 4, GOLD), 120, 113, 81, 4, "#c8b4a4");
  for (const left of [0, 56, 208, 264]) {
    canvas.rect(left, 0, 56, 152, "#30203a");
    for (let y = 22; y < 150; y += 21) {
      books(canvas, left + 3, left + 53, y, 16);
      block(canvas, left, y, 56, 3, OAK);
    }
    block(block(canvas, left, 0, 4, 153, OAK), left + 53, 0, 4, 153, OAK).rect(left, 0, 57, 153, tint("#30203a", 0.3));
  }
  for (let y = 14; y < 160; y += 13) block(canvas, Math.round(14 + y / 14), y, 18, 2, "#c08c54");
  for (const x of [14, 32]) part(canvas, (layer) => stroke(layer, [x, 0, x + 11, 162], 1, "#c08c54"), { shadow: 1 });
  patch(canvas, [96, 168, 224, 168, 256, 200, 64, 200], "#c89448");
  patch(canvas, [99, 170, 221, 170, 251, 200, 69, 200], (x, y) =>
    (x + y * 3) % 18 < 2 || (x - y * 3 + 900) % 18 < 2 ? "#a8484c" : "#802c40",
  );
  table(canvas, 122, 134, 76, 28);
  for (const [level, colour] of ["#3c6a8c", "#a03c44", "#c89448"].entries())
    block(canvas, 172 + (level % 2) * 2, 130 - level * 4, 18, 4, colour);
  glow(canvas, 142, 126, 22, "#ffe8a0", 0.4);
  block(canvas.rect(141, 121, 2, 12, GOLD), 137, 132, 10, 2, GOLD);
  part(canvas, (layer) => layer.ellipse(142, 121, 9, 5, "#38a868").rect(130, 122, 24, 6, null), { shadow: 1 });
  sign(canvas, 284, 28, ["SILENCE"], "#f0e4cc");
  sign(canvas, 284, 42, ["(QUIETER)"], "#f0e4cc");
  return vignette(patch(canvas, [127, 112, 194, 112, 226, 200, 112, 200], tint("#ffe8a0", 0.1)));
}

function portrait(canvas, x, y, skin) {
  block(canvas, x - 12, y, 25, 30, "#d8a840").rect(x - 9, y + 3, 19, 24, "#344044");
  patch(canvas, [x - 8, y + 27, x - 5, y + 19, x + 6, y + 19, x + 9, y + 27], "#8c2c3c").ellipse(x, y + 14, 4, 5, skin);
  canvas
    .rect(x - 6, y + 8, 13, 2, INK)
    .dot(x - 2, y + 13, INK)
    .dot(x + 2, y + 13, INK)
    .rect(x - 1, y + 17, 3, 1, darker(skin, 0.5));
}

function dining() {
  const canvas = room(masonry("#c8a884", 14, 7), chequers("#54485c", "#b8a898"), darker(OAK));
  canvas.rect(0, 92, 320, 52, OAK);
  for (let x = 3; x < 320; x += 20)
    for (const y of [98, 121])
      canvas
        .rect(x, y, 15, 19, darker(OAK, 0.12))
        .frame(x, y, 15, 19, darker(OAK, 0.3))
        .rect(x, y + 18, 15, 1, lighter(OAK));
  block(canvas, 0, 90, 320, 4, lighter(OAK, 0.15));
  for (const x of [26, 294]) {
    arch(arch(canvas, x, 24, 15, 84, "#e0c8a4"), x, 27, 12, 82, wash(["#242458", "#5c58a0"], 27, 82)).rect(
      x,
      27,
      1,
      55,
      "#e0c8a4",
    );
    canvas
      .rect(x - 12, 54, 25, 1, "#e0c8a4")
      .dot(x - 5, 40, WHITE)
      .dot(x + 7, 47, WHITE)
      .dot(x + 4, 62, WHITE);
  }
  portrait(canvas, 80, 32, "#e8bc98");
  portrait(canvas, 240, 32, "#a06c48");
  const beams = stage(null).rect(0, 0, 320, 9, darker(OAK));
  for (const x of [53, 107, 213, 267])
    stroke(beams.rect(x - 2, 0, 5, 34, darker(OAK)), [x - 20, 6, x, 24, x + 20, 6], 1.5, darker(OAK));
  part(canvas, (layer) => layer.draw(0, 0, beams), { shadow: 1 });
  for (const [x, colour] of [
    [122, "#a82c48"],
    [198, "#34508c"],
  ]) {
    part(canvas, (layer) => patch(layer, [x - 9, 26, x + 10, 26, x + 10, 74, x + 0.5, 66, x - 9, 74], colour), {
      shadow: 2,
    });
    block(canvas, x - 11, 24, 23, 2, GOLD).grid(
      x - 3,
      36,
      ["#..#..#", "#..#..#", "#..#..#", "#######", ".#####.", ...Array(11).fill("...#...")],
      { "#": GOLD },
    );
  }
  block(canvas, 136, 52, 49, 36, OAK).rect(138, 54, 45, 32, "#2c3c3c");
  for (const [row, line] of ["TONIGHT", "SOUP", "OR", "ELSE"].entries())
    write(canvas, 160, 56 + row * 7 + Math.min(row, 1), line, row ? WHITE : GOLD);
  glow(canvas, 160, 26, 44, "#ffe090", 0.4);
  canvas.line(160, 0, 160, 18, INK).line(160, 18, 142, 35, INK).line(160, 18, 178, 35, INK).rect(139, 35, 43, 2, INK);
  for (let x = 140; x <= 180; x += 10) canvas.rect(x, 29, 2, 6, WHITE).rect(x, 25, 2, 3, "#ffb030").dot(x, 24, WHITE);
  for (const left of [-20, 112, 244]) {
    table(canvas, left, 132, 96, 28);
    block(canvas, left + 4, 150, 88, 3, OAK);
    block(canvas, left, 132, 96, 11, "#e8dcc8").rect(left, 139, 96, 1, "#a82c48");
    for (const x of [left + 14, left + 82])
      canvas.rect(x - 6, 130, 13, 2, "#c8ccdc").rect(x - 10, 126, 3, 6, "#a8d0e0");
    glow(canvas, left + 30, 116, 12, "#ffe090", 0.4);
    canvas
      .rect(left + 28, 129, 6, 3, GOLD)
      .rect(left + 30, 119, 2, 10, WHITE)
      .rect(left + 30, 115, 2, 3, "#ffb030");
    part(
      canvas,
      (layer) =>
        layer
          .ellipse(left + 52, 125, 10, 6, "#c8ccdc")
          .circle(left + 52, 118, 1, "#c8ccdc")
          .rect(left + 40, 124, 25, 1, "#8c90a8"),
      { shadow: 2 },
    );
  }
  return vignette(canvas);
}

function street(hasBus) {
  const view = stage(wash(hasBus ? ["#68a8ec", "#d4ecf8"] : ["#6c748c", "#a8b0c0"], 16, 90));
  cloud(view, 130, 32, 9, hasBus ? WHITE : "#8890a4", hasBus ? "#cfe0f6" : "#606880");
  for (let x = 96; x < 230; x += 22) foliage(view, x, 84, 14, 9, hasBus ? "#58a450" : "#587468");
  view.rect(0, 92, 320, 6, "#a8a4a8").rect(0, 98, 320, 20, "#585868").rect(184, 56, 2, 40, "#404050");
  write(view.circle(185, 50, 7, "#c83c48").circle(185, 50, 5, WHITE), 185, 48, "9", INK);
  block(view, 136, 85, 30, 3, OAK).rect(139, 88, 2, 7, INK).rect(161, 88, 2, 7, INK);
  const random = seeded(2);
  for (let drop = 0; drop < (hasBus ? 0 : 420); drop++) {
    const [x, y] = [random.between(0, 320), random.between(0, 200)];
    view.line(x, y, x - 1, y + 4, tint(WHITE, 0.35));
  }
  if (!hasBus) return view;
  part(view, (layer) =>
    layer.rect(92, 32, 122, 68, "#e03c40").rect(92, 29, 118, 3, "#e03c40").rect(92, 64, 122, 2, "#ffe8a0"),
  );
  for (let x = 98; x < 210; x += 19)
    for (const y of [35, 69]) view.rect(x, y, 16, 13, (atX, atY) => ((atX + atY) % 19 < 4 ? WHITE : "#a8d8f0"));
  write(view.rect(112, 51, 96, 11, INK), 160, 54, "9  ANYWHERE BUT HERE", GOLD).rect(211, 88, 3, 5, "#fff8c8");
  for (const x of [122, 192]) view.circle(x, 99, 9, INK).circle(x, 99, 4, "#c8ccdc");
  return view;
}

function office(hasBus) {
  const canvas = room(masonry("#a8b49c", 24, 12), chequers("#7c7478", "#8c8484"), "#586058");
  glaze(canvas, street(hasBus), 104, 18, 112, 90);
  for (let y = 15; y < 25; y += 2) block(canvas, 102, y, 116, 2, "#e8e0d0");
  block(canvas, 14, 22, 70, 44, OAK).rect(16, 24, 66, 40, "#c09860");
  sign(canvas, 47, 27, ["NO EXTENSIONS"]);
  sign(canvas, 41, 42, ["NOT EVEN", "FOR GEESE"], "#fff08a");
  canvas.rect(68, 44, 11, 15, "#f0b0c0").dot(73, 45, INK);
  clock(canvas, 244, 34, 11);
  block(canvas, 306, 128, 14, 30, "#9c5c38").rect(306, 135, 14, 2, GOLD).frame(309, 124, 8, 5, INK);
  block(canvas, 272, 84, 36, 76, "#78848c");
  for (const y of [88, 111, 134])
    block(canvas, 275, y, 30, 21, "#8c98a0")
      .rect(285, y + 5, 10, 4, WHITE)
      .rect(285, y + 12, 10, 2, "#484c5c");
  fern(canvas, 290, 74, 16, hasBus ? "#58b450" : "#a08c50");
  pot(canvas, 290, 84, 6);
  table(canvas, 112, 134, 96, 30);
  const random = seeded(6);
  for (const [x, floor, height] of [
    [4, 166, 70],
    [24, 170, 44],
    [116, 134, 18],
    [186, 134, 12],
  ]) {
    for (let y = 0; y < height; y += 2)
      canvas.rect(x + random.between(0, 2), floor - y - 2, 17, 2, (_x, atY) => (atY % 2 ? "#b8b4bc" : WHITE));
  }
  block(canvas, 148, 118, 26, 16, "#34508c");
  for (let star = hasBus ? 1 : 0; star < 6; star++)
    canvas.grid(151 + (star % 3) * 7, 120 + Math.floor(star / 3) * 7, ["..#..", "#####", ".###.", ".#.#."], {
      "#": GOLD,
    });
  if (hasBus) patch(canvas, [104, 114, 216, 114, 270, 200, 50, 200], within(SUNLIGHT));
  return vignette(canvas);
}

export const INDOORS = { dorm: dorm(), library: library(), dining: dining(), office: office(false), bus: office(true) };
