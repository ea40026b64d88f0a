import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  Autopilot,
  MAX_SPRITES,
  Simulation,
  skipLevel,
  TickClock,
  validateLevels,
} from "../../runtime/arcade/index.ts";
import { cosine, sine } from "../../runtime/arcade/maths.ts";
import { FormatError } from "../../runtime/format/validate.ts";
import { Story } from "../../runtime/vm/story.ts";
import { bundleAt } from "../support/compile.js";
import { levelOf, run, simulationOf, spritesOf, startOf, stateOf } from "./support.js";

const cabinet = bundleAt("stories/cabinet/cabinet.adv");
const sweep = (tick) => [{ target: { x: (tick * 7) % 640, y: 300 }, fire: tick % 50 < 30 }];

describe("determinism", () => {
  const play = (seed) => {
    const simulation = new Simulation(cabinet, startOf(cabinet, [1], seed));
    run(simulation, 900, sweep);
    return stateOf(simulation);
  };

  test("the seed and the inputs settle everything", () => {
    expect(play(1)).toEqual(play(1));
    expect(play(1)).not.toEqual(play(2));
  });

  test.each([30, 60, 120, 144, 59.94])("ten seconds at %d frames a second are the same 600 ticks", (rate) => {
    const start = startOf(cabinet, [2]);
    const expected = new Simulation(cabinet, start);
    run(expected, 600, sweep);
    const simulation = new Simulation(cabinet, start);
    const clock = new TickClock();
    for (let frame = 0; frame <= Math.ceil(10 * rate); frame++) {
      const now = 1234.5 + Math.min((frame * 1000) / rate, 10_000);
      for (let due = clock.advance(now); due > 0; due--) simulation.step(sweep(simulation.tick));
    }
    expect(stateOf(simulation)).toEqual(stateOf(expected));
  });

  test("the clock slows on request, and does not leap after a stall or a pause", () => {
    const clock = new TickClock();
    expect([clock.advance(0), clock.advance(200, 0.5), clock.advance(60_000)]).toEqual([0, 6, 15]);
    clock.rest();
    expect([clock.advance(90_000), clock.advance(90_025), clock.blend]).toEqual([0, 1, 0.5]);
  });

  test("a recording of the autopilot replays without it", () => {
    const start = startOf(cabinet, [1]);
    const live = new Simulation(cabinet, start);
    const pilot = new Autopilot(live);
    const recording = [];
    run(live, 900, () => recording[recording.push([pilot.input()]) - 1]);
    const replay = new Simulation(cabinet, start);
    run(replay, 900, (tick) => recording[tick]);
    expect(stateOf(replay)).toEqual(stateOf(live));
  });

  test("what spawns does not depend on what the player does", () => {
    const level = [
      "sprite rain :> look: #fff; spawn: 300 per minute from top; speed: 10..50",
      "sprite hero :> look: #fff; at: 9, 9; move: player",
      "sprite shot :> look: #fff; spawn: on fire from hero; speed: 10..50",
    ];
    const [idle, busy] = [simulationOf(level), simulationOf(level)];
    run(idle, 300);
    run(busy, 300, sweep);
    expect(stateOf(busy).sprites[0]).toEqual(stateOf(idle).sprites[0]);
  });

  test("no source uses a function whose last digits differ between engines", () => {
    const folder = new URL("../../runtime/arcade/", import.meta.url);
    const visited = new Set();
    const visit = (url) => {
      if (visited.has(url.href) || !url.href.startsWith(folder.href)) return;
      visited.add(url.href);
      const source = readFileSync(url, "utf8");
      expect(source, url.href).not.toMatch(/Math\.(a?(sin|cos|tan)|pow|hypot|exp|log|cbrt|random)|\w \*\* |Date\b/);
      for (const [, path] of source.matchAll(/from "(\..*)"/g)) visit(new URL(path, url));
    };
    visit(new URL("index.ts", folder));
    expect(visited.size).toBeGreaterThan(readdirSync(new URL("bots", folder)).length);
  });

  test("its own sine agrees with the engine's", () => {
    for (let degrees = -800; degrees < 800; degrees += 0.7) {
      expect(sine(degrees)).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 9);
    }
    expect([sine(180), cosine(90), cosine(0), sine(-90)].map((value) => value + 0)).toEqual([0, 0, 1, -1]);
  });
});

describe("chance", () => {
  test("a rate is for the whole kind, unevenly spaced, from any instance", () => {
    const simulation = simulationOf([
      "sprite tree :> look: #fff; grid: 3, 1 at 100, 50",
      "sprite apple :> look: #fff; spawn: 120 per minute from tree",
    ]);
    const apples = spritesOf(simulation, "apple");
    const births = [];
    while (simulation.tick < 36_000) {
      simulation.step();
      if (apples.length > births.length) births.push(simulation.tick);
    }
    expect(Math.abs(apples.length - 1200)).toBeLessThan(50);
    expect(new Set(births.slice(1).map((tick, index) => tick - births[index])).size).toBeGreaterThan(30);
    expect(new Set(apples.map(({ x }) => x))).toEqual(new Set([100, 132, 164]));
  });

  test("an edge is used from end to end, and a range from end to end", () => {
    const simulation = simulationOf([
      "sprite rain :> look: #fff; size: 10..20, 20..40; spawn: 3600000 per minute from top; speed: 60..120",
    ]);
    run(simulation, 1);
    const rain = spritesOf(simulation, "rain");
    const ends = (read) => [Math.min, Math.max].map((end) => Math.round(end(...rain.map(read)) / 10) * 10 + 0);
    expect(ends(({ x, width }) => x - width / 2)[0]).toBe(0);
    expect(ends(({ x, width }) => x + width / 2)[1]).toBe(640);
    expect(ends(({ vy }) => vy * 60)).toEqual([60, 120]);
    expect(rain.every(({ y, width, height }) => y === -height / 2 && Math.abs(height - 2 * width) < 1e-9)).toBe(true);
  });

  test("a wanderer keeps its speed, roams widely and stays in the field", () => {
    const simulation = simulationOf(["sprite cat :> look: #fff; at: 320, 200; speed: 120; move: wander"]);
    const [cat] = spritesOf(simulation, "cat");
    const cells = new Set();
    for (let tick = 0; tick < 7200; tick++) {
      simulation.step();
      cells.add(`${Math.floor(cat.x / 160)} ${Math.floor(cat.y / 100)}`);
    }
    expect(cells.size).toBe(16);
    expect(Math.hypot(cat.vx, cat.vy) * 60).toBeCloseTo(120);
  });

  test("a crowd finds the same touches as trying every pair", () => {
    const simulation = simulationOf([
      "sprite a :> look: #fff; size: 2..30, 9; speed: 0..2000; angle: 0..360; at: 0..640, 0..400" +
        "; at: -50..700, -50..450".repeat(199),
      `sprite b :> look: #fff; size: 12, 2..40${"; at: -50..700, -50..450".repeat(200)}`,
      "on a touches b :> n += 1",
    ]);
    let pairs = 0;
    for (const a of spritesOf(simulation, "a")) {
      for (const b of spritesOf(simulation, "b")) {
        const overlapsAt = (time) =>
          Math.abs(a.x + a.vx * time - b.x) < (a.width + b.width) / 2 &&
          Math.abs(a.y + a.vy * time - b.y) < (a.height + b.height) / 2;
        if (Math.abs(a.x - b.x) < 80 && Math.abs(a.y - b.y) < 80) {
          pairs += +Array.from({ length: 501 }, (_, step) => step / 500).some(overlapsAt);
        }
      }
    }
    run(simulation, 1);
    expect(pairs).toBeGreaterThan(100);
    expect(simulation.counters[0]).toBe(pairs);
  });
});

test.each(["player", "player x"])("no bat that moves as `%s` can squeeze a ball out of a closed box", (move) => {
  const simulation = simulationOf([
    "size: 160, 120",
    `sprite bat :> look: #fff; size: 50, 30; at: 80, 90; speed: 900; move: ${move}`,
    "sprite post :> look: #fff; size: 20, 20; at: 10, 10; at: 100, 40",
    "sprite ball :> look: #fff; size: 6, 6; grid: 10, 2 at 40, 20; speed: 30..1500; angle: 0..360",
    "on ball touches bat, post :> bounce ball",
    "on ball touches top, bottom, left, right :> bounce ball",
  ]);
  run(simulation, 3000, (tick) => [{ dx: ((tick / 37) % 2) * 2 - 2, dy: ((tick / 23) % 2) * 2 - 2 }]);
  expect(spritesOf(simulation, "ball")).toHaveLength(20);
});

describe("what a view reads", () => {
  const TOUCH = ['sprite a :> look: "🍎"; at: 50, 60; at: 50, 60', "sprite b :> look: 🧺; at: 50, 60"];

  test("a touch gives its pop-ups and removals, and each sound once", () => {
    const events = run(simulationOf([...TOUCH, "on a touches b :> n -= 2; remove a; sound pickup"]), 2);
    const count = { type: "count", counter: 0, change: -2, x: 50, y: 60 };
    expect(events).toMatchObject([
      { type: "sound", sound: "pickup" },
      count,
      { type: "remove" },
      count,
      { type: "remove" },
    ]);
  });

  test("looks, the HUD and sizes follow the counters", () => {
    const simulation = simulationOf([
      'counter late "Late": 0..9 = 4 @if n > 0',
      'sprite face :> look: pick(n > 0, "😟", #fc0); size: 40 - 10 * n, 9; at: 9, 9',
      "on m == 0 :> n = 1",
    ]);
    const seen = () => [
      simulation.kinds[0].look,
      simulation.kinds[0].sprites[0].width,
      simulation.hud().map(({ label, value }) => `${label} ${value}`),
    ];
    expect(seen()).toEqual([{ type: "colour", colour: "#fc0" }, 40, ["N 0"]]);
    run(simulation, 1);
    expect(seen()).toEqual([{ type: "text", text: "😟" }, 30, ["Late 4", "N 1"]]);
  });

  test("a player's text is a colour only if it is nothing else", () => {
    const simulation = simulationOf(["sprite tag :> look: name; at: 9, 9"], 'var name = "#fff;url(x)"');
    expect(simulation.kinds[0].look).toEqual({ type: "text", text: "#fff;url(x)" });
  });

  test("the clock counts down and stops at the finish, and the background scrolls on", () => {
    const simulation = simulationOf([
      "time: 9",
      "background: #123 scroll 30",
      "linger: true",
      "sprite a :> look: #fff; at: 99, 166; speed: 60",
      "on a touches top :> finish out",
    ]);
    expect(simulation).toMatchObject({ secondsLeft: 9, width: 640, height: 400, lingers: true, result: undefined });
    run(simulation, 360);
    expect(simulation).toMatchObject({
      secondsLeft: 7,
      scrolled: 180,
      result: { outcome: "out", counters: { n: 0, m: 0 } },
    });
  });

  test("a skipped level gives the goal and the `skip` counters, which the story takes", () => {
    const story = new Story(cabinet);
    story.choose(1);
    const result = skipLevel(cabinet, story.next().level);
    expect(result).toEqual({ outcome: "dawn", counters: { score: 72, swarm: 3, lives: 3 } });
    story.finishLevel(result);
    expect(story.variables).toMatchObject({ moth_badge: true, "moths.score": 72 });
  });
});

describe("limits", () => {
  test.each([
    ["a flood", ["sprite a :> look: #fff; spawn: 2000000000 per minute from top; speed: 1"]],
    [
      "a chain reaction",
      [
        "sprite a :> look: #fff; grid: 2, 1 at 99, 99 gap -20",
        "sprite b :> look: #fff",
        "on a, b touches a, b :> spawn b",
      ],
    ],
    ["a gun that fires itself", ["sprite a :> look: #fff; grid: 50, 50 at 9, 9; spawn: on fire from a"]],
    [
      "a heap of bots",
      ["sprite a :> look: #fff; spawn: 9000000 per minute from top; move: bot expert", "on a touches a :> n += 1"],
    ],
  ])("%s meets the cap", (_, level) => {
    const simulation = simulationOf(level);
    run(simulation, 20, [{ fire: true }]);
    expect(simulation.population).toBe(MAX_SPRITES);
  });

  test(
    "no parameters make it fault, hang or lose a sprite to NaN",
    { tags: "slow" },
    () => {
      const { bundle, start } = levelOf(
        [
          "size: a, b",
          "time: c",
          "background: #000 scroll d",
          "sprite hero :> look: name; size: c, d; at: a, b; speed: e; gravity: f; move: player",
          "sprite foe :> look: #fff; size: e..f, a; grid: a, b at c, d gap e; speed: f; angle: a; move: chase hero @if a > b; move: flee hero @if c > d; move: wander",
          "sprite rival :> look: #fff; at: e, f; speed: d; move: bot novice",
          "sprite shot :> look: #fff; spawn: on fire from hero; spawn: e per minute from left; speed: b..c; gravity: a / n",
          "on shot touches foe, hero, rival, top, right :> bounce shot; n += e",
          "on hero, rival touches foe :> block hero; block foe; m = f % n",
        ],
        `var name = "x"\n${[..."abcdef"].map((name) => `var ${name} = 1`).join("\n")}`,
      );
      const value = fc.oneof(
        fc.integer(),
        fc.integer({ min: -3, max: 40 }),
        fc.constantFrom("text", Number.NaN, 1e300, true),
      );
      fc.assert(
        fc.property(fc.array(value, { minLength: 7, maxLength: 7 }), (parameters) => {
          const simulation = new Simulation(bundle, { ...start, parameters });
          const pilot = new Autopilot(simulation);
          run(simulation, 10, () => [pilot.input()]);
          expect(stateOf(simulation).sprites.flat(2).every(Number.isFinite)).toBe(true);
        }),
        { numRuns: 40, seed: 1 },
      );
    },
    60_000,
  );
});

describe("a damaged bundle", () => {
  test.each([
    ["rules.goal", (rules) => Object.assign(rules, { goal: 9 })],
    ["rules.sprites.0.look", (rules) => Object.assign(rules.sprites[0], { look: ["eval", "1"] })],
    ["rules.touches.0.sprites.0", (rules) => rules.touches[0].sprites.unshift(99)],
    ["rules.conditions.0.when.1", (rules) => Object.assign(rules.conditions[0], { when: ["parameter", 99] })],
    ["rules.counters.0.label", (rules) => Object.assign(rules.counters[0], { label: 1e6 })],
    ["rules.counters", (rules) => rules.counters.pop()],
    ["rules.sprites", (rules) => Object.assign(rules, { sprites: null })],
  ])("is refused at %s", (path, damage) => {
    const bundle = structuredClone(cabinet);
    damage(bundle.levels[0].rules);
    expect(() => validateLevels(bundle)).toThrow(new FormatError(`This story bundle is damaged at levels.0.${path}.`));
  });
});
