import { expect, it } from "vitest";
import { generate } from "./generate.js";
import { bundlesOf, Endless, lower, onInkjs, playthroughs } from "./judge.js";

const FIRST = Number(process.env.INK_SEED ?? 0);
const COUNT = Number(process.env.INK_STORIES ?? 40);

/** Says whether the story could be compared at all. */
function compare(seed) {
  const story = generate(seed);
  const ink = onInkjs(story);
  if (!ink) return false;
  const lowered = lower(story);
  const errors = lowered.diagnostics.filter(({ severity }) => severity === "error");
  for (const { code, message } of errors) expect(code, `seed ${seed}: ${message}`).toBe("ink-unsupported");
  if (errors.length > 0) return false;
  try {
    for (const { expected, actual, picks } of playthroughs(ink, bundlesOf(lowered), 5, 10)) {
      expect(actual, `seed ${seed}, choices ${picks}:\n${story}`).toEqual(expected);
    }
  } catch (error) {
    if (!(error instanceof Endless)) throw error;
  }
  return true;
}

it("plays random stories as inkjs does, or refuses them", { timeout: COUNT * 3000 }, () => {
  const compared = Array.from({ length: COUNT }, (_, index) => compare(FIRST + index)).filter(Boolean);
  // Refusing everything would also never differ.
  expect(compared.length).toBeGreaterThan(COUNT * 0.6);
});
