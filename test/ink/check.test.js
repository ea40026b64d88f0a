import { describe, expect, it } from "vitest";
import { advc, folderWith } from "../support/files.js";
import { check, deadTexts, neverShown, replay } from "./findings.js";
import { generate } from "./generate.js";
import { diceFrom, Endless, lower, onInkjs, playInk } from "./judge.js";

const findings = (story) => check(story).diagnostics.map(({ code, line }) => `${line} ${code}`);

describe("findings point at ink lines", () => {
  it.each([
    ["a loose end", "-> a\n== a\n* Stay\n  Stuck.\n* Go -> END", ["4 dead-end"]],
    ["a choice", "-> a\n== a\nText.\n* One -> a\n* Two -> END\n* {a > 5} Three -> a", ["6 unreachable-choice"]],
    ["a line after a divert", "-> a\n== a\n-> END\nNever.", ["4 unreachable-code"]],
    ["a stitch", "-> a\n== a\n= b\n-> END\n= c\n-> b", ["5 unreachable-scene"]],
    ["a function", "Hi.\n== function f\nNever.", ["2 unreachable-scene"]],
    ["a branch", "VAR x = 0\n{x:\n- 0: a\n- 1: b\n}", ["4 unreachable-branch"]],
    ["a silenced line", "-> a\n== a\n-> END\n// advc-ignore unreachable-code\n\nNever.", []],
    ["a tunnel that ends its knot", "-> b -> a\n== a\n-> END\n-> b ->\n== b\n->->", ["4 unreachable-code"]],
    ["a call that ends its knot", "~ f()\n-> a\n== a\n-> END\n~ f()\n== function f\nA\nB", ["5 unreachable-code"]],
    ["the last line of a block", "{RANDOM(0, 1):\n-> END\nNever.\n}", ["3 unreachable-code"]],
    ["a loose end after a block that leaves", "-> a\n== a\n{RANDOM(0, 1):\nBye.\n-> END\n}", ["3 dead-end"]],
    ["the story's last choice", "VAR x = 0\nHello.\n* {not x} A -> END\n* {x} B -> END", ["4 unreachable-choice"]],
  ])("%s", (_, story, expected) => {
    expect(findings(story)).toEqual(expected);
  });

  it("takes the words after a silenced code as a remark", () => {
    expect(lower("// advc-ignore ink-seed kept for Inky\n~ SEED_RANDOM(1)").diagnostics).toEqual([]);
  });

  it("by ink's own path", () => {
    const [{ message }] = check("-> 2nd\n== 2nd\n-> END\n= it\n-> 2nd").diagnostics;
    expect(message).toContain("`2nd.it`");
  });

  it("in an included file, with ink's names", () => {
    const cwd = folderWith({
      "a.ink": "INCLUDE b.ink\n-> hall",
      "b.ink": "== hall\n* Wait -> hall\n== Cellar\n-> END",
    });
    const { status, stdout } = advc(["check", "a.ink", "--json"], { cwd });
    expect(status).toBe(1);
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      { code: "dead-end", file: "b.ink", line: 2, witness: ["choose 1"] },
      { code: "unreachable-scene", file: "b.ink", line: 3, message: expect.stringContaining("Cellar") },
      { code: "unreachable-ending", file: "b.ink", line: 4 },
    ]);
  });
});

describe("says nothing of what the author never wrote", () => {
  it.each([
    [
      "the end after a block that always leaves",
      "VAR x = 0\n-> a\n== a\n~ x = RANDOM(0, 1)\n{x: -> END}\n{not x: -> END}",
    ],
    ["the end after a tunnel that never returns", "-> a\n== a\n-> b ->\n== b\n-> END"],
    ["the top's own ending", "- (top)\n* {top > 0} Go -> END"],
    ["a knot that is only entered at its stitches", "-> a.b\n== a\n= b\n{a} -> END"],
    [
      "a copy of a function",
      "VAR a = 0\nVAR b = 1\n~ f(a)\n~ f(b)\n== function f(ref x)\n{x:\nSet.\n- else:\nUnset.\n}",
    ],
    ["a formula's branches", "{f(0)} {f(1)}\n== function f(x)\n{x:\n~ return 1\n}\n~ return 2"],
    [
      "a count of turns that is only compared",
      "- (top) {TURNS_SINCE(-> bell) > 1:Quiet.} {TURNS() == 3:Three.}\n+ (bell) Ring -> top\n+ Wait -> top\n+ Go -> END",
    ],
    ["a divert through a variable with one target", "VAR to = -> a\n-> to\n== a\n-> END"],
    ["going onwards", "-> t(0) -> t(1) ->\n== t(x)\n{x: ->-> out}\n->->\n== out\n-> END"],
  ])("%s", (_, story) => {
    expect(findings(story)).toEqual([]);
  });
});

const FIRST = Number(process.env.INK_SEED ?? 0);
const COUNT = Number(process.env.INK_STORIES ?? 30);

it("on random stories, finds only real dead ends, and calls nothing dead that inkjs shows", {
  tags: "slow",
  timeout: COUNT * 6000,
}, () => {
  const tally = { witnesses: 0, deadTexts: 0, deadInLine: 0 };
  for (let seed = FIRST; seed < FIRST + COUNT; seed++) {
    const story = generate(seed);
    const ink = onInkjs(story);
    if (!ink) continue;
    const { diagnostics } = check(story, { budgetSeconds: 0.3 });
    const dead = deadTexts(story, diagnostics, /w\d+x/g);
    try {
      for (const { witness } of diagnostics.filter(({ code }) => code === "dead-end")) {
        expect(replay(ink, witness).problems.join(), `seed ${seed}`).toMatch(/(out|end) of content/);
        tally.witnesses++;
      }
      const dice = diceFrom(seed);
      for (let round = 0; round < 8; round++) {
        const { pages } = playInk(ink, (choices, turn) => (turn < 10 ? dice(choices) : undefined));
        const shown = JSON.stringify(pages).match(/w\d+x/g) ?? [];
        expect(
          dead.filter((word) => shown.includes(word)),
          `seed ${seed}`,
        ).toEqual([]);
      }
      tally.deadTexts += dead.length;
      tally.deadInLine += deadTexts(story, diagnostics.filter(neverShown), /w\d+x/g).length;
    } catch (error) {
      if (!(error instanceof Endless)) throw error;
    }
  }
  expect(tally.witnesses).toBeGreaterThan(0);
  expect(tally.deadTexts).toBeGreaterThan(0);
  expect(tally.deadInLine).toBeGreaterThan(0);
});
