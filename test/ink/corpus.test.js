import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeWithCorpus } from "../support/files.js";
import { check, deadTexts, replay } from "./findings.js";
import { bundlesOf, lower, onInkjs, playthroughs } from "./judge.js";

const read = (path) => readFileSync(path, "utf8").replace(/^\uFEFF/, "");

describeWithCorpus("The Intercept", "ink", (folder) => {
  const source = read(join(folder, "TheIntercept.ink"));

  it("plays as on inkjs, and is rightly judged", { timeout: 600_000 }, () => {
    const ink = onInkjs(source);
    const lowered = lower(source);
    const seen = new Set();
    for (const { expected, actual } of playthroughs(ink, bundlesOf(lowered), 1000, Infinity)) {
      expect(actual).toEqual(expected);
      for (const { text, choices } of expected) for (const line of [...text, ...choices]) seen.add(line);
    }

    const { complete, diagnostics } = check(lowered, 120);
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    expect(complete).toBe(true);
    expect(errors.map(({ code }) => code)).toEqual(["dead-end"]);
    expect(replay(ink, errors[0].witness).problems).toEqual([expect.stringContaining("ran out of content")]);

    const dead = deadTexts(source, diagnostics, /\w[\w ,.']{15,}\w/g);
    const shown = [...seen].join("\n");
    expect(dead.length).toBeGreaterThan(0);
    expect(dead.filter((text) => shown.includes(text))).toEqual([]);
  });
});

describeWithCorpus("ink-proof", "ink-proof", (folder) => {
  it("plays most cases as on inkjs, and refuses the rest by line", { timeout: 120_000 }, () => {
    let played = 0;
    for (const name of readdirSync(folder)) {
      const path = join(folder, name, "story.ink");
      const source = existsSync(path) ? read(path) : undefined;
      const ink = source !== undefined && onInkjs(source);
      if (!ink) continue;
      const lowered = lower(source);
      if (!lowered.bundle) {
        expect(lowered.diagnostics, name).toContainEqual(expect.objectContaining({ code: "ink-unsupported" }));
        continue;
      }
      const bundles = bundlesOf(lowered);
      if (/shuffle|RANDOM/.test(source)) continue;
      for (const { expected, actual } of playthroughs(ink, bundles, 10, 10)) expect(actual, name).toEqual(expected);
      played++;
    }
    expect(played).toBeGreaterThanOrEqual(40);
  });
});
