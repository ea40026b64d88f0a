import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { advc, folderWith, ROOT } from "../support/files.js";
import { lower } from "./judge.js";

const sourceOf = (story) => lower(story).source;

describe("the imported source", () => {
  it("is what the manual shows", () => {
    const [, ink, adv] = /```ink\n(.*?)```\s*```adv\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/ink.md"), "utf8"));
    expect(sourceOf(ink)).toBe(adv);
  });

  it("has labels only where something goes to them or counts them", () => {
    expect(sourceOf("- (a) A\n* (b) B\n* (c) C\n- (d) {c}\n- (e) E\n+ Again -> e").match(/@(label|id) \w+/g)).toEqual([
      "@id c",
      "@label e",
    ]);
  });

  it("keeps comments above their lines", () => {
    const story =
      "// The purse\nVAR n = 1\n-> a\n/* The\n   start */\n== a\n* [Go] // at once\n  TODO: more\n  Gone {n}.\n- -> END";
    expect(sourceOf(story)).toBe(
      "// The purse\nvar n = 1\n\n// The\n// start\n== a\n// at once\n* Go @once\n    // TODO: more\n    Gone {n}.\n\n@end\n",
    );
  });

  it("makes a `let` of a formula, and keeps dice in place", () => {
    const story = "VAR n = 0\n~ n = RANDOM(1, 6) + 1\n{rich():Rich.}\n== function rich\n~ return n > 3";
    expect(sourceOf(story)).toBe(
      "var n = 0\nlet rich = n > 3\n\n== opening\n@set n = random(1, 6) + 1\n{rich ? Rich.}\n@end\n",
    );
  });

  it("takes the title and the author from the first tags", () => {
    const { bundle, source } = lower('# title: The "Ferry"\n# author: A. Writer\nFog.\n# title: Late');
    expect(source).toMatch(/^story "The \\"Ferry\\""\n {4}author: "A. Writer"\n\n/);
    expect(bundle.story.author).toBe("A. Writer");
  });

  it("makes one line of a block sequence", () => {
    expect(sourceOf("{cycle:\n- Tick.\n- Tock.\n}")).toBe("== opening\n{cycle: Tick. | Tock.}\n@end\n");
  });
});

describe("advc import", () => {
  it("writes a story that plays, and will not write over it", { tags: "slow" }, () => {
    const cwd = folderWith({
      "ink/tale.ink": "INCLUDE more.ink\n* Go\n- -> more",
      "ink/more.ink": "== more\nEnd.\n-> END",
    });
    expect(advc(["import", "ink/tale.ink"], { cwd })).toMatchObject({ status: 0, stderr: "" });
    const play = (story) => advc(["play", story, "--json"], { cwd, input: "1\n" }).stdout;
    expect(play("tale.adv")).toContain('["Go","End."]');
    expect(play("tale.adv")).toBe(play("ink/tale.ink"));
    expect(advc(["import", "ink/tale.ink"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("tale.adv"),
    });
    expect(advc(["import", "ink/tale.ink", "-o", "-"], { cwd }).stdout).toBe(
      readFileSync(join(cwd, "tale.adv"), "utf8"),
    );
  });

  it("lists every refused place, and writes nothing", () => {
    const cwd = folderWith({ "a.ink": "INCLUDE b.ink\n{1.5}\n<- k", "b.ink": "LIST l = x\n== k\n-> END" });
    const { status, stderr } = advc(["import", "a.ink"], { cwd });
    expect(status).toBe(1);
    expect(stderr.match(/[ab]\.ink:\d+/g)).toEqual(["a.ink:2", "a.ink:3", "b.ink:1"]);
    expect(existsSync(join(cwd, "a.adv"))).toBe(false);
  });

  it("says so if the file is missing, or is no ink", () => {
    const cwd = folderWith({ "a.adv": "== a\n@end" });
    for (const file of ["gone.ink", "a.adv"]) {
      expect(advc(["import", file], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(file) });
    }
  });
});
