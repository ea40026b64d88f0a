import { expect, test } from "vitest";
import { advc } from "../support/files.js";

const STORY = "stories/deadline/deadline.adv";
// Generous, so that a busy machine cannot turn a proof into a sample.
const BUDGET = ["--budget", "150"];

test("the checker decides everything and finds nothing", () => {
  const report = JSON.parse(advc(["check", STORY, "--strict", "--json", ...BUDGET]).stdout);
  expect(report).toMatchObject({ ok: true, complete: true, diagnostics: [] });
  expect(report.endings.map((ending) => ending.reachable)).toEqual([true, true, true, true, true]);
});

test("perfect play wins at least 70% of the time, and random play under 25%", () => {
  const { exact, endings } = JSON.parse(advc(["odds", STORY, "--json", ...BUDGET]).stdout);
  const win = endings.find((ending) => ending.id === "gold_star");
  expect(exact).toBe(true);
  expect(win.best).toBeGreaterThanOrEqual(0.7);
  expect(win.random).toBeLessThan(0.25);
});

test("the playthroughs reach each ending", () => {
  const { status, stdout } = advc(["test", "stories/deadline"]);
  expect(stdout).toContain("5 passed, 0 failed");
  expect(status).toBe(0);
});

test("it plays to its end in a terminal", () => {
  const { status, stdout } = advc(["play", STORY, "--seed", "2024"], { input: "2\n".repeat(30) });
  expect(stdout).toContain("Day 10. The deadline.");
  expect(stdout).toMatch(/The gold star|A tick, in pencil|See me|Summer school|Transferred to Philosophy/);
  expect(status).toBe(0);
});
