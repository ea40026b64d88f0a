import type { BinaryOperator } from "../../../runtime/format/code.ts";
import { clamp } from "../../../runtime/vm/arithmetic.ts";
import { apply, type Term } from "../graph/terms.ts";

/** Both ends are included. */
export interface Interval {
  readonly low: number;
  readonly high: number;
}

const NO: Interval = { low: 0, high: 0 };
const YES: Interval = { low: 1, high: 1 };
const MAYBE: Interval = { low: 0, high: 1 };

export function between(low: number, high = low): Interval {
  return { low, high };
}

/** Gives back one of the two where it can, so that callers may compare by identity. */
export function hull(a: Interval, b: Interval): Interval {
  if (a.low <= b.low && a.high >= b.high) return a;
  return b.low <= a.low && b.high >= a.high ? b : between(Math.min(a.low, b.low), Math.max(a.high, b.high));
}

export function clamped({ low, high }: Interval, min?: number, max?: number): Interval {
  return between(clamp(low, min, max), clamp(high, min, max));
}

export function absolute({ low, high }: Interval): Interval {
  return clamped(between(Math.max(0, low, -high), Math.max(-low, high)));
}

function verdict(isSure: boolean, isImpossible: boolean): Interval {
  return isSure ? YES : isImpossible ? NO : MAYBE;
}

function corners(op: BinaryOperator, a: Interval, b: Interval): Interval {
  const results = [
    apply(op, a.low, b.low),
    apply(op, a.low, b.high),
    apply(op, a.high, b.low),
    apply(op, a.high, b.high),
  ];
  return between(Math.min(...results), Math.max(...results));
}

/** Holds every result of an operator. It is exact on single numbers. */
export function combine(op: BinaryOperator, a: Interval, b: Interval): Interval {
  const areSingle = a.low === a.high && b.low === b.high;
  if (areSingle) return between(apply(op, a.low, b.low));
  switch (op) {
    case "+":
    case "min":
    case "max":
      return between(apply(op, a.low, b.low), apply(op, a.high, b.high));
    case "-":
      return between(apply(op, a.low, b.high), apply(op, a.high, b.low));
    case "*":
      return corners(op, a, b);
    case "/":
      return b.low > 0 || b.high < 0
        ? corners(op, a, b)
        : clamped(between(Math.min(a.low, -a.high), Math.max(a.high, -a.low)));
    case "%": {
      const most = Math.max(0, Math.max(-b.low, b.high) - 1);
      return between(Math.max(-most, Math.min(0, a.low)) | 0, Math.min(most, Math.max(0, a.high)));
    }
    case "==":
      return verdict(false, a.high < b.low || b.high < a.low);
    case "!=":
      return verdict(a.high < b.low || b.high < a.low, false);
    case "<":
      return verdict(a.high < b.low, a.low >= b.high);
    case "<=":
      return verdict(a.high <= b.low, a.low > b.high);
    case ">":
      return combine("<", b, a);
    case ">=":
      return combine("<=", b, a);
  }
}

/** Holds every value that a term can have while each variable is within its range. */
export function rangeOfTerm(term: Term, rangeOf: (variable: number) => Interval): Interval {
  const { op, parts } = term;
  if (op === "constant") return between(term.value);
  if (op === "variable") return rangeOf(term.value);
  const first = rangeOfTerm(parts[0], rangeOf);
  switch (op) {
    case "not":
      return verdict(first.high === 0, first.low === 1);
    case "and":
      return first.high === 0 ? NO : combine("min", first, rangeOfTerm(parts[1], rangeOf));
    case "or":
      return first.low === 1 ? YES : combine("max", first, rangeOfTerm(parts[1], rangeOf));
    case "abs":
      return absolute(first);
    case "at": {
      const { low, high } = clamped(first, 0, parts.length - 2);
      return parts
        .slice(low + 1, high + 2)
        .map((entry) => rangeOfTerm(entry, rangeOf))
        .reduce(hull);
    }
    default:
      return combine(op, first, rangeOfTerm(parts[1], rangeOf));
  }
}
