import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkBundle } from "../../compiler/check/index.ts";
import { compile } from "../../compiler/compile.ts";
import { inkFrontEnd } from "../../compiler/ink/index.ts";
import { makeStory } from "../bench/make-story.mjs";
import { bundleAt, bundleOf } from "../support/compile.js";
import { describeWithCorpus, ROOT } from "../support/files.js";
import { played } from "./compare.js";

/** Speed is for the benchmarks. Here the budget must never be what decides. */
const PATIENT = { budgetSeconds: 150 };

const withCodes = ({ diagnostics }, ...codes) => diagnostics.filter(({ code }) => codes.includes(code));
const placesOf = (findings) => findings.map(({ code, line }) => `${code} ${line}`);

describe("stories with known faults", () => {
  const sizes = { gates: 200, hub: 30, map: 50 };
  const planted = Object.keys(sizes).flatMap((family) =>
    [undefined, "dead-end", "trap"].map((plant) => [family, plant]),
  );

  test.each(planted)("%s, with a planted %s", (family, plant) => {
    const { source, truth } = makeStory(family, { size: sizes[family], seed: 5, plant });
    const bundle = bundleOf(source);
    const report = checkBundle(bundle, PATIENT);
    expect(report.complete).toBe(true);
    expect(placesOf(withCodes(report, "dead-end", "trap", "unreachable-branch"))).toEqual(placesOf(truth));
    expect(played(bundle, report.endings[0].witness).page.ending.id).toBe("finale");
    expect(report.endings[0].shortest).toBe(true);
    if (family === "hub") expect(report.endings[0].witness).toHaveLength(sizes.hub - 4);
    for (const { witness } of withCodes(report, "dead-end"))
      expect(played(bundle, witness).page.fault.code).toBe("dead-end");
  });

  test.each([
    ["saga", 1500],
    ["novel", 1500],
    ["stats", 8],
  ])("%s is decided, and has no fault or trap", (family, size) => {
    const report = checkBundle(bundleOf(makeStory(family, { size }).source), PATIENT);
    expect(report).toMatchObject({ complete: true, endings: [{ reachable: true, shortest: true }] });
    expect(report.diagnostics.filter(({ witness }) => witness)).toEqual([]);
  });

  test("tracking a few variables at a time agrees with searching every state", () => {
    for (const seed of [1, 2, 3]) {
      const bundle = bundleOf(makeStory("stats", { size: 7, seed }).source);
      const [whole, sliced] = [{ play: false }, { whole: false }].map((layers) =>
        checkBundle(bundle, { ...PATIENT, layers }),
      );
      expect([whole.complete, sliced.complete]).toEqual([true, true]);
      expect(sliced.unreached).toEqual(whole.unreached);
    }
  });
});

test("a long chain of small hubs is decided, though thousands of its flags wait to be read", () => {
  const hub = (i) =>
    `== c${i}\n* Ask @once -> c${i}\n* Look @once -> c${i}\n* Wait @if visits(c${i}) > 3\n* @auto\n-> c${i + 1}`;
  const source = `${Array.from({ length: 1500 }, (_, i) => hub(i)).join("\n")}\n== c1500\n@end`;
  const { complete, diagnostics } = checkBundle(bundleOf(source), PATIENT);
  expect(complete).toBe(true);
  expect(diagnostics.map(({ code }) => code)).toEqual(Array(1500).fill("unreachable-choice"));
});

describe("past its budget", () => {
  test("with no time, it claims nothing", () => {
    const report = checkBundle(bundleOf(makeStory("hub", { plant: "trap" }).source), { budgetSeconds: 0 });
    expect(report).toMatchObject({
      complete: false,
      endings: [{ reachable: null }],
      diagnostics: [{ code: "undecided" }],
    });
    expect(report.diagnostics[0].fix).toContain("--budget");
    expect(report.unreached).not.toContain(1);
  });

  test("wherever it is cut off, a planted trap is found or said to be open", () => {
    const { source, truth } = makeStory("hub", { size: 40, plant: "trap" });
    const bundle = bundleOf(source);
    for (const budgetSeconds of [0.002, 0.01, 0.04, 0.15, 0.5]) {
      const report = checkBundle(bundle, { budgetSeconds });
      const traps = placesOf(withCodes(report, "trap"));
      expect(withCodes(report, "unreachable-scene", "unreachable-ending", "dead-end")).toEqual([]);
      if (report.complete || traps.length > 0) expect(traps).toEqual(placesOf(truth));
      expect(withCodes(report, "undecided").length > 0).toBe(!report.complete);
    }
  });

  test("it names the number that needs a range, and the range settles it", () => {
    const story = (range) =>
      bundleOf(
        `var debt${range} = 0\n== a\n* Borrow\n    @set debt += 5\n    -> a\n* Repay @if debt > 0\n    @set debt -= 1\n    -> a\n* Leave @if debt == 0\n    @end`,
      );
    const heard = [];
    const { diagnostics } = checkBundle(story(""), { ...PATIENT, onProgress: (doing) => heard.push(doing) });
    expect(diagnostics).toMatchObject([{ code: "undecided", line: 3 }]);
    expect(diagnostics[0].fix).toContain("`var debt: 0..100 = 0`");
    expect(heard).not.toContain("");
    expect(checkBundle(story(": 0..100"), PATIENT)).toMatchObject({ complete: true, diagnostics: [] });
  });

  test("calls that double at every depth do not exhaust memory", () => {
    const depths = Array.from({ length: 40 }, (_, i) => `== d${i}\n@call d${i + 1}\n@call d${i + 1}\n@return`);
    const report = checkBundle(bundleOf(`== a\n@call d0\n@end\n${depths.join("\n")}\n== d40\n@return`), {
      budgetSeconds: 0.5,
    });
    expect(report).toMatchObject({ complete: false, diagnostics: [{ code: "undecided" }] });
  });
});

test.each(["knight", "deadline", "flyers"])("the story %s is decided, with no warning", (name) => {
  const bundle = bundleAt(join(ROOT, "stories", name, `${name}.adv`));
  const { complete, diagnostics, endings } = checkBundle(bundle, PATIENT);
  expect(complete).toBe(true);
  expect(diagnostics.filter(({ severity }) => severity !== "note")).toEqual([]);
  for (const { id, witness } of endings) expect(played(bundle, witness).page.ending.id).toBe(id);
});

describeWithCorpus("The Intercept", "ink", (folder) => {
  test("is decided, and has one dead end", () => {
    const { bundle } = compile("TheIntercept.ink", (file) => readFileSync(join(folder, file)), {
      frontEnd: inkFrontEnd,
    });
    const report = checkBundle(bundle, PATIENT);
    const faults = report.diagnostics.filter(({ witness }) => witness);
    expect(report.complete).toBe(true);
    expect(placesOf(faults)).toEqual(["dead-end 758"]);
    expect(played(bundle, faults[0].witness).page.fault.line).toBe(758);
  });
});
