// Each case is a level, some ticks of play, and what must then be so. Every level also has the counters `n` and `m`.
// `at` lists each kind's centres, `left` how many are alive, and `heading` the first one's velocity in pixels a second.

const sprite = (name, ...keys) => `sprite ${name} :> look: #fff; ${keys.join("; ")}`;
const ball = (...keys) => sprite("ball", "size: 10, 10", ...keys);
const hero = (...keys) => sprite("hero", "size: 20, 20", ...keys);
const wall = (...keys) => sprite("wall", ...keys);
const RIGHTWARDS = ["at: 100, 100", "speed: 600", "angle: 90"];
const POST = wall("size: 10, 200", "at: 200, 100");
const GUN = [hero("at: 320, 390", "move: player"), ball("spawn: on fire from hero")];

export const PLACEMENT = {
  "at is a centre, and may repeat": {
    level: [ball("at: 10, 20", "at: 30, 40")],
    at: {
      ball: [
        [10, 20],
        [30, 40],
      ],
    },
  },
  "a grid starts at its first cell's centre": {
    level: [sprite("brick", "size: 40x10", "grid: 2, 2 at 50, 30 gap 5")],
    at: {
      brick: [
        [50, 30],
        [95, 30],
        [50, 45],
        [95, 45],
      ],
    },
  },
  "a sprite is 32 by 32 by default": {
    level: [sprite("a", "grid: 2, 1 at 0, 0")],
    at: {
      a: [
        [0, 0],
        [32, 0],
      ],
    },
  },
  "a sprite whose `if` fails is absent, even when spawned": {
    story: "var round = 1",
    level: [ball("at: 9, 9", "if: round > 1"), hero("at: 9, 9", "if: round == 1"), "on n == 0 :> spawn ball"],
    ticks: 1,
    left: { ball: 0, hero: 1 },
  },
  "an absent sprite's numbers are not read": {
    story: "var rivals = 0",
    level: [ball("at: 9, 9", "if: rivals > 0", "speed: 100 / rivals")],
    left: { ball: 0 },
  },
  "held fire gives four shots a second": { level: GUN, input: [{ fire: true }], ticks: 120, left: { ball: 8 } },
  "tapping fire is no faster": {
    level: GUN,
    input: (tick) => [{ fire: tick % 3 === 0 }],
    ticks: 120,
    left: { ball: 8 },
  },
  "nothing fires unasked, or for the other seat": {
    level: GUN,
    input: [{}, { fire: true }],
    ticks: 60,
    left: { ball: 0 },
  },
  "a shot starts at its gun": { level: GUN, input: [{ fire: true }], ticks: 1, at: { ball: [[320, 390]] } },
  "two kinds of shot fire together": {
    level: [...GUN, sprite("dart", "spawn: on fire from hero")],
    input: [{ fire: true }],
    ticks: 16,
    left: { ball: 2, dart: 2 },
  },
  "the first player works a gun that nobody steers": {
    level: [hero("at: 9, 9"), ball("spawn: on fire from hero")],
    input: [{ fire: true }],
    ticks: 1,
    left: { ball: 1 },
  },
  "nothing comes from a sprite that is gone": {
    level: [hero("if: false"), ball("spawn: 600 per minute from hero")],
    ticks: 120,
    left: { ball: 0 },
  },
  "a rate of 0 gives nothing": { level: [ball("spawn: 0 per minute from top")], ticks: 600, left: { ball: 0 } },
};

export const MOTION = {
  "speed is pixels a second, and angle 0 is up": {
    level: [ball("at: 100, 300", "speed: 120")],
    ticks: 60,
    at: { ball: [[100, 180]] },
  },
  "a positive angle is clockwise": {
    level: [ball("at: 9, 9", "speed: 100", "angle: 30")],
    heading: { ball: [50, -86.603] },
  },
  ...Object.fromEntries(
    Object.entries({ top: [-30, 51.962], bottom: [30, -51.962], left: [51.962, 30], right: [-51.962, -30] }).map(
      ([edge, heading]) => [
        `from the ${edge}, the angle is measured from straight in`,
        {
          level: [ball(`spawn: 600 per minute from ${edge}`, "speed: 60", "angle: 30")],
          ticks: 12,
          heading: { ball: heading },
        },
      ],
    ),
  ),
  "gravity is pixels a second, each second": {
    level: [ball("at: 9, 9", "gravity: 120")],
    ticks: 60,
    heading: { ball: [0, 120] },
  },
  "a drifter stays while any of it shows": { level: [ball(...RIGHTWARDS)], ticks: 54, left: { ball: 1 } },
  "a drifter is gone once it has left": { level: [ball(...RIGHTWARDS)], ticks: 55, left: { ball: 0 } },
  "a drifter on its way in stays": {
    level: [ball("at: 50, -500", "speed: 60", "angle: 180")],
    ticks: 9,
    left: { ball: 1 },
  },
  "keys move a player at 300": {
    level: [hero("at: 100, 100", "move: player")],
    input: [{ dx: 1 }],
    ticks: 60,
    at: { hero: [[400, 100]] },
  },
  "a diagonal is no faster": {
    level: [hero("at: 100, 100", "move: player")],
    input: [{ dx: 1, dy: 1 }],
    ticks: 1,
    heading: { hero: [212.132, 212.132] },
  },
  "a pointer is followed at the sprite's speed": {
    level: [hero("at: 100, 100", "move: player", "speed: 60")],
    input: [{ target: { x: 400, y: 100 } }],
    ticks: 30,
    at: { hero: [[130, 100]] },
  },
  "a pointer is not overshot": {
    level: [hero("at: 100, 100", "move: player")],
    input: [{ target: { x: 113, y: 107 } }],
    ticks: 9,
    at: { hero: [[113, 107]] },
  },
  "keys win over the pointer": {
    level: [hero("at: 100, 100", "move: player")],
    input: [{ dx: -1, target: { x: 600, y: 9 } }],
    ticks: 1,
    at: { hero: [[95, 100]] },
  },
  "`player x` keeps its row, at full speed": {
    level: [hero("at: 100, 100", "move: player x")],
    input: [{ target: { x: 600, y: 390 } }],
    ticks: 2,
    at: { hero: [[110, 100]] },
  },
  "`player y` keeps its column": {
    level: [hero("at: 100, 100", "move: player y")],
    input: [{ dx: 1, dy: 1 }],
    ticks: 2,
    at: { hero: [[100, 110]] },
  },
  "a steered sprite stays in the field": {
    level: [hero("at: 100, 100", "move: player")],
    input: [{ dx: -1, dy: 1 }],
    ticks: 200,
    at: { hero: [[10, 390]] },
  },
  "a steered sprite falls": {
    level: [hero("at: 100, 100", "move: player x", "gravity: 900")],
    ticks: 120,
    at: { hero: [[100, 390]] },
  },
  "input that is no number is ignored": {
    level: [hero("at: 100, 100", "move: player")],
    input: [{ dx: Number.NaN, dy: Infinity }],
    ticks: 2,
    at: { hero: [[100, 100]] },
  },
  "each seat steers its own": {
    level: [hero("at: 100, 100", "move: player"), ball("at: 100, 100", "move: player2")],
    input: [{ dx: 1 }, { dy: 1 }],
    ticks: 2,
    at: { hero: [[110, 100]], ball: [[100, 110]] },
  },
  "chase heads for the nearest": {
    level: [hero("at: 600, 100", "at: 100, 300"), ball("at: 100, 100", "speed: 60", "move: chase hero")],
    ticks: 30,
    at: { ball: [[100, 130]] },
  },
  "chase with nothing to chase goes straight on": {
    level: [hero("if: false"), ball(...RIGHTWARDS, "move: chase hero")],
    ticks: 2,
    at: { ball: [[120, 100]] },
  },
  "flee heads away, and stays in the field": {
    level: [hero("at: 200, 100"), ball("at: 100, 100", "speed: 120", "move: flee hero")],
    ticks: 200,
    at: { ball: [[5, 100]] },
  },
  "the first move that holds wins": {
    story: "var duel = true",
    level: [hero("at: 100, 100", "move: wander @if not duel", "move: player2 @if duel", "move: player")],
    input: [{ dx: 1 }, { dx: -1 }],
    ticks: 1,
    at: { hero: [[95, 100]] },
  },
  "a move's condition reads counters live": {
    level: [
      hero("at: 200, 100"),
      ball("at: 100, 100", "speed: 60", "move: flee hero @if n > 0", "move: chase hero"),
      "on m == 0 :> n = 1",
    ],
    ticks: 4,
    at: { ball: [[98, 100]] },
  },
  "speed follows a counter, and keeps its direction": {
    level: [ball("at: 100, 100", "angle: 90", "speed: 60 * n"), "on m == 0 :> n = 2"],
    ticks: 3,
    at: { ball: [[104, 100]] },
  },
};

export const TOUCHES = {
  "a touch fires once, when it begins": {
    level: [ball(...RIGHTWARDS), wall("size: 100, 50", "at: 300, 100"), "on ball touches wall :> n += 1"],
    ticks: 40,
    n: 1,
  },
  "a touch fires again after a parting": {
    level: [hero("at: 180, 100", "move: player"), POST, "on hero touches wall :> n += 1"],
    input: (tick) => [{ dx: tick % 8 < 4 ? 1 : -1 }],
    ticks: 24,
    n: 3,
  },
  "sprites that start overlapped touch": {
    level: [ball("at: 200, 100"), POST, "on ball touches wall :> n += 1"],
    ticks: 9,
    n: 1,
  },
  "sprites side by side do not touch": {
    level: [ball("at: 190, 100"), POST, "on ball touches wall :> n += 1"],
    ticks: 9,
    n: 0,
  },
  "a fast sprite does not pass through a thin one": {
    level: [
      ball("at: 100, 100", "angle: 90", "speed: 60000"),
      wall("size: 1, 50", "at: 333, 100"),
      "on ball touches wall :> n += 1",
    ],
    ticks: 1,
    n: 1,
  },
  "a fast sprite misses what is only near its path": {
    level: [
      ball("at: 0, 0", "angle: 135", "speed: 30000"),
      wall("size: 9, 9", "at: 200, 100"),
      "on ball touches wall :> n += 1",
    ],
    ticks: 1,
    n: 0,
  },
  "a fast shot takes only the first in its path": {
    level: [
      ball("at: 100, 100", "angle: 90", "speed: 30000"),
      wall("size: 2, 50", "at: 400, 100", "at: 200, 100"),
      "on ball touches wall :> remove ball; remove wall",
    ],
    ticks: 1,
    at: { wall: [[400, 100]] },
  },
  ...Object.fromEntries(
    ["remove", "bounce", "block"].map((effect) => [
      `a wall that can ${effect} a shot shields what is behind it, whatever the rules' order`,
      {
        level: [
          ball("at: 100, 100", "angle: 90", "speed: 30000"),
          POST,
          hero("at: 400, 100"),
          "on ball touches hero :> n += 1",
          `on ball touches wall :> ${effect} ball; m += 1`,
        ],
        ticks: 1,
        n: 0,
        m: 1,
      },
    ]),
  ),
  "a removed sprite does not hit twice in one rule": {
    level: [ball("at: 200, 100"), wall("at: 195, 100", "at: 205, 100"), "on ball touches wall :> remove ball; n += 1"],
    ticks: 2,
    n: 1,
  },
  "a removed sprite touches nothing in later rules": {
    level: [
      ball("at: 200, 100"),
      POST,
      hero("at: 200, 100"),
      "on ball touches wall :> remove ball",
      "on ball touches hero :> n += 1",
    ],
    ticks: 2,
    n: 0,
  },
  "either side may be a list, and an effect takes only the one that touched": {
    level: [
      ball("at: 200, 100", "at: 9, 9"),
      hero("at: 500, 300"),
      POST,
      "on ball, hero touches wall, top :> n += 1; remove ball; remove hero",
    ],
    ticks: 1,
    n: 1,
    left: { ball: 1, hero: 1 },
  },
  "a pair that both lists name counts once": {
    level: [ball("at: 200, 100"), POST, "on ball, wall touches wall, ball :> n += 1"],
    ticks: 1,
    n: 1,
  },
  "a kind can touch itself": {
    level: [ball("at: 50, 50", "at: 55, 50", "at: 300, 50"), "on ball touches ball :> n += 1; remove ball"],
    ticks: 1,
    n: 1,
    left: { ball: 1 },
  },
  ...Object.fromEntries(
    Object.entries({ top: 0, right: 90, bottom: 180, left: 270 }).map(([edge, angle]) => [
      `the ${edge} edge is touched once`,
      {
        level: [
          ball("at: 320, 200", "speed: 200", `angle: ${angle}`),
          `on ball touches ${edge} :> n += 1`,
          "on ball touches top, bottom, left, right :> m += 1",
        ],
        ticks: 200,
        n: 1,
        m: 1,
      },
    ]),
  ),
  "coming in is no touch of the edge": {
    level: [ball("spawn: 600 per minute from top", "speed: 60"), "on ball touches top :> n += 1"],
    ticks: 120,
    n: 0,
  },
  "a steered sprite touches the edge that stops it": {
    level: [hero("at: 30, 30", "move: player"), "on hero touches left :> n += 1"],
    input: [{ dx: -1 }],
    ticks: 30,
    n: 1,
  },
  "a sprite's name hides an edge's": {
    level: [ball("at: 200, 100"), sprite("top", "at: 200, 100"), "on ball touches top :> n += 1"],
    ticks: 1,
    n: 1,
  },
  "a touch's `@if` reads counters as they then stand": {
    level: [ball("at: 200, 50", "at: 200, 100", "at: 200, 150"), POST, "on ball touches wall @if n < 2 :> n += 1"],
    ticks: 1,
    n: 2,
  },
  "a touch that began while its `@if` failed stays silent": {
    level: [ball("at: 200, 100"), POST, "on ball touches wall @if m > 0 :> n += 1", "on m == 0 :> m = 1"],
    ticks: 5,
    n: 0,
  },
};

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

const CLOCK = ["time: 2", "on time up :> finish dusk"];

export const ORDER = {
  "a condition fires when it turns true, not while it is": { level: ["on m == 0 :> n += 1"], ticks: 9, n: 1 },
  "a condition fires again after being false": {
    level: [ball("speed: 0"), "on left(ball) == 0 :> n += 1; spawn ball", "on left(ball) == 1 :> remove ball"],
    ticks: 5,
    n: 5,
  },
  "`left` sees a removal in the same tick": {
    level: [ball("at: 200, 100"), POST, "on left(ball) == 0 :> finish clear", "on ball touches wall :> remove ball"],
    ticks: 1,
    outcome: "clear",
  },
  "touch rules run in source order": {
    level: [ball("at: 200, 100"), POST, "on ball touches wall :> n = 3", "on wall touches ball :> n = n * 2"],
    ticks: 1,
    n: 6,
  },
  "condition rules run in source order": {
    level: ["on m == 0 :> n = 3", "on n == 3 :> n = 6", "on n == 3 :> n = 9"],
    ticks: 1,
    n: 6,
  },
  "the first finish wins": {
    level: [
      ball("at: 200, 100"),
      POST,
      "on n == 0 :> finish late",
      "on ball touches wall :> finish first; finish second",
    ],
    ticks: 1,
    outcome: "first",
  },
  "time is not up early": { level: CLOCK, ticks: 119, outcome: undefined },
  "time is up on the last tick": { level: CLOCK, ticks: 120, outcome: "dusk" },
  "a win on the last tick beats the clock": {
    level: [...CLOCK, ball("at: 100, 125", "speed: 60"), "on ball touches top :> n = 1", "on n == 1 :> finish won"],
    ticks: 120,
    outcome: "won",
  },
  "after the finish, sprites move on harmlessly": {
    level: [
      ball(...RIGHTWARDS),
      POST,
      hero("at: 9, 10", "move: player y"),
      "on m == 0 :> finish over",
      "on ball touches wall :> n += 1; remove wall; bounce ball",
    ],
    input: (tick) => [{ dy: +(tick > 0) }],
    ticks: 15,
    n: 0,
    left: { wall: 1 },
    heading: { ball: [-600, 0], hero: [0, 0] },
  },
};
