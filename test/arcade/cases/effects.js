import { ball, hero, POST, RIGHTWARDS, sprite, wall } from "./parts.js";

const BAT = sprite("bat", "size: 90, 10", "at: 300, 300", "move: player x");
const dropOnBat = (x, heading) => ({
  level: [ball(`at: ${x}, 200`, "angle: 180", "speed: 600"), BAT, "on ball touches bat :> bounce ball"],
  ticks: 12,
  heading: { ball: heading },
});

export const EFFECTS = {
  "=, += and -=": { level: ["on m == 0 :> n = 10; n += 5; n -= 2; m = n * 2"], ticks: 1, n: 13, m: 26 },
  "a counter is clamped": { level: ["on m == 0 :> n += 100000; m -= 5"], ticks: 1, n: 9999 },
  "dividing by a counter at 0 gives 0": { level: ["on m == 0 :> n = 7 + 10 / m + 10 % m"], ticks: 1, n: 7 },
  "formulas mix the story with counters": {
    story: 'var round = 3\nitem net "a net" held\nlet bonus = round * 10',
    level: [
      "on m == 0 :> m = 2; n = pick(net and m > 1, bonus, 0) + min(m, round) + abs(0 - m) + count(m > 0, net, not net)",
    ],
    ticks: 1,
    n: 36,
  },
  "a counter can pick a table's row": {
    story: "table Pace\n  | id | worth | next |\n  | slow | 1 | fast |\n  | fast | 9 | slow |",
    level: ["on m == 0 :> m = 1; n = 10 * pick(m > 0, fast, slow).worth + pick(m > 0, fast, slow).next.worth"],
    ticks: 1,
    n: 91,
  },
  "a counter hides a story variable": { story: "var n = 50", level: ["on m == 0 :> m = n + 1"], ticks: 1, m: 1 },
  "`remove` takes all of a kind that the rule does not name": {
    level: [ball("at: 200, 100"), POST, hero("grid: 3, 1 at 400, 9"), "on ball touches wall :> remove hero"],
    ticks: 1,
    left: { hero: 0 },
  },
  "`spawn` uses the sprite's `at`": {
    level: [ball("at: 200, 100"), POST, hero("at: 50, 60"), "on ball touches wall :> spawn hero"],
    ticks: 1,
    at: {
      hero: [
        [50, 60],
        [50, 60],
      ],
    },
  },
  "`spawn` otherwise uses the place of the touch": {
    level: [ball(...RIGHTWARDS), POST, hero("speed: 0"), "on ball touches wall :> spawn hero"],
    ticks: 20,
    at: { hero: [[195, 100]] },
  },
  "`spawn` outside a touch lays a grid again": {
    level: [ball("grid: 3, 2 at 50, 50"), "on n == 0 :> spawn ball"],
    ticks: 1,
    left: { ball: 12 },
  },
  "`spawn` from a sprite uses one that is still alive": {
    level: [
      wall("grid: 1, 40 at 200, 0 gap -30", "at: 500, 100"),
      sprite("net", "size: 99, 300", "at: 200, 100"),
      ball("spawn: 0 per minute from wall"),
      "on net touches wall :> remove wall",
      "on left(wall) == 1 :> spawn ball",
    ],
    ticks: 1,
    at: { ball: [[500, 100]] },
  },
  "`spawn` with no place uses the middle": {
    level: [ball("speed: 0"), "on n == 0 :> spawn ball"],
    ticks: 1,
    at: { ball: [[320, 200]] },
  },
  "a bounce mirrors": {
    level: [ball("at: 100, 150", "speed: 600", "angle: 60"), POST, "on ball touches wall :> bounce ball"],
    ticks: 12,
    heading: { ball: [-519.615, -300] },
  },
  "a bounce off an edge stays inside": {
    level: [ball("at: 100, 100", "angle: 90", "speed: 60000"), "on ball touches right :> bounce ball"],
    ticks: 1,
    at: { ball: [[635, 100]] },
  },
  "two bricks at once are one bounce": {
    level: [
      ball(...RIGHTWARDS),
      wall("size: 10, 20", "grid: 1, 2 at 203, 90"),
      "on ball touches wall :> bounce ball; remove wall",
    ],
    ticks: 12,
    left: { wall: 0 },
    heading: { ball: [-600, 0] },
  },
  "a ball comes out of a corner": {
    level: [ball("at: 45, 45", "speed: 600", "angle: -45"), "on ball touches left, top :> bounce ball"],
    ticks: 20,
    heading: { ball: [424.264, 424.264] },
  },
  "two balls bounce off each other": {
    level: [
      ball(...RIGHTWARDS),
      sprite("other", "at: 300, 100", "speed: 600", "angle: 270"),
      "on ball touches other :> bounce ball; bounce other",
    ],
    ticks: 15,
    heading: { ball: [-600, 0], other: [600, 0] },
  },
  "the middle of a bat sends the ball straight back": dropOnBat(300, [0, -600]),
  "half way along a bat is 30 degrees": dropOnBat(275, [-300, -519.615]),
  "a block stops a drifter flush": {
    level: [ball(...RIGHTWARDS), POST, "on ball touches wall :> block ball; n += 1"],
    ticks: 30,
    at: { ball: [[190, 100]] },
    n: 1,
  },
  "a block holds while pushed, and counts once": {
    level: [
      hero("at: 100, 100", "move: player"),
      POST,
      "on hero touches wall :> block hero",
      "on wall touches hero :> n += 1",
    ],
    input: [{ dx: 1 }],
    ticks: 60,
    at: { hero: [[185, 100]] },
    n: 1,
  },
  "a blocked sprite slides along a row of tiles": {
    level: [
      hero("at: 100, 100", "move: player"),
      wall("size: 20, 20", "grid: 30, 1 at 10, 120"),
      "on hero touches wall :> block hero",
    ],
    input: [{ dx: 0.6, dy: 0.6 }],
    ticks: 100,
    at: { hero: [[400, 100]] },
  },
  "a door opens when its `@if` fails": {
    level: [
      hero("at: 100, 100", "move: player"),
      POST,
      "on hero touches wall @if n == 0 :> block hero",
      "on hero touches wall :> n = 1",
    ],
    input: [{ dx: 1 }],
    ticks: 60,
    at: { hero: [[395, 100]] },
  },
};
