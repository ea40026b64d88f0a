import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkBundle } from "../../compiler/check/index.ts";
import { MAP_FORMS, mapOf } from "../../compiler/map/index.ts";
import { layOut } from "../../compiler/map/layout.ts";
import { lookOf } from "../../compiler/map/palette.ts";
import { randomStory } from "../odds/oracle.js";
import { bundleOf } from "../support/compile.js";
import { advc, folderWith } from "../support/files.js";
import { ORCHARD } from "../terminal/support.js";
import { CAVE, HOSTILE_STORY, tangle } from "./stories.js";

const checkedMap = (source, files) => {
  const bundle = bundleOf(source, files);
  return mapOf(bundle, checkBundle(bundle));
};
const describeEdge = ({ nodes }, { from, to, labels, isCall, isDead }) =>
  [
    nodes[from].name,
    isCall ? "calls" : "->",
    nodes[to].name,
    ...labels.map((label) => `"${label}"`),
    ...(isDead ? ["dead"] : []),
  ].join(" ");
const edgesOf = (map) => map.edges.map((edge) => describeEdge(map, edge)).sort();

describe("the graph", () => {
  test("endings have their ranks, and dead parts, traps and faults their marks", () => {
    const { nodes } = checkedMap(CAVE);
    expect(Object.fromEntries(nodes.map((node) => [node.name, lookOf(node)]))).toEqual({
      ...{ mouth: "scene", hall: "scene", echo: "scene", pit: "trap", crack: "fault" },
      ...{ sky: "dead", gold: "win", home: "lose" },
    });
    expect(nodes.filter(({ hasDeadPart }) => hasDeadPart).map(({ name }) => name)).toEqual(["mouth"]);
  });

  test("each edge has the choice that takes it", () => {
    expect(edgesOf(checkedMap(CAVE))).toEqual([
      'crack -> hall "Light the way"',
      'hall -> crack "Squeeze through"',
      'hall -> gold "Search the walls"',
      'hall -> home "Go home"',
      'hall -> pit "Climb down"',
      "hall calls echo",
      'mouth -> hall "Go in"',
      'mouth -> mouth "Take the lamp"',
      'mouth -> sky "Fly over" dead',
      'pit -> pit "Shout"',
    ]);
  });

  test.each([
    ["a level", ORCHARD, ["harvest -> orchard", 'orchard -> cider "full"', 'orchard -> dusk "dusk"']],
    ["choices that meet again", "== a\n* *One* {1 + visits(a)}\n* Two\n-> b\n== b\n@end", ['a -> b "One …" "Two"']],
    [
      "a jump to a label",
      "== a\n-> b.late\n== b\n-> c\n@label late\n-> d\n== c\n@end\n== d\n@end",
      ["a -> b", "b -> c dead", "b -> d"],
    ],
    [
      "a jump through a table",
      "table T\n  | id | to |\n  | x | b |\n  | y | c |\nvar t: T = x\n== a\n@set t = random(T)\n-> t.to\n== b\n@end\n== c\n@end",
      ["a -> b", "a -> c"],
    ],
  ])("%s", (_, source, edges) => expect(edgesOf(checkedMap(source))).toEqual(edges));

  test("random stories are drawn whole, and each way is unbroken and never dead", () => {
    let ways = 0;
    for (let seed = 1; seed <= Number(process.env.ADVC_MAP_STORIES ?? 20); seed++) {
      const source = randomStory(seed);
      const map = checkedMap(source);
      expect(MAP_FORMS.svg(map), source).not.toMatch(/NaN|undefined|Infinity/);
      for (const [ending, { edges }] of Object.entries(map.ways)) {
        const passed = new Set([0]);
        for (const { from, to, isDead } of edges.map((edge) => map.edges[edge])) {
          expect([passed.has(from), isDead, map.nodes[to].isDead], source).toEqual([true, false, false]);
          passed.add(to);
        }
        expect(passed, source).toContain(Number(ending));
        ways++;
      }
    }
    expect(ways).toBeGreaterThan(10);
  });

  test("a finding in an included file marks its own scene", () => {
    const { nodes } = checkedMap('include "b.adv"\n== a\n* Go -> b', {
      "b.adv": "\n== b\n@assert visits(a) == 0\n@end",
    });
    expect(nodes.filter(({ hasFault }) => hasFault).map(({ name, place }) => [name, place])).toEqual([
      ["b", "b.adv:2"],
    ]);
  });

  test("the way to an ending is one that can be played, not just the fewest jumps", () => {
    const map = checkedMap(CAVE);
    const { edges, steps } = map.ways[map.nodes.findIndex(({ name }) => name === "gold")];
    expect(steps).toEqual(["Take the lamp", "Go in", "Search the walls"]);
    expect(edges.map((edge) => map.nodes[map.edges[edge].to].name)).toEqual(["mouth", "hall", "echo", "gold"]);
  });
});

describe("the layout", () => {
  const chain = (size) =>
    `${Array.from({ length: size }, (_, i) => `== s${i}\n* On -> s${i + 1}`).join("\n")}\n== s${size}\n@end`;
  const spokes = (size) => [...Array(size).keys()];
  const star = (size) =>
    `== hub\n${spokes(size)
      .map((i) => `* To ${i} -> s${i}\n`)
      .join("")}${spokes(size)
      .map((i) => `== s${i}\n-> hub\n`)
      .join("")}`;
  const clique = (size) =>
    spokes(size)
      .map(
        (i) =>
          `== s${i}\n${spokes(size)
            .map((to) => `* To ${to} -> s${to}\n`)
            .join("")}`,
      )
      .join("");

  test.each([
    ["one scene", "== a\n@end"],
    ["a small story", CAVE],
    ["a tangle of 1,000", tangle(1000)],
    ["a chain of 1,100", chain(1100)],
    ["a chain of 10,000", chain(10_000)],
    ["a star of 60", star(60)],
    ["a star of 1,000", star(1000)],
    ["60 scenes that all lead to each other", clique(60)],
  ])("%s: the start comes first and no boxes overlap", (_, source) => {
    const map = mapOf(bundleOf(source));
    const { boxes, isSideways } = layOut(map);
    expect(boxes.filter(({ x, y }) => Number.isFinite(x + y))).toHaveLength(map.nodes.length);
    const sorted = [...boxes].sort((a, b) => a.y - b.y);
    const flow = boxes.map(({ x, y }) => (isSideways ? x : y));
    expect(flow[0]).toBe(Math.min(...flow));
    const overlaps = sorted.filter((a, index) => {
      for (let next = index + 1; sorted[next]?.y - a.y < a.height; next++) {
        if (Math.abs(sorted[next].x - a.x) < (sorted[next].width + a.width) / 2) return true;
      }
      return false;
    });
    expect(overlaps).toEqual([]);
  });
});

describe("the text forms", () => {
  const map = () => checkedMap(HOSTILE_STORY);

  test("Graphviz gets the story's words as quoted text", () => {
    const dot = MAP_FORMS.dot(map());
    expect(dot).toContain('\\n&#60;b&#62;&#38;lt;\\"\\\\N\\"]&#60;/b&#62;\\n');
    const outsideQuotes = dot.replace(/"(?:[^"\\\n]|\\.)*"/g, "");
    expect(outsideQuotes).not.toMatch(/["<]|onerror/);
  });

  test("Mermaid gets no mark that it would act on", () => {
    const labels = [...MAP_FORMS.mmd(map()).matchAll(/"(.*)"/g)].map(([, label]) => label);
    for (const label of labels) expect(label.replace(/#\d+;|<br>/g, "")).toMatch(/^[a-z\d ·]*$/i);
    const decoded = labels.map((label) => label.replace(/#(\d+);/g, (_, code) => String.fromCharCode(code)));
    expect(decoded).toEqual(expect.arrayContaining(["<img src=x onerror=f()>", '"|`x`#35;$$;%%']));
  });
});

describe("the command", () => {
  test.each([
    [[], "cave.map.html", "<!doctype html>"],
    [["-o", "out.SVG"], "out.SVG", "<svg "],
    [["-o", "out.dot"], "out.dot", "digraph "],
    [["--format", "mmd"], "cave.map.mmd", "flowchart "],
  ])("%j writes %s, faults and all", (args, file, start) => {
    const cwd = folderWith({ "cave.adv": CAVE });
    expect(advc(["map", "cave.adv", ...args], { cwd }).status).toBe(0);
    const text = readFileSync(join(cwd, file), "utf8");
    expect(text.slice(0, start.length)).toBe(start);
    expect(text).toContain("Squeeze through");
  });

  test("-o - writes the map alone to stdout, and the same each time", () => {
    const [first, second] = [1, 2].map(
      () => advc(["map", "cave.adv", "-o", "-"], { cwd: folderWith({ "cave.adv": CAVE }) }).stdout,
    );
    expect(first).toMatch(/^<svg .*<\/svg>\n$/s);
    expect(second).toBe(first);
  });

  test.each([
    [["-o", "out.png"], /\.svg, \.html, \.dot or \.mmd/],
    [["-o", "cave.adv", "--format", "svg"], /cave\.adv/],
  ])("%j is refused, and nothing is written", (args, reason) => {
    const cwd = folderWith({ "cave.adv": CAVE });
    expect(advc(["map", "cave.adv", ...args], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(reason),
    });
    expect([readdirSync(cwd), readFileSync(join(cwd, "cave.adv"), "utf8")]).toEqual([["cave.adv"], CAVE]);
  });
});
