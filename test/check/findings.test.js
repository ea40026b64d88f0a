import { describe, expect, test } from "vitest";
import { checkBundle } from "../../compiler/check/index.ts";
import { replay } from "../../runtime/vm/moves.ts";
import { Story } from "../../runtime/vm/story.ts";
import { bundleOf } from "../support/compile.js";

const LEVEL = `arcade game "Game"
  time: 5
  goal: done
  counter score: 0..9 = 0
  sprite hand
    look: "#fff"
    at: 10, 10
    move: player
  on time up
    finish done
`;

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';

function check(source, files) {
  return checkBundle(bundleOf(source, files), { budgetSeconds: 120 });
}

const withoutNotes = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity !== "note");

/** A story, then each finding as `CODE LINE[-END LINE]: part of its message`. */
const DEAD = {
  "an item that is always lost": [
    'item purse "a purse" held\n== a\n@lose purse\n* Pay @if purse\n    Paid.\n* Go\n@end',
    "unreachable-choice 4-5: `purse` is always lost by here (line 3).",
  ],
  "flags that exclude each other": [
    "var brave = false\nvar coward = false\nvar tall = true\n== a\n* Fight\n    @set brave = true\n* Flee\n    @set coward = true\n@if tall and brave and coward\n    Odd.\n@end",
    "unreachable-branch 9-10: `brave` and `coward` are never both true here.",
  ],
  "a number that stays low": [
    "var coins = 1\n== a\n* Work\n    @set coins += 2\n* Rest\n* Buy @needs coins >= 5\n@end",
    "unreachable-choice 6: `coins >= 5` is never true here: `coins` is always 1.",
  ],
  "an elif and an else after a branch that always leaves": [
    "var n = 1\n== a\n@if n > 0\n    -> b\n@elif n < 0\n    Less.\n@else\n    None.\n-> b\n== b\n@end",
    "unreachable-branch 5-6: `n > 0` is always true on line 3",
    "unreachable-branch 7-8: `n > 0` is always true on line 3",
    "unreachable-code 9: `n > 0` is always true on line 3",
  ],
  "a fresh if after a branch that always leaves": [
    "var n = 1\n== a\n@if n > 0\n    -> b\n@if n < 0\n    Less.\n-> b\n== b\n@end",
    "unreachable-code 5-7: `n > 0` is always true on line 3",
  ],
  "a chain of scenes behind a locked door": [
    'item key "a key"\n== a\n-> b @if key\n@end\n== b\n-> c\n== c\n@end win',
    "unreachable-branch 3: `key` is never gained.",
    "unreachable-scene 5-6: `key` is never gained.",
    "unreachable-scene 7-8: The only way to it is from `b`",
    "unreachable-ending 8: the ending `c`",
  ],
  "lines after a call that never returns": [
    "== a\n@call b\nBack.\n-> b\n== b\n@end",
    "unreachable-code 3-4: The `@call` on line 2 never returns.",
  ],
  "a branch in a scene that is called in two states": [
    "var gold = 3\n== a\n@call shop\n@set gold = 7\n@call shop\n@end\n== shop\n@if gold > 10\n    Rich.\n@return",
    "unreachable-branch 8-9: `gold > 10` is never true here, whichever `@call` leads there.",
  ],
  "an auto choice whose condition never holds": [
    "var n = 0\n== a\n* Ask @once -> a\n* @auto @if n > 1\n* @auto\n@end",
    "unreachable-choice 4: `n > 1` is never true here",
  ],
  "a choice whose body is only entered by a jump": [
    "var no = false\n== a\n* Hidden @if no @id inside\n    Live.\n* Go -> inside\n@end",
    "unreachable-choice 3: `no` is never set to true.",
  ],
  "an auto choice that is never needed": ["== a\n* Go\n* @auto\n@end", "unreachable-choice 3: `@auto` is never taken"],
  "a random branch with no weight": [
    "var luck: 0..3 = 0\n== a\n@random\n    * @weight luck\n        Gold.\n    *\n        Mud.\n@end",
    "unreachable-branch 4-5: `luck > 0` is never true here",
  ],
  "a face that no die has": [
    "== a\n@if random(1, 6) > 6\n    Seven.\n@end",
    "unreachable-branch 2-3: `random(…)` is at most 6",
  ],
  "a text that cannot be typed": [
    'var name = ""\n== a\n@input name "Who?"\n{name == "Kim" ? Hello} {name == " Kim" ? Spaced}\n@end',
    'unreachable-branch 4: The text "Spaced" is never shown. `name == " Kim"` is never true here.',
  ],
  "a column of a table": [
    "table Foe\n  | id | might |\n  | ant | 1 |\n  | bee | 2 |\nvar foe: Foe = ant\n== a\n@set foe = random(Foe)\n@if foe.might > 2\n    Run.\n@end",
    "unreachable-branch 8-9: `foe.might > 2` is never true here: `foe.might` is at most 2.",
  ],
  "text in a choice, a sequence and an item's message": [
    'var rich = false\nitem hat "a hat"\n  gained: A hat{rich ? , of gold}.\n== a\n{first: Once. | {hat ? Twice.}}\n* Look\n* Take it {rich ? with thanks}\n    @gain hat\n@end',
    'unreachable-branch 3: The text ", of gold" is never shown.',
    'unreachable-branch 5: The text "Twice." is never shown. Its sequence is never shown often enough',
    'unreachable-branch 7: The text "with thanks" is never shown.',
  ],
  "only the side of a message that a quiet gain keeps from being shown": [
    'var rich = false\nitem hat "a hat"\n  gained: A {rich ? gold | felt} hat.\n== a\n@gain hat quietly\n@gain hat\n@lose hat quietly\n@set rich = true\n@gain hat\n@end',
    'unreachable-branch 3: The text "felt" is never shown.',
  ],
  "the rows that a jump through a table never uses": [
    "table Foe\n  | id | lair |\n  | ant | b |\n  | bee | c |\nvar foe: Foe = ant\n== a\n-> foe.lair\n== b\n@end\n== c\n-> b",
    "unreachable-scene 10-11: the scene `c`",
  ],
  "a balance with no range that never goes below zero": [
    "var gold = 0\n== a\n* Work\n    @set gold += 3\n    -> a\n* Spend @if gold >= 5\n    @set gold -= 5\n    -> a\n* Beg @if gold < 0 -> a\n* Retire @if gold > 500\n    @end",
    "unreachable-choice 9: `gold` is at least 0",
  ],
  "large numbers and few states": [
    "var code = 0\nvar keys: 0..5 = 0\n== a\n@set code = code * 10 + random(1, 4)\n@set keys += 1\n* Press @if keys < 5 -> a\n* Stop\n{code == 43211 ? Open} {code == 43210 ? Jammed}\n@end",
    'unreachable-branch 8: The text "Jammed" is never shown.',
  ],
};

describe("what is dead", () => {
  test.each(Object.entries(DEAD))("%s", (_, [source, ...wanted]) => {
    const report = check(source);
    const found = withoutNotes(report);
    const heads = found.map(({ code, line, endLine }) => `${code} ${line}${endLine === line ? "" : `-${endLine}`}`);
    expect(heads).toEqual(wanted.map((finding) => finding.slice(0, finding.indexOf(":"))));
    for (const [index, { message }] of found.entries()) expect(message).toContain(wanted[index].replace(/^.*?: /, ""));
    expect(report.complete).toBe(true);
  });
});

/** A story, then its one fault as a code, a line and a witness. */
const FAULTS = {
  "a menu that runs out": ["== a\n* Ask @once -> a\n* Leave @if visits(a) == 1\n    @end", "dead-end", 2, ["choose 1"]],
  "a status row, only while it is shown": [
    'var n: 0..2 = 2\nstatus "Share" = 6 / n @if n < 2\n== a\n* Less\n    @set n -= 1\n    -> a\n* Stop\n    @end',
    "division-by-zero",
    2,
    ["choose 1", "choose 1"],
  ],
  "the third showing of a sequence": [
    "var n = 0\n== a\n{cycle: a | b | {1 / n}}\n* Again -> a\n* Stop\n    @end",
    "division-by-zero",
    3,
    ["choose 1", "choose 1"],
  ],
  "an item's message, shown again after a quiet loss": [
    'var n = 1\nitem hat "a hat"\n  gained: A hat for {6 / n}.\n== a\n@gain hat\n* Drop it\n    @lose hat quietly\n    @set n = 0\n* Keep it\n@gain hat\n@end',
    "division-by-zero",
    10,
    ["choose 1"],
  ],
  "one face of a die": [
    "var n = 0\n== a\n@set n = random(1, 1000)\n@assert n != 617\n@end",
    "assertion",
    4,
    ["roll 617"],
  ],
  "a typed word": [
    'var word = ""\n== a\n@input word "Say"\n@assert word != "open up"\n@end',
    "assertion",
    4,
    ["type open up"],
  ],
  "a return after a leave": [
    "== a\n@call b\n@end\n== b\n* Stay\n* Run\n    @leave c\n-> c\n== c\n@return",
    "return-without-call",
    10,
    ["choose 2"],
  ],
  "a loop of pauses": ["== a\n* Go -> b\n* Stop\n    @end\n== b\n@pause\n-> b", "infinite-loop", 7, ["choose 1"]],
};

describe("faults", () => {
  test.each(Object.entries(FAULTS))("%s", (_, [source, code, line, witness]) => {
    const report = check(source);
    expect(withoutNotes(report)).toMatchObject([{ code, line, witness, severity: "error" }]);
    expect(report.complete).toBe(true);
  });

  test("a witness is also given in the choices' own words", () => {
    const source =
      "== a\n* Shut @needs false\n* Roll the *dice*\n@assert not seen(b)\n@label b\n-> a @if chance(50)\n@end";
    const [{ witness, steps }] = check(source).diagnostics.filter(({ code }) => code === "assertion");
    expect(witness).toEqual(["choose 2", "roll true", "choose 2"]);
    expect(steps).toEqual(["Roll the dice", "roll true", "Roll the dice"]);
  });

  test("a loop that ends is a fault only if it takes a million jumps", { tags: "slow" }, () => {
    const counting = (laps) => `var n = 0\n== a\n@set n += 1\n-> a @if n < ${laps}\n@end`;
    expect(check(counting(1_000_000))).toMatchObject({
      complete: true,
      diagnostics: [],
      endings: [{ reachable: true }],
    });
    const report = check(counting(1_000_001));
    expect(report.diagnostics[0]).toMatchObject({ code: "infinite-loop", line: 4, witness: [] });
    expect(report).toMatchObject({ complete: true, endings: [{ reachable: false }] });
  });

  test("the text of an @other choice is read last, as it is listed", () => {
    const source = "var n = 0\n== a\n* Else {1 / n} @other\n* First {n == 0 ? Shown | Hidden}\n@end";
    expect(
      check(source)
        .diagnostics.map(({ message }) => message)
        .join(),
    ).toContain('The text "Hidden"');
  });

  test("an infinite loop full of prose is confirmed", { tags: "slow" }, () => {
    const prose = "A *long* line with {n} coins.\n".repeat(8);
    expect(withoutNotes(check(`var n = 0\n== a\n${prose}-> a`))).toMatchObject([{ code: "infinite-loop", line: 11 }]);
  });

  test("a loop that the dice can leave is no fault", () => {
    expect(check("== a\n-> a @if chance(99)\n@end")).toMatchObject({ complete: true, diagnostics: [] });
  });

  test("a fault that rests on a shuffled text is never passed over", () => {
    const codes = withoutNotes(check("var n = 0\n== a\n{any: a | b | c | d | e | f | {1 / n}}\n@end")).map(
      ({ code }) => code,
    );
    expect(codes.some((code) => code === "division-by-zero" || code === "undecided")).toBe(true);
  });
});

describe("traps", () => {
  const traps = (source) => check(source).diagnostics.filter(({ code }) => code === "trap");

  test("only the loop that play cannot leave is reported, with the move that seals it", () => {
    const source =
      "== a\n* Win\n    @end\n* Dive -> b\n== b\n* Wait -> b\n* Sink -> c\n== c\n* Left -> d\n== d\n* Right -> c";
    const bundle = bundleOf(source);
    const { diagnostics, trapped } = checkBundle(bundle);
    expect(diagnostics).toMatchObject([{ code: "trap", line: 9, witness: ["choose 2"], steps: ["Dive"] }]);
    expect(trapped.map((address) => bundle.positions[address * 3 + 1])).toEqual([9, 11]);
  });

  test("a loop is a trap only in the state that closes its exit", () => {
    const source =
      'item key "a key" held\n== a\n* Drop it @if key\n    @lose key\n    -> a\n* Wait -> a\n* Unlock @needs key\n    @end';
    expect(traps(source)).toMatchObject([{ line: 3, witness: ["choose 1"] }]);
  });

  test("two loops that call the same menu are two traps, and one loop that is called twice is one", () => {
    const start = "== start\n* A -> a\n* B -> b\n* C\n    @end\n";
    const shared = traps(`${start}== ask\n* Yes\n@return\n== a\n@call ask\n-> a\n== b\n@call ask\n-> b`);
    expect(shared.map(({ message }) => /in (.*) with/.exec(message)[1]).sort()).toEqual([
      "`ask` and `a`",
      "`ask` and `b`",
    ]);
    expect(traps(`${start}== pit\n* Wait -> pit\n== a\n@call pit\n@end\n== b\n@call pit\n@end`)).toHaveLength(1);
  });

  test("there is none where a fault can still be reached, or in a story with no ending", () => {
    expect(
      traps("== a\n* Win\n    @end\n* Dive -> b\n== b\n* Wait -> b\n* Break\n    @assert false\n    -> b"),
    ).toEqual([]);
    expect(traps("== a\n* Wait -> a")).toEqual([]);
  });
});

describe("levels", () => {
  test("a fault that needs a counter off its start value is an assumed warning", () => {
    const report = check(`${LEVEL}== a\n@play game\n@on done\n    @assert game.score != 7\n    @end`);
    expect(withoutNotes(report)).toMatchObject([
      { code: "assertion", severity: "warning", assumed: true, witness: ["arcade done score=7"] },
    ]);
    expect(report.levels).toEqual([{ id: "game", witness: [] }]);
  });

  test("a longer way that assumes nothing makes it an error", () => {
    const source = `${LEVEL}== a\n@play game\n@on done\n    @assert game.score == 0 and visits(a) < 3\n* Again -> a\n* Stop\n    @end`;
    const [fault] = withoutNotes(check(source));
    expect(fault).toMatchObject({ code: "assertion", severity: "error" });
    expect(fault.assumed).toBeUndefined();
    expect(replay(new Story(bundleOf(source), { manualDice: true }), fault.witness).fault.code).toBe("assertion");
  });
});

test("what nothing reads or uses gets a note", () => {
  const source = `var idle = 0
var shown = 0
var bySide = 0
let side = bySide > 0
item arrows "Arrows": 0..9 = 0
image seen "a.svg" "A"
image cell "a.svg" "B"
image spare "a.svg" "C"
table Room
  | id | art |
  | den | cell |
var room: Room = den
== a
@set idle += 1
@gain arrows 2
@backdrop seen
@show room.art
{shown} {side}
@end`;
  const { diagnostics } = check(source, { "a.svg": PICTURE });
  expect(diagnostics.map(({ code, severity, line }) => [code, severity, line])).toEqual(
    [1, 5, 8].map((line) => ["unused", "note", line]),
  );
});

test("a dead choice does not hide an undecided label in its body", { tags: "slow" }, () => {
  const stride = "* Stride\n    @set n += 2\n    -> a";
  const source = `var n = 0\n== a\n* Never @if false\n    Dead.\n    @label odd\n${stride}\n* Rest\n-> odd @if n % 2 == 1\n@end`;
  const { diagnostics } = checkBundle(bundleOf(source), { layers: { whole: false, list: false } });
  expect(diagnostics.slice(0, 2)).toMatchObject([
    { code: "unreachable-choice", line: 3, endLine: 4 },
    { code: "undecided", line: 5 },
  ]);
});
