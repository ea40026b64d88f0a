// What the check says of the ink that the converter refuses.
import { describe, expect, it } from "vitest";
import { check } from "./findings.js";

const listed = ({ diagnostics }) =>
  diagnostics.filter(({ severity }) => severity !== "note").map(({ code, line }) => `${line} ${code}`);

const POP = "\n== function pop(ref list)\n~ temp x = LIST_MIN(list)\n~ list -= x\n~ return x";

describe.each([true, false])("with play on inkjs set to %s", (plays) => {
  it.each([
    [
      "an item that is never gained",
      "LIST Bag = key, gem\n- (top)\n* [Take] \n ~ Bag += key\n -> top\n+ {Bag ? key} [Open] -> END\n+ {Bag ? gem} [Sell] -> top\n+ [Wait] -> top",
      ["7 unreachable-choice"],
    ],
    [
      "a thread whose choices run out",
      "-> hub\n== hub\nHall.\n<- talk\n-> hub_end\n= hub_end\n* [Look] -> hub\n== talk\n* [Ask] -> hub",
      ["7 dead-end"],
    ],
    [
      "a choice for each item, with its own temporary",
      `LIST Bag = (a), (b), c\n-> shop\n== shop\n<- each(Bag)\n-> DONE\n== each(left)\n~ temp x = pop(left)\n{left: <- each(left)}\n+ [{x}]\n {x == b: Bee.}\n {x == c: Sea.}\n -> END${POP}`,
      ["11 unreachable-branch"],
    ],
    [
      "a loop over a list in a global",
      `LIST Bag = (a), (b), c\nVAR left = ()\n- (top)\n~ left = Bag\n- (lap)\n~ temp x = pop(left)\n{x:\n<- sell(x)\n-> lap\n}\n+ [Go] -> END\n== sell(x)\n+ [{x}]\n ~ Bag -= x\n {x == c: Sea.}\n -> top${POP}`,
      ["15 unreachable-branch"],
    ],
    [
      "recursion over a list",
      `LIST Bag = (a), b\n* [Take]\n ~ Bag += b\n* [Leave]\n- {total(Bag) == 3: Both.}\n{total(Bag) == 2: Never.}\n== function total(list)\n{not list:\n~ return 0\n}\n~ return LIST_VALUE(pop(list)) + total(list)${POP}`,
      ["6 unreachable-branch"],
    ],
    [
      "a tunnel that is left by a divert and entered again",
      "VAR lit = false\n-> hub\n== hub\n+ [Shop] -> shop ->\n -> END\n+ {lit} [Read] -> hub\n== shop\n+ [Leave] ->->\n+ [Back] -> hub",
      ["6 unreachable-choice"],
    ],
    ["a float that is only shown", "VAR w = 1.5\n- (top)\n+ [Add]\n ~ w = w * 1.1\n {w} -> top\n+ [Stop] -> END", []],
    [
      "a text that is built",
      'VAR n = "a"\n* [B]\n ~ n = n + "b"\n* [None]\n- {n == "ab": Yes.}\n{n == "b": No.}',
      ["6 unreachable-branch"],
    ],
    ["names with no normalisation", '{"\u00e9" == "e\u0301": Same.}', ["1 unreachable-branch"]],
    [
      "a label that is only entered by a divert",
      "LIST L = a\n* {L} [Shut]\n Never.\n * * (inner) [In]\n  Seen.\n  -> END\n * * [Out] -> END\n* [Go] -> inner",
      ["2 unreachable-choice", "4 unreachable-choice", "7 unreachable-choice"],
    ],
    [
      "a divert through a number",
      "VAR next = 0\n* [Set]\n ~ next = -> a\n* [Skip]\n- -> next\n== a\n-> END",
      ["5 ink-error"],
    ],
    [
      "a tunnel in a thread, which asks whether a turn has passed",
      "-> h\n== h\n<- side(-> chat, -> h)\n+ [Go] -> END\n== side(-> run, -> back)\n~ temp n = TURNS()\n-> run ->\n{n != TURNS(): -> back}\nNever.\n-> DONE\n== chat\n+ [Talk] Yes.\n- ->->",
      ["9 unreachable-code"],
    ],
    [
      "a tunnel that goes on by a variable's first value",
      "LIST L = a\nVAR on = -> b\n-> t ->\n-> END\n== t\n-> on\n== b\n->->",
      [],
    ],
    [
      "knots and branches that open with a sequence",
      "LIST L = (a)\n-> k\n== k\n{~Red|Blue}\n{L:{One|Two}}\n-> m\n== m\n{&{L:Yes}|No}\n-> END",
      [],
    ],
    [
      "a parameter that is read after a choice with a condition in its text",
      "VAR lit = false\n~ lit = RANDOM(0, 1)\n-> shop(3)\n== shop(price)\n* Pay {lit:now|later}\n {price == 3: Three.}\n {price == 0: Free.}\n -> END",
      ["7 unreachable-branch"],
    ],
    ["a list against a number", "LIST L = (a)\nVAR n = 0\n* [Go]\n {L > n}\n* [Stay]\n- -> END", ["4 ink-error"]],
    ["a temporary that is not set", "* [Pay]\n ~ temp paid = 2\n* [Run]\n- {paid} -> END", ["4 ink-unset"]],
    [
      "a value that was never returned",
      "{f(1) + 1}\n{f(0) + 1}\n== function f(x)\n{x:\n~ return 1\n}",
      ["2 assertion"],
    ],
    ["a die with no faces", "LIST L = a\n* [Roll] {RANDOM(1, LIST_COUNT(L))}\n* [Go]\n- -> END", ["2 empty-draw"]],
    ["a division by zero", "VAR n = 0\n* [Share] {12 / n}\n* [Go]\n- -> END", ["2 division-by-zero"]],
    ["a loop with no stop", "LIST L = a\n* [Spin] -> a2\n* [Go] -> END\n== a2\n-> a2", ["5 infinite-loop"]],
    ["a trap", "LIST L = a\n* [Dive] -> cave\n* [Go] -> END\n== cave\n+ [Shout] -> cave", ["5 trap"]],
    ["an EXTERNAL whose result is thrown away", "EXTERNAL ring()\n~ ring()\n-> END", []],
    [
      "an EXTERNAL with a fallback",
      "EXTERNAL luck()\n{luck(): Lucky.}\n== function luck\n~ return 0",
      ["2 unreachable-branch"],
    ],
  ])("%s", (_, story, expected) => {
    const report = check(story, { plays });
    expect(listed(report)).toEqual(expected);
    expect(report.complete).toBe(true);
  });
});

describe("what is not modelled is unknown there, and only there", () => {
  const FLOATS =
    "VAR w = 1.0\nVAR lit = false\n- (top)\n+ [Add]\n ~ w = w * 1.1\n -> top\n+ [Stop]\n- {w > 9: Heavy.}\n{w < 0: Light.}\n{lit: Lit.}";

  it("is never called dead, and play decides what it can", { tags: "slow" }, () => {
    expect(listed(check(FLOATS, { budgetSeconds: 2 }))).toEqual(["9 undecided", "10 unreachable-branch"]);
    expect(listed(check(FLOATS, { plays: false }))).toEqual(["8 undecided", "9 undecided", "10 unreachable-branch"]);
  });

  it("goes for a product that leaves 32 bits", () => {
    const story = "VAR seed = 7\n~ seed = seed * 1103515245\n{seed == 2147483647: Clamped.}";
    expect(listed(check(story, { plays: false }))).toEqual(["3 undecided"]);
  });

  it("makes a fault that needs an EXTERNAL's result an assumed one", () => {
    const { diagnostics } = check("EXTERNAL luck()\n-> a\n== a\n{luck() != 40: -> END}\nStuck.");
    expect(diagnostics).toMatchObject([{ code: "dead-end", severity: "warning", assumed: true, witness: ["type 40"] }]);
  });

  it("forces no throw once the story has seeded its dice", () => {
    const { diagnostics } = check("~ SEED_RANDOM(3)\n-> a\n== a\n{RANDOM(1, 1000) != 2: -> END}\nStuck.", {
      budgetSeconds: 0.5,
    });
    expect(diagnostics.map(({ code }) => code)).not.toContain("dead-end");
  });
});

describe("a text that keeps doubling", () => {
  it("is no fault from turn to turn", () => {
    const story = 'VAR s = "x"\n- (top)\n+ [Echo]\n ~ s = s + s\n -> top\n+ {s ? "y"} [Why] -> top\n+ [Go] -> END';
    expect(listed(check(story, { budgetSeconds: 1 }))).toEqual(["6 undecided"]);
  });

  it("stops play within one turn", () => {
    const { diagnostics } = check('VAR s = "x"\n- (top)\n~ s = s + s\n{top < 40: -> top}', { budgetSeconds: 1 });
    expect(diagnostics).toContainEqual(expect.objectContaining({ code: "ink-error", line: 3, witness: [] }));
  });
});

it("reports a dead end at each line that inkjs names for it", () => {
  const story = "-> hub\n== hub\n* [A] -> a\n* [B] -> b\n== a\nAy.\n-> hub\n== b\nBee.\n-> hub";
  expect(check(story).diagnostics).toMatchObject([
    { code: "dead-end", line: 3, severity: "note" },
    { code: "dead-end", line: 6, witness: ["choose 2", "choose 1"], message: expect.stringContaining("line 3") },
    { code: "dead-end", line: 9, witness: ["choose 1", "choose 1"] },
  ]);
});

it("puts the error at the place to mend, when inkjs names one line of another knot", () => {
  expect(
    check("VAR lit = false\nHello.\n-> cave\n== cave\n~ lit = true").diagnostics.filter(({ witness }) => witness),
  ).toMatchObject([
    { code: "dead-end", line: 2, severity: "note" },
    { code: "dead-end", line: 5, severity: "error" },
  ]);
});

it("calls nothing unreachable that Inky's rounding reaches", () => {
  const story =
    "VAR debt = -7\n~ debt = debt / 2\n-> pay\n== pay\n{debt == -3: -> oops}\n{debt > 0: Credit.}\n-> END\n== oops\nA loose end.";
  expect(listed(check(story))).toEqual(["2 ink-division", "6 unreachable-branch"]);
});

it("says how ink has changed", () => {
  expect(check("Hello. # a|b").diagnostics).toMatchObject([
    { code: "ink-syntax", line: 1, fix: expect.stringContaining("2.1") },
  ]);
});

describe("starts", () => {
  const GAME =
    "VAR met = false\n== bob\n~ met = true\n* [Hello] -> END\n== ann\n{met: You know Bob.}\n-> END\n== attic\n-> END";

  it("are suggested once, for a story with no opening flow", () => {
    const { complete, diagnostics } = check(GAME);
    expect(complete).toBe(false);
    expect(diagnostics).toMatchObject([{ code: "ink-no-start", fix: expect.stringContaining("--start bob") }]);
  });

  it("come in any order, and a fault that needs one twice is a note", () => {
    const report = check(GAME, { starts: ["bob", "ann"] });
    expect(report.complete).toBe(true);
    expect(listed(report)).toEqual(["8 unreachable-scene", "9 unreachable-ending"]);
    expect(report.diagnostics[0]).toMatchObject({
      code: "dead-end",
      severity: "note",
      witness: ["start bob", "choose 1", "goto bob"],
    });
  });
});
