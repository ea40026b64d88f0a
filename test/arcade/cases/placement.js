import { ball, hero, sprite } from "./parts.js";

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
