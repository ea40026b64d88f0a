import type { PlayableBundle } from "../format/bundle.ts";
import type { Value } from "../format/code.ts";
import type { Formula, Spread } from "../format/level.ts";
import { clamp, operate } from "../vm/arithmetic.ts";
import type { Look } from "./state.ts";

/** What a formula can read. */
export interface Readings {
  readonly parameters: readonly Value[];
  readonly counters: readonly number[];
  readonly kinds: readonly { readonly count: number }[];
}

function evaluate(formula: Formula, readings: Readings): Value {
  if (typeof formula === "number") return formula;
  switch (formula[0]) {
    case "parameter":
      return readings.parameters[formula[1]] ?? 0;
    case "counter":
      return readings.counters[formula[1]];
    case "left":
      return readings.kinds[formula[1]]?.count ?? 0;
    case "text":
      return formula[1];
    case "not":
      return +!numberOf(formula[1], readings);
    case "abs":
      return clamp(Math.abs(numberOf(formula[1], readings)));
    case "and":
      return numberOf(formula[1], readings) && numberOf(formula[2], readings);
    case "or":
      return numberOf(formula[1], readings) || numberOf(formula[2], readings);
    case "pick":
      return evaluate(formula[numberOf(formula[1], readings) ? 2 : 3], readings);
    case "==":
    case "!=":
      return +((evaluate(formula[1], readings) === evaluate(formula[2], readings)) === (formula[0] === "=="));
    default: {
      const right = numberOf(formula[2], readings);
      if (right === 0 && (formula[0] === "/" || formula[0] === "%")) return 0;
      return operate(formula[0], numberOf(formula[1], readings), right);
    }
  }
}

/** Always a 32-bit integer, whatever the parameters are. */
export function numberOf(formula: Formula, readings: Readings): number {
  const value = evaluate(formula, readings);
  return typeof value === "number" ? clamp(value) : 0;
}

export function holds(condition: Formula | undefined, readings: Readings): boolean {
  return condition === undefined || numberOf(condition, readings) !== 0;
}

/** The number that lies `share` of the way from a spread's low end to its high end. */
export function along(spread: Spread | undefined, share: number, readings: Readings): number {
  if (!spread) return 0;
  const low = numberOf(spread[0], readings);
  return low + (numberOf(spread[1], readings) - low) * share;
}

export function isColour(text: string): boolean {
  return /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text);
}

export function lookOf(formula: Formula, readings: Readings, { images }: PlayableBundle): Look {
  const value = evaluate(formula, readings);
  if (typeof value !== "string") return images[value] ? { type: "image", image: value } : { type: "text", text: "?" };
  return isColour(value) ? { type: "colour", colour: value } : { type: "text", text: value };
}
