import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bundleOf } from "../support/compile.js";
import { diagnosticsOfTest } from "../support/examples.js";
import { advc, folderWith, ROOT } from "../support/files.js";

const STORY = `table Foe
  | id  | name      | holds |
  | rat | "the rat" | key   |
  | bat | "the bat" | key   |
item key "a key"
var foe: Foe = rat
var mood: calm | cross = calm
var n = 0
var text = ""
let big = n > 3
== hall
It’s a *big* hall.
* Throw @id dice
    Before.
    @set n = random(1, 6)
    @pause
    @set foe = random(Foe)
    After {n}.
    -> hall
* Sign
    @input text "Name?"
    -> hall
* Locked @needs key -> hall
* Fall
    @unfinished
* Leave
@end win
`;

/** Parsed from JSON, since a test has only the bundle to go on. */
const bundle = JSON.parse(JSON.stringify(bundleOf(STORY)));
const findings = (lines) =>
  diagnosticsOfTest(`story s.adv\n${lines}`, () => bundle).map(({ code, line }) => `${code} ${line - 1}`);

describe("a .play file", () => {
  test.each([
    ["text, whatever its quotes and markup", "expect text It's a big\nexpect text a *big* hall"],
    [
      "choices",
      "expect choice Locked\nexpect disabled choice Locked\nexpect enabled choice dice\nexpect no choice Fly",
    ],
    [
      "rolls, across a pause",
      "choose dice\nroll 5\nroll bat\nexpect text Before.\nexpect text After 5.\nexpect scene hall",
    ],
    ["an expectation before a roll", "1\nexpect text Before.\nexpect n == 0\nroll 2\nexpect n == 2"],
    [
      "every kind of name",
      '1\nroll 4\nroll bat\nexpect big and foe == bat and foe.name == "the bat" and not foe.holds and mood == calm',
    ],
    ["places", "1\nexpect seen(dice) and visits(hall.dice) == 1 and visits(hall) == 2"],
    ["input, into a variable named like a form", 'choose Sign\ntype  Kim Lee\nexpect text == "Kim Lee"'],
    ["a fault", "// a comment\n\nCHOOSE fall\nexpect fault dead-end"],
    ["an ending", "choose 5\nexpect ending HALL"],
    ["the seed's own dice", "seed 3\n1\nexpect n == 4"],
  ])("passes on %s", (_, lines) => {
    expect(findings(lines)).toEqual([]);
  });

  test.each([
    ["text from before the last move", "choose Leave\nexpect text hall", "failed-expectation 2"],
    ["a choice that is not there", "expect choice Fly", "failed-expectation 1"],
    ["a part of a choice that is there", "expect no choice ocked", "failed-expectation 1"],
    ["nothing to look for", "expect ending", "bad-test 1"],
    ["a choice that is there", "expect no choice Throw", "failed-expectation 1"],
    ["a choice that is not enabled", "expect enabled choice Locked", "failed-expectation 1"],
    ["another scene", "expect scene attic", "failed-expectation 1"],
    ["an ending too soon", "expect ending hall", "failed-expectation 1"],
    ["a fault that does not come", "expect fault dead-end", "failed-expectation 1"],
    ["a false condition", "expect n == 1", "failed-expectation 1"],
    ["a condition that is no boolean", "expect n", "type-mismatch 1"],
    ["an unknown name", "expect gold > 0", "unknown-name 1"],
    ["a disabled choice", "choose Locked", "refused-move 1"],
    ["an unclear choice", "choose L", "refused-move 1"],
    ["an impossible roll", "1\nroll 7", "refused-move 2"],
    ["an unused roll", "1\nroll 1\nroll rat\nroll 1", "refused-move 4"],
    ["a move after the end", "5\n1", "refused-move 2"],
    ["a fault that it does not expect", "choose Fall\n1", "unexpected-fault 1"],
    ["a late seed", "1\nseed 2", "bad-test 2"],
    ["a bad seed", "seed -1", "bad-test 1"],
  ])("fails on %s", (_, lines, finding) => {
    expect(findings(lines)).toEqual([finding]);
  });
});

describe("advc test", () => {
  test("it runs every test under a folder, and says where one fails", () => {
    const cwd = folderWith({
      "s.adv": STORY,
      "t/good.play": "story ../s.adv\n5",
      "t/bad.play": "story ../s.adv\nexpect n == 4",
    });
    const { status, stdout, stderr } = advc(["test"], { cwd });
    expect([status, stdout]).toEqual([1, "FAIL  t/bad.play\npass  t/good.play\n\n1 passed, 1 failed\n"]);
    expect(stderr).toMatch(/t\/bad\.play:2:1: error \[failed-expectation\]\n.*`n` is 0/);
  });

  test("finding no test is no success", () => {
    expect(advc(["test"], { cwd: folderWith() }).status).toBe(2);
  });

  test("--coverage lists the scenes and choices that no test reaches", () => {
    const cwd = folderWith({
      "s.adv": "== a\n* Left -> b\n* Right -> c\n== b\n@end\n== c\n@end",
      "t.play": "story s.adv\n1",
    });
    expect(advc(["test", "--coverage"], { cwd }).stdout).toContain(
      's.adv: the tests reach 2 of 3 scenes and 1 of 2 choices. Not reached:\n  s.adv:3  choice "Right"\n  s.adv:6  scene c\n',
    );
  });

  test.each(["knight", "cabinet"])("the tests of %s reach every scene, and it passes a strict check", (name) => {
    expect(advc(["test", "--coverage", `stories/${name}`]).stdout).toMatch(/reach (\d+) of \1 scenes/);
    expect(advc(["check", "--strict", `stories/${name}/${name}.adv`]).status).toBe(0);
  });

  test("the shipped stories pass their tests, and the knight's reach every ending", () => {
    expect(advc(["test", "stories"])).toMatchObject({ status: 0, stderr: "" });
    const folder = join(ROOT, "stories/knight/tests");
    const endings = readdirSync(folder).map(
      (name) => /expect ending (\w+)/.exec(readFileSync(join(folder, name), "utf8"))[1],
    );
    expect(new Set(endings).size).toBe(7);
  });
});
