import type { Expression } from "../../runtime/format/code.ts";
import { fold } from "../../runtime/format/names.ts";
import type { Span } from "../source/sources.ts";
import type { ExpressionNode, ExpressionOf } from "../syntax/tree.ts";
import type { SemanticContext, Setting } from "./context.ts";
import { eitherOf, joined } from "./simplify.ts";
import { instructionStep, type Step } from "./steps.ts";
import { type Type, type Typed, UNKNOWN } from "./types.ts";

/**
 * Lines up operands that are all read, left to right. What stands left of a throw is read before it, so that a fault
 * there comes first.
 */
export function inOrder(
  { builder }: SemanticContext,
  operands: Typed[],
  at: number,
): { codes: Expression[]; before?: Step[] } {
  const lastThrow = operands.findLastIndex((operand) => operand.before);
  if (lastThrow < 0) return { codes: operands.map(({ code }) => code) };
  const before: Step[] = [];
  const codes = operands.map(({ type, code, before: throws = [] }, index): Expression => {
    before.push(...throws);
    if (index >= lastThrow || !builder.mayFault(code)) return code;
    const slot = builder.addTemporary(type);
    before.push(instructionStep(at, ["set", slot, code]));
    return ["get", slot];
  });
  return { codes, before };
}

/** `pick`, with the dice of only the side that is needed. */
export function either({ builder }: SemanticContext, condition: Typed, yes: Typed, no: Typed, at: number): Typed {
  const { type } = yes;
  if (!yes.before && !no.before)
    return { type, code: ["pick", condition.code, yes.code, no.code], before: condition.before };
  const slot = builder.addTemporary("bool");
  const test: Expression = ["get", slot];
  const branches = [{ condition: test, steps: yes.before ?? [] }, ...(no.before ? [{ steps: no.before }] : [])];
  const before: Step[] = [
    ...(condition.before ?? []),
    instructionStep(at, ["set", slot, condition.code]),
    { kind: "if", branches, at },
  ];
  return { type, code: ["pick", test, yes.code, no.code], before };
}

/** Two expressions that must have one type. Either may be a bare value that needs the other's type to be understood. */
export function checkAlike(
  context: SemanticContext,
  leftNode: ExpressionNode,
  rightNode: ExpressionNode,
  setting: Setting,
  hint?: Type,
): [Typed, Typed] {
  const { members } = context.globals;
  const isBare = (node: ExpressionNode): boolean => node.kind === "name" && !setting.scope.get(node.text);
  const isMember = (node: ExpressionNode): boolean => node.kind === "name" && members.has(fold(node.text));
  const rightFirst = isBare(leftNode) ? !isBare(rightNode) : isMember(leftNode) && !isMember(rightNode);
  const first = context.check(rightFirst ? rightNode : leftNode, setting, hint);
  const second = context.check(rightFirst ? leftNode : rightNode, setting, first.type);
  return rightFirst ? [second, first] : [first, second];
}

function checkEquality(
  context: SemanticContext,
  node: Span & { left: ExpressionNode; right: ExpressionNode },
  [left, right]: [Typed, Typed],
): [Typed, Typed] {
  const { builder, reporter } = context;
  // A cell that holds an item is compared as that item; two items named outright, by what is carried.
  const isCell = (operand: ExpressionNode, { code, isBound }: Typed): boolean =>
    !!isBound || operand.kind === "member" || typeof code !== "number";
  if (left.type !== "item" || right.type !== "item" || !(isCell(node.left, left) || isCell(node.right, right))) {
    left = context.asValue(left);
    right = context.asValue(right);
  }
  if (left.type === "shown") context.mismatch(node.left, "text", left.type);
  else if (left.type === "prose") reporter.report("prose-as-value", node.left);
  else right = context.convert(right, left.type, node.right);
  if (
    left.type === "text" &&
    right.type === "text" &&
    !builder.isConstant(left.code) &&
    !builder.isConstant(right.code)
  ) {
    reporter.report("text-comparison", node);
  }
  return [left, right];
}

export function checkBinary(
  context: SemanticContext,
  node: ExpressionNode & { kind: "binary" },
  setting: Setting,
): Typed {
  const { operator, at } = node;
  const isLogical = operator === "and" || operator === "or";
  const operandType = isLogical ? "bool" : "int";
  const operands =
    operator === "==" || operator === "!="
      ? checkEquality(context, node, checkAlike(context, node.left, node.right, setting))
      : [context.operand(node.left, operandType, setting), context.operand(node.right, operandType, setting)];
  const [left, right] = operands;
  if (left.type === "unknown" || right.type === "unknown") return UNKNOWN;
  if (isLogical && right.before) {
    return operator === "and"
      ? either(context, left, right, { type: "bool", code: 0 }, at)
      : either(context, left, { type: "bool", code: 1 }, right, at);
  }
  const { codes, before } = inOrder(context, operands, at);
  return { type: "+-*/%".includes(operator) ? "int" : "bool", code: [operator, codes[0], codes[1]], before };
}

/** `here in (hall, study)`. Only the left side may throw dice, and it throws them once. */
export function checkMembership(context: SemanticContext, node: ExpressionOf<"in">, setting: Setting): Typed {
  const { operand, options } = node;
  if (options.length === 0) {
    context.reporter.report("wrong-arguments", node, "in", "here in (hall, study)");
    return UNKNOWN;
  }
  const calm = { ...setting, mayThrowDice: false };
  const [subject] = checkAlike(context, operand, options[0], setting);
  const tests = options.map((right) =>
    checkEquality(context, { ...node, left: operand, right }, [subject, context.check(right, calm, subject.type)]),
  );
  if (tests.flat().some(({ type }) => type === "unknown")) return UNKNOWN;
  const equalities = tests.map(([left, right]): Expression => ["==", left.code, right.code]);
  return { type: "bool", code: joined(equalities, eitherOf), before: subject.before };
}
