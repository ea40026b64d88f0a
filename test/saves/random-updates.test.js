import { expect, test } from "vitest";
import { range } from "../check/random-story.js";
import { compareSince } from "./compare-since.js";

const SEEDS = Number(process.env.ADVC_SEEDS ?? 40);

test("--since agrees with a plain search, and each pair of witnesses replays through a real save and load", () => {
  const results = range(SEEDS).flatMap((seed) => {
    const result = compareSince(seed);
    return result ? { ...result, seed } : [];
  });
  if (process.env.ADVC_SEEDS)
    console.log({ pairs: results.length, open: results.filter(({ complete }) => !complete).length });
  expect(results.flatMap(({ seed, flaws }) => flaws.map((flaw) => `seed ${seed}: ${flaw}`))).toEqual([]);
  expect(results.filter(({ complete }) => !complete).length).toBeLessThanOrEqual(SEEDS / 50);
  expect(results.flatMap(({ codes }) => codes)).toEqual(
    expect.arrayContaining(["save-stranded", "save-refused", "save-value-lost", "save-moved"]),
  );
}, 1_800_000);
