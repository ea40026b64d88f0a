import { Canvas, dither, lettering, mix, seeded, tint, write } from "../../tools/index.mjs";
import { darker, GOLD, INK, lighter, part, patch, stroke, WHITE, within } from "./cel.mjs";
import {
  arch,
  block,
  boards,
  chequers,
  clock,
  cloud,
  fern,
  foliage,
  glow,
  masonry,
  onFloor,
  pot,
  sign,
  stage,
  vignette,
  wash,
} from "./scenery.mjs";

const STONE = "#dcb888";

/** The college and its clock tower, on a clear canvas. `pane` gives each window's colour. */
function college(pane) {
  const canvas = stage(null);
  for (const x of [22, 84, 226, 288]) block(block(canvas, x, 52, 10, 18, "#b4704c"), x - 1, 50, 12, 3, STONE);
  canvas.rect(0, 62, 320, 16, masonry("#68688c", 6, 3)).rect(0, 78, 320, 62, masonry(STONE, 10, 5));
  for (let x = 0; x < 320; x += 10) block(canvas, x, 73, 6, 6, STONE);
  block(block(canvas, 0, 79, 320, 3, lighter(STONE)), 0, 108, 320, 3, lighter(STONE));
  for (const x of [14, 40, 66, 92, 118, 202, 228, 254, 280, 306]) {
    for (const y of [86, 115]) {
      arch(arch(canvas, x, y - 1, 6, y + 18, darker(STONE, 0.3)), x, y, 5, y + 17, pane(x, y));
      block(canvas.rect(x, y, 1, 17, STONE).rect(x - 5, y + 8, 11, 1, STONE), x - 7, y + 17, 15, 2, lighter(STONE));
    }
  }
  canvas.rect(184, 62, 8, 78, tint("#33205a", 0.25)).rect(137, 34, 47, 106, masonry(lighter(STONE, 0.2), 10, 5));
  patch(canvas, [138, 34, 160.5, 4, 183, 34], (x, y) => (x > 160 ? "#3c8078" : (x + y) % 5 ? "#62b09c" : "#7cc8ac"));
  canvas.rect(160, 0, 1, 6, GOLD);
  for (const x of [135, 181])
    patch(block(canvas, x, 28, 5, 112, STONE), [x - 1, 28, x + 2.5, 17, x + 6, 28], lighter(STONE));
  for (const y of [34, 68, 96]) block(canvas, 134, y, 53, 3, lighter(STONE, 0.4));
  clock(canvas, 160, 52, 11);
  for (const x of [152, 168]) arch(arch(canvas, x, 74, 4, 93, darker(STONE, 0.3)), x, 75, 3, 92, pane(x, 0));
  arch(arch(canvas, 160, 103, 15, 140, darker(STONE, 0.2)), 160, 106, 12, 140, (x) =>
    x === 160 ? INK : x % 4 ? "#6c4434" : "#54342e",
  );
  for (const [x, y, width, height] of [
    [4, 118, 12, 22],
    [106, 128, 7, 12],
    [300, 100, 14, 9],
    [315, 120, 10, 20],
  ])
    foliage(canvas, x, y, width, height, "#4c9048");
  return canvas;
}

function lawn(canvas) {
  canvas.rect(0, 140, 320, 60, (x, y) => (Math.floor(onFloor(x, y, 110)[0] * 1.3) % 2 ? "#62ac4c" : "#74bc54"));
  const random = seeded(3);
  for (let tuft = 0; tuft < 150; tuft++)
    canvas.grid(random.between(0, 320), random.between(148, 200), ["#.#", ".#."], { "#": "#549c48" });
  const gravel = () => random.pick(["#dcc8a0", "#dcc8a0", "#d0b890", "#e8d8b0"]);
  patch(canvas.rect(0, 140, 320, 6, gravel), [148, 140, 173, 140, 196, 200, 125, 200], gravel);
  for (const x of [28, 52, 78, 122, 200, 240, 266, 292]) {
    foliage(canvas, x, 138, 10, 3, "#3c8448");
    for (let bloom = 0; bloom < 6; bloom++)
      canvas.rect(x + random.between(-9, 8), random.between(134, 139), 2, 1, random.pick(["#f0587a", GOLD, WHITE]));
  }
}

function quad() {
  const canvas = stage(wash(["#4c8ce0", "#88c4f4", "#d4ecf8"], 0, 80));
  cloud(canvas, 52, 28, 14);
  cloud(canvas, 250, 22, 10);
  cloud(canvas, 304, 48, 9);
  canvas.draw(
    0,
    0,
    college(() => (x, y) => ((x + y) % 13 < 3 ? "#a8d0ec" : "#4c6494")),
  );
  lawn(canvas);
  block(canvas, 23, 165, 3, 16, "#6c4434");
  sign(canvas, 24, 150, ["KEEP OFF", "THE GRASS"], "#2c4c3c", WHITE);
  return vignette(canvas);
}

function title() {
  const canvas = stage(wash(["#120e2c", "#2c2460", "#6c4484"], 0, 130));
  const random = seeded(8);
  for (let star = 0; star < 90; star++)
    canvas.dot(random.between(0, 319), random.between(0, 90), random.pick([WHITE, "#8c84c0", "#8c84c0"]));
  glow(canvas, 254, 38, 46, "#c8c0f0", 0.3);
  canvas
    .circle(254, 38, 25, "#fbf0c8")
    .circle(244, 24, 4, "#e8dcb4")
    .circle(267, 52, 5, "#e8dcb4")
    .circle(240, 49, 2, "#e8dcb4");
  stroke(canvas.ellipse(256, 41, 9, 3, INK), [248, 40, 238, 37], 1, INK)
    .ellipse(237, 36, 2, 2, INK)
    .line(232, 37, 236, 37, INK);
  patch(
    patch(canvas, [251, 40, 255, 27, 268, 20, 263, 31, 261, 41], INK),
    [252, 42, 260, 53, 266, 55, 261, 42, 271, 42, 262, 39],
    INK,
  );
  for (const [x, y] of [
    [284, 42],
    [296, 52],
    [309, 47],
  ]) {
    patch(canvas, [x, y, x + 7, y - 2, x + 10, y + 7, x + 3, y + 9], "#e0dcf4");
    for (const down of [2, 5]) canvas.line(x + 2 + down / 3, y + down, x + 5 + down / 3, y + down - 1, "#8c84c0");
  }
  const lit = "#ffd060";
  const buildings = college((x, y) => ((x * 3 + y) % 5 < 2 ? lit : "#20204c"));
  buildings.fill(within((_x, _y, under) => (under === lit ? lit : mix(under, "#1c1848", 0.68))));
  canvas.draw(0, 14, buildings).rect(0, 154, 320, 46, wash(["#1e2c4c", "#120e2c"], 154, 190));
  glow(canvas, 160, 66, 26, lit, 0.35);
  clock(canvas, 160, 66, 11, "#fff0b0");
  const letters = lettering("DEADLINE", WHITE).scaled(7);
  const logo = letters.cropped(-3, -3, letters.width + 9, letters.height + 10);
  const depth = new Canvas(logo.width, logo.height, (x, y) =>
    [1, 2, 3].some((step) => logo.get(x - step, y - step)) ? "#a02c44" : null,
  );
  depth
    .draw(0, 0, logo.fill(within(wash(["#fff8c8", GOLD, "#f07c2c"], 3, 38))))
    .outline(INK)
    .outline(INK);
  canvas.draw(162 - depth.width / 2, 134, depth);
  return write(canvas, 160, 184, "TEN DAYS. FIVE THIEVES. ONE GOLD STAR.", "#e0dcf4");
}

function boathouse() {
  const canvas = stage(wash(["#4c3c88", "#c86488", "#f8a060", "#ffe08c"], 0, 104));
  glow(canvas, 176, 86, 50, "#fff4c0", 0.5);
  canvas.circle(176, 86, 13, "#fff8d8");
  for (const [x, y, size] of [
    [130, 30, 10],
    [236, 50, 8],
    [196, 16, 7],
  ])
    cloud(canvas, x, y, size, "#a85c90", "#f8a880");
  for (let x = 90; x < 330; x += 17) foliage(canvas, x, 103, 11, Math.abs(x - 176) < 30 ? 2 : 5 + (x % 7), "#6c4c7c");
  patch(canvas.rect(214, 80, 7, 24, "#5a3e72"), [213, 80, 217.5, 64, 222, 80], "#5a3e72");
  canvas
    .rect(0, 106, 320, 60, wash(["#f0a878", "#a86090", "#484888"], 106, 160))
    .rect(0, 106, 320, 4, dither("#6c4c7c", undefined));
  const random = seeded(5);
  for (let ripple = 0; ripple < 170; ripple++) {
    const [x, y] = [random.between(0, 320), random.between(110, 158)];
    canvas.rect(x, y, random.between(3, 11), 1, tint(ripple % 2 ? "#ffe0b0" : "#38306c", 0.3));
  }
  for (let y = 108; y < 154; y += 2) canvas.rect(168 + random.between(-7, 7), y, random.between(6, 18), 1, "#ffecb0");
  patch(canvas, [124, 125, 200, 125, 190, 128, 134, 128], "#38284c");
  for (let x = 140; x < 190; x += 12)
    stroke(canvas, [x, 124, x + 2, 120], 1, "#38284c")
      .circle(x + 3, 116, 1, "#38284c")
      .line(x, 123, x - 8, 132, "#38284c");
  const planks = (_x, y) => (y % 5 ? (y % 5 === 1 ? "#5c8c94" : "#48727f") : "#345064");
  patch(canvas, [-10, 62, 46, 24, 104, 62, 104, 156, -10, 156], planks);
  part(canvas, (layer) => stroke(layer, [-16, 66, 46, 23, 109, 65], 2.5, "#f0dcc0"), { shadow: 1 });
  arch(arch(canvas, 46, 78, 37, 156, "#f0dcc0"), 46, 81, 34, 156, "#282040");
  for (const [y, colour] of [
    [106, "#a87844"],
    [122, "#8c3c48"],
    [138, "#a89884"],
  ])
    patch(canvas.rect(12, y + 5, 69, 1, "#443454"), [12, y, 78, y, 66, y + 5, 12, y + 5], colour);
  for (const side of [-1, 1])
    stroke(
      canvas.line(46 - side * 12, 57, 46 + side * 8, 43, "#e0b878"),
      [46 + side * 8, 43, 46 + side * 12, 40],
      1.5,
      "#b078e0",
    );
  sign(canvas, 46, 62, ["BOAT CLUB"], "#f0dcc0");
  canvas.rect(0, 156, 320, 44, boards("#a8744c"));
  block(canvas, 0, 154, 320, 3, "#c8905c");
  for (const x of [122, 206, 298])
    block(canvas, x, 138, 7, 20, "#7c5440").rect(x, 143, 7, 3, dither("#e0c898", "#a88c60"));
  part(
    canvas,
    (layer) =>
      layer.circle(301, 148, 10, (x, y) => (x > 301 === y > 148 ? "#e04848" : WHITE)).circle(301, 148, 5, null),
    { shadow: 1 },
  );
  for (let strand = 0; strand < 70; strand++) {
    const [x, length] = [random.between(262, 320), random.between(10, 40)];
    for (let y = 0; y < length + (x - 262); y += 3)
      canvas.rect(x + (y % 2) - Math.floor(y / 30), y, 1, 3, strand % 3 ? "#3c4858" : "#6c7850");
  }
  return vignette(canvas);
}

function greenhouse() {
  const canvas = stage(wash(["#9cd8e0", "#e4f8dc"], 0, 120));
  cloud(canvas, 110, 40, 14, "#ffffff", "#dcf0f0");
  for (let x = 0; x < 330; x += 30) foliage(canvas, x, 116, 22, 18 + (x % 13), "#a0d0a8");
  const iron = "#f8fcf0";
  const ribs = stage(null);
  for (const radius of [190, 150, 110, 70, 32]) ribs.circle(160, 96, radius, iron).circle(160, 96, radius - 2, null);
  for (let spoke = 1; spoke < 10; spoke++) {
    const [across, up] = [Math.cos((spoke * Math.PI) / 10), Math.sin((spoke * Math.PI) / 10)];
    ribs.line(160 + across * 32, 96 - up * 32, 160 + across * 220, 96 - up * 220, iron);
  }
  ribs.rect(0, 96, 320, 104, null).rect(0, 95, 320, 3, iron);
  for (const offset of [31, 50, 69, 89, 109, 129, 149])
    ribs.rect(160 - offset, 96, 2, 40, iron).rect(159 + offset, 96, 2, 40, iron);
  canvas
    .draw(
      1,
      1,
      stage((x, y) => ribs.get(x, y) && "#6ca49c"),
    )
    .draw(0, 0, ribs);
  canvas.rect(0, 130, 320, 18, masonry("#b86c50", 9, 4)).rect(0, 148, 320, 52, chequers("#c88c64", "#dcb488"));
  for (const [x, top, lean] of [
    [22, 50, 8],
    [296, 42, -10],
  ]) {
    part(canvas, (layer) =>
      stroke(layer, [x - lean, 150, x - lean / 3, 100, x, top], 3, (_x, y) => (y % 5 ? "#a07c4c" : "#6c5038")),
    );
    fern(canvas, x, top, 52, "#34905c");
  }
  for (const x of [48, 86, 234, 272]) foliage(canvas, x, 132, 22, 15, x % 4 ? "#3c9458" : "#2c7860");
  for (const x of [116, 200]) block(canvas, x, 136, 4, 22, "#8c6444");
  block(canvas, 110, 133, 100, 4, "#b08858");
  for (const [index, colour] of ["#f0587a", GOLD, "#b078e0", "#ff8a3c", WHITE].entries()) {
    const x = 122 + index * 19;
    foliage(canvas, x, 120, 4, 3, "#4cac54");
    for (const [across, y] of [
      [-4, 113],
      [1, 108 + (index % 2) * 3],
      [5, 115],
    ]) {
      canvas
        .line(x, 122, x + across, y, "#2c7850")
        .circle(x + across, y, 2, colour)
        .dot(x + across, y, "#8c4428");
    }
    pot(canvas, x, 133, 5);
  }
  for (const x of [106, 214]) {
    canvas
      .line(x, 0, x, 24, "#4c5c58")
      .line(x, 24, x - 8, 40, "#4c5c58")
      .line(x, 24, x + 8, 40, "#4c5c58")
      .ellipse(x, 43, 9, 6, "#8c6444");
    foliage(canvas, x, 38, 11, 3, "#4cac54");
    for (const across of [-11, -6, 7, 11])
      for (let y = 40; y < 58 + (across % 4) * 3; y += 3)
        canvas.rect(x + across + (y % 2), y, 2, 2, y % 4 ? "#3c9458" : "#f0587a");
  }
  for (const x of [14, 306]) {
    fern(canvas, x, 172, 34, "#58b450");
    pot(canvas, x, 192, 12);
  }
  part(
    canvas,
    (layer) =>
      stroke(
        layer.frame(141, 144, 8, 9, "#6c9cb4").rect(146, 143, 13, 14, "#6c9cb4"),
        [158, 153, 168, 144],
        1,
        "#6c9cb4",
      ),
    { shadow: 2 },
  );
  sign(canvas, 188, 138, ["THEY", "BITE"]);
  return vignette(canvas);
}

export const OUTDOORS = { title: title(), quad: quad(), boathouse: boathouse(), greenhouse: greenhouse() };
