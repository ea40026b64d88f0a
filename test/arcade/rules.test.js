import { describe, expect, test } from "vitest";
import { EFFECTS } from "./cases/effects.js";
import { MOTION } from "./cases/motion.js";
import { ORDER } from "./cases/order.js";
import { PLACEMENT } from "./cases/placement.js";
import { TOUCHES } from "./cases/touches.js";
import { run, simulationOf, spritesOf } from "./support.js";

const rounded = (value) => Math.round(value * 1000) / 1000 + 0;
const byKind = (wanted, read) => (simulation) =>
  Object.fromEntries(Object.keys(wanted).map((name) => [name, read(spritesOf(simulation, name))]));

const READERS = {
  n: () => (simulation) => simulation.counters[0],
  m: () => (simulation) => simulation.counters[1],
  outcome: () => (simulation) => simulation.outcome,
  left: (wanted) => byKind(wanted, (sprites) => sprites.length),
  at: (wanted) => byKind(wanted, (sprites) => sprites.map(({ x, y }) => [rounded(x), rounded(y)])),
  heading: (wanted) => byKind(wanted, ([{ vx, vy }]) => [rounded(vx * 60), rounded(vy * 60)]),
};

describe.each(Object.entries({ PLACEMENT, MOTION, TOUCHES, EFFECTS, ORDER }))("%s", (_, cases) => {
  test.each(Object.entries(cases))("%s", (_, { level, story, input, ticks = 0, ...expected }) => {
    const simulation = simulationOf(level, story);
    run(simulation, ticks, input);
    expect.hasAssertions();
    for (const [key, wanted] of Object.entries(expected)) expect(READERS[key](wanted)(simulation), key).toEqual(wanted);
  });
});
