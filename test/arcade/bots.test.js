import { describe, expect, test } from "vitest";
import { Autopilot, playWithBot } from "../../runtime/arcade/index.ts";
import { bundleAt } from "../support/compile.js";
import { levelOf, run, simulationOf, spritesOf, startOf } from "./support.js";

const SKILLS = ["idle", "novice", "average", "expert"];
const RUNS = 12;

/** The mean of some measure over several seeds. */
function mean({ bundle, start }, skill, measure) {
  const results = Array.from({ length: RUNS }, (_, seed) => playWithBot(bundle, { ...start, seed }, skill, seed));
  return results.reduce((total, result) => total + measure(result), 0) / RUNS;
}

const cabinet = bundleAt("stories/cabinet/cabinet.adv");
const CLOCK = ["time: 30", "goal: done", "on time up :> finish done"];
const HERO = "sprite hero :> look: #fff; at: 320, 360; move: player";
const RAIN = (name, rate) =>
  `sprite ${name} :> look: #fff; spawn: ${rate} per minute from top; speed: 120..240; angle: -20..20`;
const score = ({ counters }) => counters.n;

describe("more skill does better", { tags: "slow" }, () => {
  test.each([
    [
      "a catcher",
      levelOf([...CLOCK, HERO, RAIN("apple", 120), "on hero touches apple :> n += 1; remove apple"]),
      score,
    ],
    ["a dodger", levelOf([...CLOCK, HERO, RAIN("rock", 240), "on hero touches rock :> n -= 1; remove rock"]), score],
    ["a shooter", { bundle: cabinet, start: startOf(cabinet, [1]) }, ({ counters }) => counters.score + counters.lives],
    [
      "a breakout",
      { bundle: cabinet, start: startOf(cabinet, [2]) },
      ({ counters }) => counters.bricks + counters.balls,
    ],
  ])(
    "in %s",
    (_, level, measure) => {
      const means = SKILLS.map((skill) => mean(level, skill, measure));
      for (let i = 1; i < means.length; i++) expect(means[i], `${means}`).toBeGreaterThan(means[i - 1]);
    },
    60_000,
  );
});

describe("a bot reads the rules", () => {
  test.each([
    ["keeps away from a finish that is not the goal", [RAIN("rock", 90), "on hero touches rock :> finish hit"], "done"],
    [
      "keeps away from a counter that loses as it rises",
      [RAIN("rock", 90), "on hero touches rock :> n += 1", "on n >= 2 :> finish hit"],
      "done",
    ],
    [
      "catches what costs a life at the edge",
      [
        RAIN("egg", 20),
        "on hero touches egg :> remove egg",
        "on egg touches bottom :> n -= 1",
        "on n <= -2 :> finish broken",
      ],
      "done",
    ],
  ])("and %s", (_, lines, outcome) => {
    const level = levelOf([...CLOCK, HERO, ...lines]);
    const succeeds = (result) => +(result.outcome === outcome);
    expect(mean(level, "expert", succeeds)).toBeGreaterThan(0.8);
    expect(mean(level, "idle", succeeds)).toBeLessThan(0.4);
  });

  test.each([
    [
      "goes to a touch that is the goal",
      ["sprite door :> look: #fff; at: 30, 30", "on hero touches door :> finish won"],
    ],
    [
      "finds its way through a maze",
      [
        "sprite door :> look: #fff; at: 600, 24",
        "sprite wall :> look: #fff; size: 40, 40; grid: 14, 1 at 20, 290; grid: 14, 1 at 100, 180; grid: 14, 1 at 20, 80",
        "on hero touches wall :> block hero",
        "on hero touches door :> finish won",
      ],
    ],
    ["goes to an edge that is the goal", ["on hero touches top :> finish won"]],
    [
      "clears what the goal wants gone",
      [
        "sprite dot :> look: #fff; grid: 4, 2 at 50, 50 gap 120",
        "on hero touches dot :> remove dot",
        "on left(dot) == 0 :> finish won",
      ],
    ],
    [
      "lowers a counter that the goal wants low",
      [
        "sprite leak :> look: #fff; grid: 3, 1 at 50, 50 gap 200",
        "on hero touches leak :> n -= 1; remove leak",
        "on n == -3 :> finish won",
      ],
    ],
    [
      "walks round a wall",
      [
        "sprite door :> look: #fff; at: 320, 30",
        "sprite wall :> look: #fff; size: 400, 20; at: 320, 200",
        "on hero touches wall :> block hero",
        "on hero touches door :> finish won",
      ],
    ],
  ])("and %s", (_, lines) => {
    const level = levelOf(["time: 20", "goal: won", HERO, ...lines, "on time up :> finish late"]);
    expect(mean(level, "average", ({ outcome }) => +(outcome === "won"))).toBe(1);
  });

  test("and keeps off an edge that would finish it", () => {
    const rocks = [RAIN("rock", 240), "on hero touches rock :> n -= 1"];
    const level = levelOf([...CLOCK, HERO, ...rocks, "on hero touches left, right, top, bottom :> finish fell"]);
    expect(mean(level, "expert", ({ outcome }) => +(outcome === "done"))).toBe(1);
  });

  test("and holds its fire when a friend is in the way", () => {
    const level = levelOf([
      ...CLOCK,
      HERO,
      "sprite shot :> look: #fff; size: 4, 4; spawn: on fire from hero; speed: 900",
      "sprite friend :> look: #fff; at: 320, 100",
      "sprite foe :> look: #fff; at: 100, 100",
      "on shot touches friend :> m -= 1",
      "on shot touches foe :> n += 1",
    ]);
    expect(mean(level, "expert", score)).toBeGreaterThan(100);
    expect(mean(level, "expert", ({ counters }) => counters.m)).toBeGreaterThan(-1);
  });
});

test("a rival plays for its own counter, even one that beats the player", () => {
  const level = levelOf([
    ...CLOCK,
    "sprite rival :> look: #fff; at: 320, 360; move: bot average",
    RAIN("apple", 120),
    "on rival touches apple :> m += 1; remove apple",
    "on m >= 10 :> finish beaten",
  ]);
  expect(mean(level, "idle", ({ outcome }) => +(outcome === "beaten"))).toBe(1);
});

test.each([
  ["novice", 300],
  ["average", 200],
  ["expert", 116],
])("a %s takes %d ms or more to react", (skill, milliseconds) => {
  const simulation = simulationOf([HERO, "sprite gem :> look: #fff; at: 20, 360", "on hero touches gem :> n += 1"]);
  const pilot = new Autopilot(simulation, 0, skill);
  const [hero] = spritesOf(simulation, "hero");
  run(simulation, Math.floor(milliseconds * 0.06), () => [pilot.input()]);
  expect(hero.x).toBe(320);
  run(simulation, 10, () => [pilot.input()]);
  expect(hero.x).toBeLessThan(300);
});

test("a bot gives up on a level that does not end, and says so", () => {
  const { bundle, start } = levelOf(["goal: won", HERO, "on n > 0 :> finish won"]);
  expect(playWithBot(bundle, start, "expert", 1)).toEqual({
    outcome: "never",
    counters: { n: 0, m: 0 },
    unfinished: true,
  });
});
