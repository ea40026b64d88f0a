import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { advc, folderWith } from "../support/files.js";

const FLAWED = `var brave = false
== gate
* Enter
    -> hall @if chance(50)
    @end win "In"
* Wait -> pit
* Boast @if brave
    @end lose @id boast
== hall
* Open @needs brave -> gate
== pit
* Shout -> pit
`;

const checked = (source, ...flags) => {
  const { status, stdout, stderr } = advc(["check", "in/t.adv", "--json", ...flags], {
    cwd: folderWith({ "in/t.adv": source }),
  });
  return { status, stderr, ...JSON.parse(stdout) };
};

test("--json gives findings and endings, with witnesses", () => {
  const report = checked(FLAWED);
  expect(report).toMatchObject({ status: 1, stderr: "", ok: false, complete: true });
  expect(report.diagnostics).toContainEqual(
    expect.objectContaining({
      code: "dead-end",
      severity: "error",
      file: "in/t.adv",
      line: 10,
      column: 1,
      witness: ["choose 1", "roll true"],
    }),
  );
  expect(report.endings).toMatchObject([
    { id: "gate", rank: "win", title: "In", reachable: true, witness: ["choose 1", "roll false"] },
    { id: "boast", rank: "lose", title: null, reachable: false },
  ]);
});

test("--strict fails on a warning, unless a comment silences it", () => {
  const warned = "== a\n* Stay\n* Never @if false\n@end";
  expect(checked(warned)).toMatchObject({ status: 0, ok: true });
  expect(checked(warned, "--strict")).toMatchObject({ status: 1, ok: false });
  const silenced = warned.replace("* Never", "// advc-ignore unreachable-choice\n* Never");
  expect(checked(silenced, "--strict")).toMatchObject({ status: 0, ok: true, diagnostics: [] });
});

test("--json still gives one value when the story does not compile, or is not there", () => {
  expect(checked("== a\n-> b")).toMatchObject({
    status: 1,
    ok: false,
    complete: false,
    diagnostics: [{ code: "unknown-target" }],
    endings: [],
  });
  const { status, stdout } = advc(["check", "gone.adv", "--json"], { cwd: folderWith() });
  expect([status, JSON.parse(stdout).ok]).toEqual([2, false]);
});

test("a terminal shows a witness in the choices' own words", () => {
  const { stderr } = advc(["check", "t.adv"], { cwd: folderWith({ "t.adv": FLAWED }) });
  expect(stderr).toMatch(/\[dead-end\][\s\S]*To see it happen:\n {2}1\. .*Enter/);
});

test("a bundle gets the same findings as its source", () => {
  const cwd = folderWith({ "t.adv": FLAWED });
  advc(["t.adv", "--no-check"], { cwd });
  expect(advc(["check", "t.json", "--json"], { cwd }).stdout).toBe(advc(["check", "t.adv", "--json"], { cwd }).stdout);
});

test("--witnesses writes tests that pass, and keeps one that the author has taken over", () => {
  const cwd = folderWith({ "t.adv": FLAWED });
  advc(["check", "t.adv", "--witnesses", "found"], { cwd });
  expect(readdirSync(join(cwd, "found")).sort()).toEqual([
    "dead-end-line-10.play",
    "ending-gate.play",
    "trap-line-12.play",
  ]);
  expect(advc(["test"], { cwd }).stdout).toContain("3 passed, 0 failed");
  writeFileSync(join(cwd, "found/ending-gate.play"), "mine");
  expect(advc(["check", "t.adv", "--witnesses", "found"], { cwd }).status).toBe(2);
  expect(readFileSync(join(cwd, "found/ending-gate.play"), "utf8")).toBe("mine");
});

test("the knight checks with no warning, and all seven endings are reached", () => {
  const report = JSON.parse(advc(["check", "--strict", "--json", "stories/knight/knight.adv"]).stdout);
  expect(report).toMatchObject({ ok: true, complete: true });
  expect(report.endings.map(({ reachable }) => reachable)).toEqual(Array(7).fill(true));
});

test.each(["play", "odds"])("%s --json gives one value for a story that does not compile", (command) => {
  const { status, stdout } = advc([command, "t.adv", "--json"], { cwd: folderWith({ "t.adv": "== a\n-> b" }) });
  expect([status, JSON.parse(stdout)]).toEqual([1, { error: "The story has errors." }]);
});

test("sampled odds give each playthrough its own text dice", () => {
  const cwd = folderWith({ "t.adv": "var n: 0..1 = 0\n== a\n{any: a | {1 / n}}\n@end" });
  expect(JSON.parse(advc(["odds", "t.adv", "--json"], { cwd }).stdout).endings[0].random).toBeCloseTo(0.5, 1);
});
