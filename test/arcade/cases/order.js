import { ball, hero, POST, RIGHTWARDS } from "./parts.js";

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
