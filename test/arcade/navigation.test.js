import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { playWithBot } from "../../runtime/arcade/index.ts";
import { bundleAt, bundleOf } from "../support/compile.js";
import { ROOT } from "../support/files.js";
import { hero, sprite } from "./cases/parts.js";
import { levelOf, mapOf, run, simulationOf, startOf } from "./support.js";

function wins({ bundle, start }, skill, plays = 10) {
  const goal = start.outcomes[bundle.levels[start.index].rules.goal];
  const results = Array.from({ length: plays }, (_, seed) => playWithBot(bundle, { ...start, seed }, skill, seed));
  return results.filter(({ outcome }) => outcome === goal).length;
}

describe.each([
  ["crypt", 1],
  ["dunes", 2],
])("the cabinet's %s", (name, choice) => {
  test("is under 60 lines", () => {
    expect(
      readFileSync(join(ROOT, `stories/cabinet/${name}.adv`), "utf8")
        .trimEnd()
        .split("\n").length,
    ).toBeLessThan(60);
  });

  test("is won by an expert at least 8 times in 10, and never by an idle player", { tags: "slow" }, () => {
    const bundle = bundleAt(join(ROOT, "stories/cabinet/cabinet.adv"));
    const level = { bundle, start: startOf(bundle, [4, choice]) };
    expect(level.start.id).toBe(name);
    expect(wins(level, "expert")).toBeGreaterThanOrEqual(8);
    expect(wins(level, "idle")).toBe(0);
  });
});

const FRAME = [
  "time: 30",
  "goal: won",
  "on time up :> finish late",
  "sprite wall :> look: #777",
  "on hero touches wall :> block hero",
];
const EXIT = [
  'legend: "#" wall, "@" hero, ">" exit',
  "sprite exit :> look: #0f0",
  "on hero touches exit :> finish won",
];
const thing = (mark, name, ...keys) => [`legend: "${mark}" ${name}`, sprite(name, "size: 24, 24", ...keys)];
const WALKER = hero("move: player", "speed: 150");
const JUMPER = hero("move: player", "speed: 180", "jump: 72");
const deadly = (name) => `on hero touches ${name} :> finish dead`;

describe("an expert", () => {
  test.each([
    [
      "pulls a lever that no counter knows of",
      ["#########", "#@...#.>#", "#.##.D..#", "#L#..#..#", "#########"],
      [
        WALKER,
        ...thing("L", "lever"),
        ...thing("D", "door"),
        "on hero touches door :> block hero",
        "on hero touches lever :> remove door",
      ],
    ],
    [
      "spends a key on a door",
      ["#########", "#@...#.>#", "#.##.D..#", "#k#..#..#", "#########"],
      [
        WALKER,
        ...thing("k", "key"),
        ...thing("D", "door"),
        "on hero touches key :> remove key; n += 1",
        "on hero touches door @if n == 0 :> block hero",
        "on hero touches door @if n > 0 :> remove door; n -= 1",
      ],
    ],
    [
      "walks into a chest that blocks it",
      ["#######", "#@...C#", "#.#####", "#..D.>#", "#######"],
      [
        WALKER,
        ...thing("C", "chest"),
        ...thing("D", "door"),
        "on hero touches chest :> block hero; n = 1",
        "on hero touches door @if n == 0 :> block hero",
      ],
    ],
    [
      "goes the long way round lava",
      ["#######", "#@.~.>#", "#.###.#", "#.....#", "#######"],
      [WALKER, ...thing("~", "lava"), deadly("lava")],
    ],
    [
      "steps aside for a guard",
      ["##############", "#@#####.######", "#.........g..#", "############>#", "##############"],
      [
        WALKER,
        ...thing("g", "guard", "speed: 60", "angle: 270"),
        "on guard touches wall :> bounce guard",
        deadly("guard"),
      ],
    ],
    [
      "that is larger than a tile keeps to the wide ways",
      ["##########", "#....#...#", "#.@.....>#", "#....#...#", "#..####..#", "#........#", "#........#", "##########"],
      [sprite("hero", "size: 48, 48", "move: player")],
    ],
    [
      "climbs through platforms",
      ["..>..", "..=..", ".....", "..=..", ".....", "..=..", "..@..", "#####"],
      [JUMPER, 'legend: "=" plank', "sprite plank :> look: #fff", "on hero touches plank from above :> block hero"],
    ],
    [
      "jumps pits and spikes",
      ["..................", "..................", "..................", "@.......^^...^...>", "###...############"],
      [JUMPER, ...thing("^", "spike"), deadly("spike, bottom")],
    ],
    [
      "shoots what bars its way",
      ["#########", "#@....X>#", "#########"],
      [
        WALKER,
        ...thing("X", "crate"),
        sprite("shot", "size: 4, 4", "spawn: on fire from hero", "angle: 90", "speed: 300"),
        "on hero touches crate :> block hero",
        "on shot touches crate :> remove crate; remove shot; n += 1",
      ],
    ],
  ])("%s", (_, rows, lines) => {
    expect(wins(levelOf([mapOf(rows, 32), ...FRAME, ...EXIT, ...lines]), "expert", 5)).toBe(5);
  });

  test("clears a maze of dots, and leaves by an edge", () => {
    const rules = ["on hero touches dot :> remove dot", "on hero touches right @if left(dot) == 0 :> finish won"];
    const map = mapOf(["#######", "#@ooo.#", "#o#o#o.", "#ooooo#", "#######"], 32);
    expect(
      wins(levelOf([map, 'legend: "#" wall, "@" hero', WALKER, ...thing("o", "dot"), ...FRAME, ...rules]), "expert", 5),
    ).toBe(5);
  });

  test("jumps in a level that has no map", () => {
    const source = readFileSync(join(ROOT, "test/arcade/levels/jump.adv"), "utf8").replace(
      "speed: 400",
      "speed: 200\n    jump: 90",
    );
    const bundle = bundleOf(source);
    expect(wins({ bundle, start: startOf(bundle) }, "expert", 5)).toBe(5);
  });
});

test("a rival finds its own way", () => {
  const map = mapOf(["#####", "#@#o#", "#.#.#", "#...#", "#####"], 32);
  const level = [
    map,
    'legend: "#" wall, "@" hero',
    hero("move: bot average"),
    ...thing("o", "coin"),
    ...FRAME.slice(3),
  ];
  const simulation = simulationOf([...level, "on hero touches coin :> remove coin; n += 1"]);
  run(simulation, 180);
  expect(simulation.counters[0]).toBe(1);
});
