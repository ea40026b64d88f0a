import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkBundle } from "../../compiler/check/index.ts";
import { compileText } from "../../compiler/compile.ts";
import { Coverage } from "../../compiler/playtest/coverage.ts";
import { applyMove, Story } from "../../runtime/index.ts";
import { bundleAt, bundleOf } from "../support/compile.js";
import { ROOT } from "../support/files.js";

const tableOf = (name, rows) =>
  `table ${name}\n  | id | size |\n${Array.from({ length: rows }, (_, row) => `  | ${name}${row} | ${row} |\n`).join("")}`;

const findingsOf = (source) =>
  checkBundle(bundleOf(source)).diagnostics.map(({ code, line, message }) => ({ code, line, message }));
const linesOf = (source) =>
  findingsOf(source).map(({ code, line }) => `${code} ${source.split("\n")[line - 1].trim()}`);

describe("the checker speaks of the author's line, once", () => {
  test("a line under a loop is dead only if all its copies are", () => {
    const source = `${tableOf("Box", 3)}var n: 0..1 = 0
== a
@for b in Box where b.size >= n
    @if b.size == 1
        Just one row gets here. {b.size == n ? Never | Always}.
    @if b.size == 7
        None does.
* Open {b} @for b in Box where b.size > 1
* Lift {b} @for b in Box where b.size < n
* Kick {b} @for b in Box where b.size > 7
@end`;
    expect(linesOf(source)).toEqual([
      "unreachable-branch Just one row gets here. {b.size == n ? Never | Always}.",
      "unreachable-branch @if b.size == 7",
      "unreachable-choice * Lift {b} @for b in Box where b.size < n",
      "unreachable-choice * Kick {b} @for b in Box where b.size > 7",
    ]);
  });

  test("a shared choice that one menu offers is alive, and does not bring a dead scene to life", () => {
    const source = `var lit = false
== a
* @from anywhere
@set lit = true
-> b
== b
* @from anywhere
-> c @if not lit
@end
== c
* @from anywhere
@end
== anywhere @shared
* Read @if lit
* Fly @if lit and not lit
* Wait`;
    expect(linesOf(source)).toEqual([
      "unreachable-branch -> c @if not lit",
      "unreachable-scene == c",
      "unreachable-ending @end",
      "unreachable-choice * Fly @if lit and not lit",
    ]);
  });

  test("a line that leads somewhere else for each row is alive if one of them gets there", () => {
    const doors = "table Door\n  | id | open | leads |\n  | red | false | b |\n  | tan | true | c |\n";
    const source = `${doors}== a\n@for d in Door\n    -> d.leads @if d.open\n-> b\n== b\n-> c\n== c\n@end`;
    expect(linesOf(source)).toEqual(["unreachable-code -> b", "unreachable-scene == b"]);
  });

  test("what follows a loop that never runs out is dead", () => {
    const source = `${tableOf("Box", 2)}== a\n@for b in Box\n    * Go\n        @end\n    Inside.\nAfter.\n@end`;
    const [{ line, endLine }, ...others] = checkBundle(bundleOf(source)).diagnostics;
    expect([line, endLine, others]).toEqual([9, 11, []]);
  });

  test("a shared choice is not called dead for a menu that is only entered at a label", () => {
    const source =
      "== a\n* @from x\n-> b.in\n== b\n* @from x\n* Stay\n    @label in\n    @end\n@end\n== x @shared\n* Wait";
    expect(linesOf(source).filter((finding) => finding.includes("Wait"))).toEqual([]);
  });

  test("a fault in many copies is one finding", () => {
    const source = `${tableOf("Box", 3)}== a\n* Weigh {b} @for b in Box\n    {6 / (b.size / 2)}\n@end`;
    expect(linesOf(source)).toEqual(["division-by-zero {6 / (b.size / 2)}"]);
  });

  test("a storylet that always loses is told from one that never opens", () => {
    const members = [
      "drizzle @in events @if hour >= 2",
      "dawn @in events @if hour == 0 @priority 2",
      "storm @in events @if hour >= 1 @priority 1",
      "ghost @in events @if hour > 5",
    ].map((line) => `== ${line}\n@return`);
    const source = `var hour: 0..3 = 0\n== a\n@call best(events)\n@set hour += 1\n* Wait -> a\n* Go\n@end\n${members.join("\n")}`;
    expect(findingsOf(source).map(({ code, message }) => `${code}: ${message}`)).toEqual([
      "unreachable-scene: No player can reach the scene `drizzle`. Whenever it is open, `storm` is open too, and is picked first.",
      "unreachable-scene: No player can reach the scene `ghost`. `hour > 5` is never true on line 3: `hour` is at most 3.",
    ]);
  });

  test("state in rows is unused only if no row's is read", () => {
    const source = `${tableOf("Box", 3)}var Box.open = false\nvar Box.idle = 0\n== a\n{Box.Box1.open}\n@end`;
    expect(findingsOf(source)).toEqual([{ code: "unused", line: 7, message: expect.stringContaining("`Box.idle`") }]);
  });

  test("coverage lists a choice once, as reached if any copy is", () => {
    const bundle = bundleOf(
      `${tableOf("Box", 3)}== x @shared\n* Wait\n== a\n* Open @for b in Box\n* @from x\n* @from x\n@end`,
    );
    const coverage = new Coverage(bundle);
    applyMove(new Story(bundle, { observer: coverage }), "2");
    expect(coverage.list().map(({ name, isReached }) => `${name} ${isReached}`)).toEqual([
      '"Wait" false',
      "a true",
      '"Open" true',
    ]);
  });
});

describe("the limit on unrolling", () => {
  const refusal = (source) =>
    compileText(source).diagnostics.map(({ code, line }) => `${code} ${source.split("\n")[line - 1].trim()}`);

  test("names the loop that multiplies", () => {
    const source = `${tableOf("Box", 200)}== s\n@for a in Box\n    @for b in Box\n        * Pick @for c in Box\n@end`;
    expect(refusal(source)).toEqual(["too-many-copies * Pick @for c in Box"]);
  });

  test("holds in an expression, and for state", () => {
    const nested = "{count(a in Box where count(b in Box where count(c in Box) > 0) > 0)}";
    expect(refusal(`${tableOf("Box", 200)}== s\n${nested}\n@end`)).toEqual([`too-many-copies ${nested}`]);
    expect(refusal(`${tableOf("Box", 800)}var Box.near(Box) = false\n== s\n@end`)).toEqual([
      "too-many-copies var Box.near(Box) = false",
    ]);
  });

  test("stops lets and shared scenes that double", { tags: "slow" }, () => {
    const steps = Array.from({ length: 40 }, (_, n) => n + 1);
    const lets = steps.map((n) => `let f${n}(x: integer) = f${n - 1}(x + 1) + f${n - 1}(x + 2)\n`).join("");
    expect(refusal(`let f0(x: integer) = x\n${lets}== s\n{f40(1)}\n@end`)).toEqual([
      expect.stringMatching(/^too-many-copies let/),
    ]);
    const scenes = steps.map((n) => `== m${n} @shared\n* @from m${n - 1}\n* @from m${n - 1}\n`).join("");
    expect(refusal(`== s\n* @from m40\n@end\n== m0 @shared\n* Go\n${scenes}`)).toEqual([
      expect.stringMatching(/^too-many-copies \* @from/),
    ]);
  });

  test("a bundle grows with the rows that its choices are for", () => {
    const sizeFor = (rows) => {
      const choices = "* Open {b} @for b in Box where not b.open @once\n    @set b.open = true\n    @call look(b)";
      const source = `${tableOf("Box", rows)}var Box.open = false\n== a\n${choices}\n@end\n== look(b: Box)\n@set b.open = false\n{b.size}\n@return`;
      return JSON.stringify(bundleOf(source)).length;
    };
    expect(sizeFor(2000) / sizeFor(200)).toBeLessThan(12);
  });
});

test("only a scene's own values need anything new of the runtime, and they are not the host's to see", () => {
  const rows = `${tableOf("Box", 2)}var Box.open = false\nvar Box.near(Box): 0..3 = it.size\nlet twice(n: integer) = n * 2\n`;
  const unrolled = bundleOf(
    `${rows}== a\n@call best(g)\n* @from x @for b in Box\n@end\n== x @shared\n* {twice(1)} @once\n== t @in g\n@return`,
  );
  expect(unrolled.features).toEqual([]);
  const passing = bundleOf(`${rows}== a\n-> b(1)\n== b(n: 0..3)\n@var m = n\n* {m}\n@end`);
  expect(passing.features).toEqual(["locals"]);
  expect(new Story(passing).variables).toEqual({
    "Box.Box0.open": false,
    "Box.Box1.open": false,
    "Box.Box0.near.Box0": 0,
    "Box.Box0.near.Box1": 0,
    "Box.Box1.near.Box0": 1,
    "Box.Box1.near.Box1": 1,
  });
});

test("a level can pick a row's state by one of its counters", () => {
  const speed = "who.gap(pick(score > 0, Box1, Box0))";
  const level = `arcade run "Run"\n  time: 1\n  counter score "S": 0..1 = 0\n  sprite dot\n    look: "#fff"\n    at: 9, 9\n    speed: ${speed}\n  on time up\n    finish over`;
  const source = `${tableOf("Box", 2)}var Box.gap(Box): 0..9 = 0\nvar who: Box = Box1\n${level}\n== a\n@play run\n@on over\n    @end`;
  expect(JSON.stringify(bundleOf(source).levels[0].rules)).toContain('["counter",0]');
});

test.each(["knight", "deadline", "flyers"])("%s, which uses none of the new forms, needs no new feature", (name) => {
  expect(
    bundleAt(join(ROOT, "stories", name, `${name}.adv`)).features.filter((feature) => feature !== "arcade"),
  ).toEqual([]);
});
