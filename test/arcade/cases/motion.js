import { ball, hero, RIGHTWARDS } from "./parts.js";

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
