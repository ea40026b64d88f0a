import { asNumber, assign, literal, pick, read } from "../build.ts";
import type { Expression, Variable } from "../model.ts";
import { helper, type Program } from "../program.ts";
import { changeExpressions } from "../walk.ts";
import { Types } from "./types.ts";

/**
 * A variable that holds both numbers and booleans becomes a number. That is enough unless it is shown, as `true` or as
 * `1`: then a helper remembers which it holds.
 */
export function trackBooleans(program: Program): void {
  const types = new Types(program);
  const flags = new Map<Variable, Variable>();
  const isBoolean = (value: Expression): Expression => {
    const { int, bool } = types.of(value);
    if (!int || !bool) return literal(!!bool);
    if (value.kind === "pick")
      return pick(value.operands[0], isBoolean(value.operands[1]), isBoolean(value.operands[2]));
    if (value.kind !== "variable") return literal(false);
    const { variable } = value;
    const initial = variable.initial && isBoolean(variable.initial);
    if (variable.role === "derived" && initial) return initial;
    const flag = flags.get(variable) ?? helper(`${variable.name}_is_boolean`, variable.span, initial);
    flags.set(variable, flag);
    return read(flag);
  };
  const shown = (value: Expression): Expression => {
    if (value.kind === "pick") {
      const [condition, yes, no] = value.operands;
      return { ...value, operands: [condition, shown(yes), shown(no)] };
    }
    const pieces = types.piecesOf(value);
    if (pieces) return { kind: "join", operands: pieces.map(shown) };
    const type = types.of(value);
    if (!type.int || !type.bool) return value;
    return pick(isBoolean(value), { kind: "bool", operands: [value] }, asNumber(value));
  };
  const { steps } = program;
  for (const step of steps) changeExpressions(step, (value, isShown) => (isShown ? shown(value) : value));
  // A flag's own value may need more flags, which this loop then reaches too.
  for (const [variable, flag] of flags) {
    program.rewrite((step) =>
      step.kind === "set" && step.variable === variable
        ? [assign(flag, isBoolean(step.value), step.span), step]
        : undefined,
    );
  }
}
