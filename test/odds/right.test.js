import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readBundle } from "../../compiler/emit/read-bundle.ts";
import { chartOf } from "../../compiler/odds/chart.ts";
import { oddsOf } from "../../compiler/odds/index.ts";
import { loadBundle } from "../../runtime/format/validate.ts";
import { bundleOf } from "../support/compile.js";

const beside = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const ending = (odds, id) => odds.endings.find((each) => each.id === id);

describe("the best chance, where it takes a very rare run of throws", () => {
  const table = (length, prize, home) =>
    `var run: 0..${length} = 0\n== table\n* Throw\n    @set run = pick(random(1, 6) == 6, run + 1, 0)\n` +
    `    -> prize @if run == ${length}\n    -> table\n* Walk away\n    -> won @if chance(${home})\n    @end lose\n` +
    `== prize\n-> won @if chance(${prize})\n@end lose\n== won\n@end win`;

  test("sixteen sixes", () => {
    const odds = oddsOf(bundleOf(beside("sixes.adv")));
    expect(odds.exact).toBe(true);
    expect(ending(odds, "jackpot").best).toBe(1);
  });

  test.each([
    [30, 100, 50, 1],
    [30, 90, 50, 0.9],
    [30, 40, 50, 0.5],
    [3, 90, 50, 0.9],
  ])("%i sixes for %i%, or walk away with %i%", (length, prize, home, best) => {
    expect(ending(oddsOf(bundleOf(table(length, prize, home))), "won").best).toBeCloseTo(best, 11);
  });
});

describe("a tally that is taken % something", () => {
  const tally = (start, step, leave = "* Go") =>
    `var n = ${start}\n== a\n* Add\n    @set n += ${step}\n    -> a\n${leave}\n@end win @id odd @if n % 2 == 1\n@end lose @id even`;

  test.each([
    ["rises in great steps", tally(0, 1_000_000_000)],
    ["starts near the edge", tally(2_147_483_640, 2)],
    [
      "rises for as long as twenty sixes take",
      "var n = 0\nvar run: 0..20 = 0\n== a\n* Throw\n@set n += 2\n@set run = pick(random(1, 6) == 6, run + 1, 0)\n" +
        "-> a @if run < 20\n@end win @id odd @if n % 2 == 1\n@end lose @id even",
    ],
  ])("is not exact if it %s", { tags: "slow" }, (_, source) => {
    expect(oddsOf(bundleOf(source), { budgetSeconds: 0.2 })).toMatchObject({
      exact: false,
      reason: expect.stringContaining("largest integer"),
    });
  });

  test("is exact if play leaves long before the edge", () => {
    const odds = oddsOf(bundleOf(tally(0, 3)));
    expect(odds.exact).toBe(true);
    expect(ending(odds, "odd").random).toBeCloseTo(1 / 3, 11);
  });
});

test("a sample tells an ending that is impossible from one that it never met", () => {
  const bundle = bundleOf(
    "var n = 0\nvar key = false\n== a\n@set n += 1000000000\n@end win @id locked @if key\n" +
      "@end win @id rare @if random(1, 1000000000) == 1\n@end @id plain @if n % 2 == 0\n-> a",
  );
  const odds = oddsOf(bundle);
  expect(ending(odds, "locked")).toMatchObject({ random: 0, margin: 0, reachable: false });
  expect(ending(odds, "rare")).toMatchObject({ random: 0, reachable: true });
  expect(ending(odds, "rare").margin).toBeGreaterThan(0);
  const chart = chartOf(bundle, odds, {}, false);
  expect(chart).toMatch(/^locked +win +0% +impossible$/m);
  expect(chart).toMatch(/^rare +win +not met /m);
});

test("an operation with more operands than it takes is damaged", () => {
  expect(() => readBundle(beside("extra-operands.json"))).toThrow("damaged at code.14.1");
  const whole = JSON.stringify(bundleOf("var n = 1\n== a\n{n > 0 ? *x*}\n@set n += 1\n@end"));
  for (const operation of [/\["set",0,.*?\]\]/, /\["get",0\]/, /\["em","x"\]/]) {
    expect(whole).toMatch(operation);
    const longer = whole.replace(operation, (found) => `${found.slice(0, -1)},0]`);
    expect(() => loadBundle(longer)).toThrow("damaged");
  }
});
