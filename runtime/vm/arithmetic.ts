import { type BinaryOperator, INT_MAX, INT_MIN } from "../format/code.ts";
import { FaultSignal } from "./errors.ts";

export function clamp(value: number, min = INT_MIN, max = INT_MAX): number {
  // `| 0` rounds towards zero, and turns -0 into 0.
  return value < min ? min : value > max ? max : value | 0;
}

/** The one definition of the language's operators, for the VM and for constants alike. */
export function operate(operator: BinaryOperator, left: number, right: number): number {
  switch (operator) {
    case "+":
      return clamp(left + right);
    case "-":
      return clamp(left - right);
    case "*":
      return clamp(left * right);
    case "/":
    case "%":
      if (right === 0) throw new FaultSignal("division-by-zero");
      return clamp(operator === "/" ? left / right : left % right);
    case "==":
      return +(left === right);
    case "!=":
      return +(left !== right);
    case "<":
      return +(left < right);
    case "<=":
      return +(left <= right);
    case ">":
      return +(left > right);
    case ">=":
      return +(left >= right);
    case "min":
      return Math.min(left, right);
    case "max":
      return Math.max(left, right);
  }
}
