import type { Variable } from "../graph/graph.ts";
import { type Interval, rangeOfTerm } from "../ranges/interval.ts";
import type { Use } from "../ranges/uses.ts";

/** A range this small is always followed value by value. */
const SMALL_RANGE = 300;

/**
 * Splits a variable's range into the cells that a search tells apart, and gives the lowest value of each. Any split is
 * sound, since the search notices when a cell is too coarse; a good one is small and never too coarse.
 * `detail` caps the single values of a wide range, and `seen` holds values that it had in play.
 * `isCoarse` treats every range as wide.
 */
export function cellsOf(
  { initial, term }: Variable,
  use: Use,
  overall: readonly Interval[],
  detail: number,
  seen: Iterable<number>,
  isCoarse: boolean,
): number[] {
  const range = overall[term.value];
  const starts = new Set([range.low]);
  const cut = (value: number): void => {
    if (value > range.low && value <= range.high) starts.add(value);
  };
  for (const value of use.cuts) cut(value);
  const steps = [...use.steps.values()].map(({ amount, sign }) => {
    const { low, high } = rangeOfTerm(amount, (variable) => overall[variable]);
    return sign > 0 ? { low, high } : { low: -high, high: -low };
  });
  let { low, high } = range;
  if (!use.isValueRead) {
    // Once a count that never falls is past all that it is compared with, its value no longer matters.
    const cuts = [...starts].slice(1).sort((a, b) => a - b);
    if (cuts.length === 0) return [range.low];
    if (steps.every((step) => step.low >= 0)) high = cuts[cuts.length - 1] - 1;
    if (steps.every((step) => step.high <= 0)) low = cuts[0];
    if (steps.length === 0) high = low - 1;
  }
  const single = (value: number): void => {
    cut(value);
    cut(value + 1);
  };
  if (high - low < Math.max(detail, isCoarse ? 0 : SMALL_RANGE))
    for (let value = low; value <= high; value++) single(value);
  else {
    const isRegular = !use.isComputed && steps.length > 0 && steps.every((step) => step.low === step.high);
    const moves = isRegular ? steps.map((step) => step.low) : [1, -1];
    const near = new Set([initial, ...use.constants].map((value) => Math.min(high, Math.max(low, value))));
    for (const value of near) {
      if (near.size >= detail) break;
      for (const move of moves) near.add(Math.min(high, Math.max(low, value + move)));
    }
    for (const value of [...near, ...[...seen].slice(0, detail)]) if (value >= low && value <= high) single(value);
  }
  return [...starts].sort((a, b) => a - b);
}

export function isWide({ low, high }: Interval): boolean {
  return high - low >= SMALL_RANGE;
}
