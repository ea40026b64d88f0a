import { describe, expect, it } from "vitest";
import { Story } from "../../runtime/vm/story.ts";
import { CASES, REFUSED } from "./cases.js";
import { bundlesOf, lower, onInkjs, playOurs, playthroughs } from "./judge.js";

describe("plays as on inkjs, directly and after import", () => {
  it.each(Object.entries(CASES))("%s", (_, story) => {
    for (const { expected, actual } of playthroughs(onInkjs(story), bundlesOf(lower(story)), 12, 8)) {
      expect(actual).toEqual(expected);
    }
  });
});

describe("refuses every line with", () => {
  it.each(Object.entries(REFUSED))("%s", (_, [story, lines, reason]) => {
    expect(onInkjs(story)).toBeDefined();
    const { bundle, source, diagnostics } = lower(story);
    expect([bundle, source]).toEqual([undefined, undefined]);
    expect([...new Set(diagnostics.map(({ line }) => line))]).toEqual(lines);
    for (const { code, message } of diagnostics) {
      expect(code).toBe("ink-unsupported");
      expect(message).toContain(reason);
    }
  });
});

describe("chance", () => {
  const textsOf = (story) =>
    bundlesOf(lower(story)).flatMap((bundle) =>
      Array.from({ length: 60 }, (_, seed) => playOurs(bundle, [], seed)[0].text.join(" ")),
    );
  const sixTimes = (block) => `VAR n = 0\n- (top)\n${block}\n{top < 6: -> top}`;

  it("throws each face of RANDOM, once for each call", () => {
    expect(new Set(textsOf("~ temp d = RANDOM(-3, -1) / 2\n{d} {RANDOM(1, 2) == 1:a|b}"))).toEqual(
      new Set(["-2 a", "-2 b", "-1 a", "-1 b"]),
    );
  });

  it.each([
    ["inline", "{~a|b|c}"],
    ["block", "{shuffle:\n- a\n~ n++\n- b\n- c\n}"],
  ])("deals all of an %s shuffle in each round", (_, block) => {
    const rounds = textsOf(sixTimes(block)).flatMap((text) => [text.slice(0, 5), text.slice(6)]);
    expect(new Set(rounds)).toEqual(new Set(["a b c", "a c b", "b a c", "b c a", "c a b", "c b a"]));
  });

  it("ends a shuffle that is once or stopping", () => {
    expect(new Set(textsOf(sixTimes("{shuffle once:\n- a\n- b\n}")))).toEqual(new Set(["a b", "b a"]));
    expect(new Set(textsOf(sixTimes("{shuffle stopping:\n- a\n- b\n- z\n}")))).toEqual(
      new Set(["a b z z z z", "b a z z z z"]),
    );
  });

  it("warns that SEED_RANDOM does nothing", () => {
    expect(lower("Hello.\n~ SEED_RANDOM(1)").diagnostics).toMatchObject([{ code: "ink-seed", line: 2 }]);
  });
});

describe("the host", () => {
  it("hears a tag between brackets when its choice is picked", () => {
    const story = new Story(lower("* [Run # fast]\n- Gone.").bundle);
    expect(story.page.events).toEqual([]);
    expect(story.choose(1).events).toEqual([{ type: "emit", name: "choice tag", values: ["fast"] }]);
  });

  it("is told of a division by zero", () => {
    expect(new Story(lower("VAR n = 0\nFine.\n{1 / n}").bundle).page.fault).toMatchObject({
      code: "division-by-zero",
      file: "story.ink",
      line: 3,
    });
  });
});

it("finds a file from the entry file's folder, wherever the file that includes it is", () => {
  const files = {
    "story.ink": "INCLUDE ../shared/a.ink",
    "../shared/a.ink": "INCLUDE parts/b.ink",
    "parts/b.ink": "INCLUDE c.ink",
    "c.ink": "Found.",
  };
  for (const bundle of bundlesOf(lower(files))) expect(playOurs(bundle, [])[0].text).toEqual(["Found."]);
});

describe("bad input", () => {
  it.each([
    ["ink's own errors", "Fine.\n-> nowhere", { code: "ink-syntax", file: "story.ink", line: 2 }],
    [
      "an error in an included file",
      { "story.ink": "INCLUDE a/b.ink", "a/b.ink": "\n{oops" },
      { file: "a/b.ink", line: 2 },
    ],
    ["a missing file", "Fine.\nINCLUDE gone.ink", { code: "unreadable-file", line: 2 }],
    [
      "a missing file whose name ends another's",
      { "story.ink": "INCLUDE data.ink\nINCLUDE a.ink", "data.ink": "" },
      { code: "unreadable-file", line: 2 },
    ],
    ["a file outside the folder", "INCLUDE ../secret.ink", { code: "outside-root", line: 1 }],
    ["a file that includes itself", "INCLUDE story.ink", { code: "ink-syntax", line: 1 }],
    ["nesting that overflows inkjs", "{true:".repeat(5000), { code: "ink-syntax", line: 1 }],
    ["a very long sum", `{${"1 + ".repeat(400)}1}`, { code: "ink-unsupported", line: 1 }],
  ])("names the place of %s", (_, story, expected) => {
    const { bundle, diagnostics } = lower(story);
    expect(bundle).toBeUndefined();
    expect(diagnostics[0]).toMatchObject(expected);
  });
});
