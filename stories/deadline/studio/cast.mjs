import { Canvas } from "../../tools/index.mjs";
import { FACES, person } from "./body.mjs";
import { darker, GOLD, grounded, INK, part, patch, stroke, WHITE, within } from "./cel.mjs";
import { PIECES, semicolon } from "./pieces.mjs";

const THIN = { shadow: 1 };

/** The top of a head of hair, with the face cut out below `hairline`. */
function cap(layer, colour, hairline) {
  return patch(layer.ellipse(47, 37, 15, 13, colour), [...hairline, 66, 54, 30, 54, 30, 42], null);
}

function spectacles(canvas, colour) {
  const rims = new Canvas(canvas.width, canvas.height);
  for (const x of [43, 55]) rims.circle(x, 42, 5, colour).circle(x, 42, 4, null);
  canvas.draw(0, 0, rims).line(34, 40, 38, 41, colour);
}

const juno = {
  skin: "#b0714a",
  brow: INK,
  girth: 12,
  top: "#d23c48",
  sleeve: "#d23c48",
  legs: "#3a3f66",
  shoes: WHITE,
  behind: (canvas) => part(canvas, (layer) => layer.circle(33, 25, 8, "#43293a").circle(62, 24, 8, "#43293a")),
  clothes(layer) {
    patch(layer, [42, 58, 56, 58, 49, 79], WHITE).line(41, 60, 48, 80, "#8e2440").line(56, 60, 49, 80, "#8e2440");
    layer.rect(48, 63, 2, 11, "#3a3f66").rect(49, 80, 1, 12, "#8e2440").dot(51, 82, GOLD).dot(51, 87, GOLD);
    layer.rect(39, 84, 5, 1, "#8e2440").circle(41, 71, 2, GOLD).rect(40, 74, 1, 3, GOLD).rect(42, 74, 1, 3, GOLD);
  },
  head(canvas) {
    part(canvas, (layer) => cap(layer, "#43293a", [36, 42, 39, 34, 50, 30, 59, 34, 63, 41]));
    canvas.line(35, 30, 39, 26, GOLD).line(36, 30, 40, 26, GOLD).line(56, 26, 60, 30, GOLD).circle(34, 49, 1, GOLD);
  },
};

const stripes = (_x, y) => (y % 6 < 3 ? "#f2c14a" : "#7a3e8e");

const milo = {
  skin: "#f6c9a0",
  brow: "#9a4420",
  girth: 11,
  top: "#2f9a94",
  sleeve: "#2f9a94",
  legs: "#8a6444",
  shoes: "#4a3038",
  clothes: (layer) =>
    layer.rect(
      30,
      88,
      36,
      4,
      within((x) => (x % 2 ? "#2f9a94" : "#226f78")),
    ),
  over(canvas) {
    part(
      canvas,
      (layer) => layer.rect(41, 60, 6, 40, stripes).rect(41, 100, 6, 3, (x) => (x % 2 ? "#f2c14a" : null)),
      THIN,
    );
    part(canvas, (layer) => layer.ellipse(48, 59, 11, 4, (x, y) => stripes(y, x)), THIN);
  },
  head(canvas) {
    part(canvas, (layer) => {
      cap(layer, "#d8702c", [36, 43, 38, 33, 43, 35, 46, 31, 51, 35, 54, 31, 59, 35, 63, 38]);
      patch(layer, [33, 32, 31, 23, 39, 26, 41, 18, 47, 24, 54, 17, 55, 25, 65, 23, 61, 33], "#d8702c");
    });
    spectacles(canvas, "#4a3038");
    part(canvas, (layer) => stroke(layer, [27, 44, 35, 37], 0.6, GOLD).dot(26, 45, INK), THIN);
  },
};

const bex = {
  skin: "#96603e",
  brow: INK,
  girth: 15,
  top: "#f4e6c4",
  sleeve: "#f4e6c4",
  cuff: 0.3,
  legs: "#3f6fc0",
  shoes: "#c08a3c",
  boots: 3,
  behind(canvas) {
    for (const x of [33, 36, 61])
      part(
        canvas,
        (layer) => layer.rect(x - 1, 38, 4, 22, (_x, y) => (y > 57 ? GOLD : y % 3 ? "#3a2634" : "#5a3c48")),
        THIN,
      );
  },
  clothes(layer) {
    layer.rect(40, 70, 18, 12, "#3f6fc0").rect(30, 81, 38, 12, within("#3f6fc0")).frame(45, 73, 8, 6, "#2c4a94");
    for (const x of [40, 55]) layer.rect(x, 58, 3, 12, within("#3f6fc0")).rect(x, 70, 2, 2, GOLD);
  },
  head(canvas) {
    part(canvas, (layer) => layer.circle(46, 16, 4, WHITE));
    part(canvas, (layer) => layer.ellipse(47, 32, 14, 13, "#f07c2c").rect(30, 33, 36, 20, null));
    part(canvas, (layer) => stroke(layer, [35, 33, 48, 31, 61, 32], 2.6, (x) => (x % 3 ? "#ff9a40" : "#d8622c")), THIN);
  },
};

const chef = {
  skin: "#eeb08c",
  brow: INK,
  girth: 15,
  belly: 18,
  hem: 106,
  top: WHITE,
  sleeve: WHITE,
  cuff: 0.5,
  legs: (x, y) => (((x >> 1) + (y >> 1)) % 2 ? "#c8c8d8" : "#4a4a68"),
  shoes: "#3a3048",
  clothes(layer) {
    layer
      .rect(
        28,
        83,
        42,
        24,
        within((x) => (x % 5 ? "#3c5a9a" : "#c8d8f0")),
      )
      .rect(28, 82, 42, 2, within("#2a3c70"));
    for (const y of [68, 73, 78]) layer.rect(44, y, 2, 2, "#4a4a68").rect(53, y, 2, 2, "#4a4a68");
  },
  over: (canvas) =>
    part(
      canvas,
      (layer) => patch(layer, [39, 56, 58, 56, 55, 62, 50, 63, 53, 68, 46, 67, 47, 63, 42, 62], "#d23c48"),
      THIN,
    ),
  behind: (canvas) => part(canvas, (layer) => layer.ellipse(47, 43, 17, 11, "#3a2c3c").circle(31, 50, 5, "#3a2c3c")),
  head(canvas) {
    part(canvas, (layer) => cap(layer, "#3a2c3c", [36, 42, 40, 34, 58, 33, 63, 40]));
    part(canvas, (layer) =>
      layer.circle(36, 13, 7, WHITE).circle(47, 10, 8, WHITE).circle(58, 13, 7, WHITE).rect(36, 14, 23, 13, WHITE),
    );
    part(canvas, (layer) => layer.rect(35, 26, 26, 6, WHITE));
    for (const x of [41, 47, 53]) canvas.rect(x, 16, 1, 9, darker(WHITE));
  },
};

const coach = {
  skin: "#f0a088",
  brow: "#6a6070",
  girth: 17,
  belly: 15,
  top: "#7a44b0",
  sleeve: "#7a44b0",
  legs: "#7a44b0",
  shoes: WHITE,
  clothes(layer) {
    patch(layer, [28, 66, 49, 73, 70, 66, 70, 71, 49, 78, 28, 71], within("#48d0c0")).rect(49, 60, 1, 32, WHITE);
    layer.rect(28, 89, 42, 3, within("#48d0c0")).line(43, 59, 46, 79, GOLD).line(54, 59, 47, 79, GOLD);
  },
  over: (canvas) => part(canvas, (layer) => layer.circle(45, 82, 2, "#dde4f0").rect(45, 80, 6, 2, "#dde4f0"), THIN),
  head(canvas) {
    part(canvas, (layer) => layer.rect(34, 33, 4, 9, "#b8b4c0"), THIN);
    part(canvas, (layer) => stroke(layer, [42, 51, 45, 49, 54, 49, 57, 51], 1, "#d8d4dc"), THIN);
    part(canvas, (layer) =>
      layer.ellipse(47, 33, 14, 11, WHITE).rect(30, 34, 36, 20, null).circle(52, 28, 2, "#7a44b0"),
    );
    part(canvas, (layer) => stroke(layer, [46, 33, 60, 32, 68, 33], 1.2, "#7a44b0"), THIN);
  },
};

const botanist = {
  skin: "#d8a078",
  brow: WHITE,
  girth: 12,
  belly: 15,
  hem: 104,
  top: "#a8834a",
  sleeve: "#a8834a",
  legs: "#6a4a6a",
  shoes: "#3c8a4c",
  boots: 10,
  behind: (canvas) =>
    part(canvas, (layer) =>
      layer
        .circle(32, 41, 6, "#e4e0ec")
        .circle(63, 40, 5, "#e4e0ec")
        .circle(33, 50, 5, "#e4e0ec")
        .circle(61, 49, 4, "#e4e0ec"),
    ),
  clothes(layer) {
    patch(layer, [44, 58, 54, 58, 55, 104, 44, 104], (x, y) => ((x + 2 * y) % 7 ? "#e8789a" : WHITE));
    layer.line(43, 60, 43, 103, "#6e5034").line(54, 60, 55, 103, "#6e5034").frame(35, 89, 7, 8, "#6e5034");
    layer.line(38, 88, 37, 82, "#3c8a4c").line(39, 88, 41, 83, "#6cd048").circle(37, 82, 1, GOLD);
  },
  head(canvas) {
    spectacles(canvas, "#a82c48");
    part(canvas, (layer) => layer.ellipse(47, 30, 23, 4, (x, y) => ((x + y) % 3 ? "#f0d078" : "#d4a850")), THIN);
    part(canvas, (layer) =>
      layer.ellipse(47, 27, 12, 10, "#f0d078").rect(30, 29, 36, 12, null).rect(30, 25, 36, 4, within("#3c8a4c")),
    );
    part(canvas, (layer) => layer.circle(38, 24, 3, "#f0587a").circle(38, 24, 1, GOLD), THIN);
  },
};

const librarian = {
  skin: "#e8cdb0",
  brow: "#4a4258",
  girth: 10,
  hem: 94,
  top: "#8a3444",
  sleeve: "#dcdcec",
  legs: "#55506a",
  shoes: "#2e2838",
  clothes(layer) {
    layer.rect(
      30,
      58,
      40,
      36,
      within((x, y) => ((x + y) % 8 === 0 || (x - y + 80) % 8 === 0 ? "#c07a54" : "#8a3444")),
    );
    patch(layer, [42, 58, 56, 58, 49, 73], "#dcdcec");
  },
  over: (canvas) =>
    part(canvas, (layer) => patch(layer, [43, 59, 49, 62, 55, 59, 55, 67, 49, 64, 43, 67], "#2f9a60"), THIN),
  head(canvas) {
    part(canvas, (layer) => layer.ellipse(34, 37, 3, 5, "#6a6478").ellipse(62, 36, 1, 4, "#6a6478"), THIN);
    for (const y of [27, 29, 31]) canvas.line(37, y + 4, 44, y, "#6a6478").line(44, y, 28 + y, y, "#6a6478");
    canvas
      .frame(39, 43, 9, 4, "#b0801c")
      .frame(51, 43, 9, 4, "#b0801c")
      .line(47, 43, 51, 43, "#b0801c")
      .line(35, 41, 39, 43, "#b0801c");
  },
};

const vass = {
  skin: "#f2d2bc",
  brow: "#9a7a3c",
  girth: 13,
  hem: 97,
  top: "#6a7488",
  sleeve: "#6a7488",
  legs: "#34344c",
  shoes: "#e890a8",
  behind: (canvas) => part(canvas, (layer) => layer.ellipse(47, 58, 14, 5, "#566074").circle(42, 21, 6, "#e0bc64")),
  clothes(layer) {
    layer.frame(40, 85, 17, 8, "#4a5268").line(44, 60, 48, 74, "#d23c48").line(53, 60, 49, 74, "#d23c48");
    layer.rect(45, 75, 7, 6, WHITE).rect(46, 76, 2, 3, "#3f6fc0");
  },
  head(canvas) {
    part(canvas, (layer) =>
      stroke(cap(layer, "#e0bc64", [36, 44, 39, 35, 53, 30, 59, 35, 63, 42]), [36, 38, 37, 46, 35, 54], 0.7, "#e0bc64"),
    );
    canvas.line(33, 15, 51, 23, "#d23c48").rect(42, 45, 4, 1, "#b498b4").rect(54, 45, 4, 1, "#b498b4");
  },
};

function mug() {
  const canvas = new Canvas(16, 22);
  part(canvas, (layer) => layer.frame(9, 13, 5, 6, WHITE).rect(2, 11, 9, 10, WHITE).rect(2, 15, 9, 2, "#d23c48"), THIN);
  return canvas.grid(4, 1, [".#..", "#...", "#..#", ".#.#", ".#.#", "#.#.", "..#.", "...#"], { "#": "#ffffffa0" });
}

function goose(isGuarding) {
  const canvas = new Canvas(96, 134);
  const [feathers, orange] = ["#f8f6f0", "#ff9428"];
  const wing = (layer) => {
    const edge = [
      52, 98, 48, 78, 34, 62, 8, 48, 13, 60, 19, 64, 11, 64, 17, 73, 23, 76, 17, 77, 23, 85, 28, 86, 25, 89, 34, 100,
    ];
    patch(layer, edge, feathers);
    for (const [x, y] of [
      [19, 64],
      [23, 76],
      [28, 86],
    ])
      layer.line(x, y, x + 13, y + 6, within(darker(feathers)));
  };
  if (isGuarding) canvas.draw(13, -4, part(new Canvas(96, 134), wing));
  for (const x of [39, 52])
    part(
      canvas,
      (layer) => patch(layer.rect(x, 110, 3, 14, orange), [x - 1, 122, x + 4, 121, x + 12, 127, x - 2, 127], orange),
      THIN,
    );
  part(
    canvas,
    (layer) => {
      patch(layer.ellipse(45, 101, 22, 13, feathers), [12, 88, 32, 92, 30, 111, 20, 104], feathers);
      stroke(layer.circle(58, 98, 10, feathers), [61, 94, 63, 84, 60, 72, 60, 62], 5, feathers).ellipse(
        63,
        57,
        8,
        7,
        feathers,
      );
    },
    { shadow: 4 },
  );
  part(
    canvas,
    isGuarding ? wing : (layer) => patch(layer.ellipse(44, 99, 13, 7, feathers), [22, 93, 42, 92, 40, 106], feathers),
  );
  const loot = semicolon(semicolon(semicolon(new Canvas(96, 134), 13, 64), 23, 111, "#8ee0ff"), 13, 113);
  if (isGuarding) canvas.draw(0, 0, loot.flipped());
  part(canvas, (layer) => patch(layer, [69, 53, 75, 55, 85, 59, 84, 62, 69, 62], orange), THIN);
  canvas.line(71, 59, 83, 60, darker(orange, 0.5)).dot(75, 57, INK);
  canvas.grid(
    62,
    51,
    isGuarding ? ["##....", ".###..", "..####", "..w##.", "..###."] : ["", "", ".#####", "..w##.", "..###."],
    { "#": INK, w: WHITE },
  );
  return grounded(canvas, 126, 27);
}

const heroes = Object.entries({ juno, milo, bex }).flatMap(([name, look]) => [
  [`${name}-calm`, person(look, FACES.calm, ["hip", "down"])],
  [`${name}-glad`, person(look, FACES.glad, ["up", "up"])],
  [`${name}-glum`, person(look, FACES.glum, ["limp", "limp"])],
]);

// Those who stand on the right are flipped to face the hero, so what they hold is flipped first.
const others = {
  "chef-guarding": person(chef, FACES.stern, ["hip", "tray"], PIECES.stack.flipped()),
  "chef-yielding": person(chef, FACES.glad, ["hip", "hip"]),
  "coach-guarding": person(coach, FACES.loud, ["hip", "tray"], PIECES.loop.flipped()),
  "coach-yielding": person(coach, FACES.glad, ["hip", "up"]),
  "botanist-guarding": person(botanist, FACES.calm, ["down", "tray"], PIECES.tree.flipped()),
  "botanist-yielding": person(botanist, FACES.pleased, ["down", "wave"]),
  "librarian-guarding": person(librarian, FACES.stern, ["chest", "tray"], PIECES.comments.flipped()),
  "librarian-yielding": person(librarian, FACES.pleased, ["chest", "down"]),
  "goose-guarding": goose(true),
  "goose-yielding": goose(false),
  "vass-calm": person(vass, FACES.weary, ["limp", "tray"], mug()),
  "vass-glad": person(vass, FACES.glad, ["up", "up"]),
};

export const CAST = Object.fromEntries([
  ...heroes,
  ...Object.entries(others).map(([name, figure]) => [name, figure.flipped()]),
]);
