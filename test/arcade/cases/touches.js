import { ball, hero, POST, RIGHTWARDS, sprite, wall } from "./parts.js";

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
