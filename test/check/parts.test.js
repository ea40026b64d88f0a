import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../../compiler/check/budget.ts";
import { apply } from "../../compiler/check/graph/terms.ts";
import { checkBundle } from "../../compiler/check/index.ts";
import { combine } from "../../compiler/check/ranges/interval.ts";
import { ALL, Bdd, NONE } from "../../compiler/check/symbolic/bdd.ts";
import { INT_MAX, INT_MIN } from "../../runtime/format/code.ts";
import { bundleOf } from "../support/compile.js";

test("the range of a result holds every result, at the ends of 32 bits too", () => {
  const number = fc.oneof(
    fc.integer({ min: -4, max: 4 }),
    fc.integer(),
    fc.constantFrom(INT_MIN, INT_MAX, INT_MIN + 1),
  );
  const inRange = fc.tuple(number, number, number).map((three) => three.sort((a, b) => a - b));
  const operator = fc.constantFrom("+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "min", "max");
  const holds = (op, [aLow, a, aHigh], [bLow, b, bHigh]) => {
    const { low, high } = combine(op, { low: aLow, high: aHigh }, { low: bLow, high: bHigh });
    return INT_MIN <= low && low <= apply(op, a, b) && apply(op, a, b) <= high && high <= INT_MAX;
  };
  fc.assert(fc.property(operator, inRange, inRange, holds), { numRuns: 20_000, seed: 1 });
});

test("sets behave as their truth tables do, while their table grows", () => {
  const bdd = new Bdd(new Budget(Infinity));
  const setOf = (table, level = 0) => {
    if (table.length === 1) return table[0] ? ALL : NONE;
    const half = table.length / 2;
    return bdd.node(level, setOf(table.slice(0, half), level + 64), setOf(table.slice(half), level + 64));
  };
  const table = fc.array(fc.boolean(), { minLength: 128, maxLength: 128 });
  const agrees = (a, b) => {
    const [setA, setB] = [setOf(a), setOf(b)];
    const each = (join) => setOf(a.map((holds, row) => join(holds, b[row], row)));
    expect(bdd.and(setA, setB)).toBe(each((x, y) => x && y));
    expect(bdd.or(setA, setB)).toBe(each((x, y) => x || y));
    expect(bdd.minus(setA, setB)).toBe(each((x, y) => x && !y));
    expect(bdd.forget(setA, bdd.node(128, NONE, ALL))).toBe(each((x, _, row) => x || a[row ^ 16]));
    expect(bdd.and(bdd.simplify(setA, setB), setB)).toBe(bdd.and(setA, setB));
  };
  fc.assert(fc.property(table, table, agrees), { numRuns: 200, seed: 1 });
  expect(bdd.size).toBeGreaterThan(4096);
});

test("a loop whose ranges are slow to settle is given up on soundly", { tags: "slow" }, () => {
  // Each number that the story names is one more round for the ranges.
  const texts = Array.from({ length: 800 }, (_, i) => `{n == ${3 * i + 3} ? Round}`);
  const loop = "== a\n@set n += 1\n* Again @if n < 2500 -> a\n* Stop -> b";
  const bundle = bundleOf(`var n = 0\n${loop}\n== b\n${texts.join("\n")}\n{n == 2500 ? Last} {n > 2500 ? Past}\n@end`);
  const { complete, diagnostics } = checkBundle(bundle, { budgetSeconds: 120 });
  expect(complete).toBe(true);
  expect(diagnostics.map(({ message }) => message.split(".")[0])).toEqual(['The text "Past" is never shown']);
});
