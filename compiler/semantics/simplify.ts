import { type BinaryOperator, type Expression, operandsOf } from "../../runtime/format/code.ts";
import { balanced } from "../graph/balanced.ts";
import type { BundleBuilder } from "./builder.ts";

export function both(left: Expression, right: Expression): Expression {
  if (typeof left === "number") return left ? right : 0;
  return right === 1 ? left : ["and", left, right];
}

export function eitherOf(left: Expression, right: Expression): Expression {
  if (typeof left === "number") return left ? 1 : right;
  return right === 0 ? left : ["or", left, right];
}

export function joined(terms: Expression[], join: (left: Expression, right: Expression) => Expression): Expression {
  return balanced(terms, 0, join);
}

const BINARY: readonly string[] = [
  "+",
  "-",
  "*",
  "/",
  "%",
  "==",
  "!=",
  "<",
  "<=",
  ">",
  ">=",
  "min",
  "max",
] satisfies BinaryOperator[];

function isBinary(code: Exclude<Expression, number>): code is [BinaryOperator, Expression, Expression] {
  return BINARY.includes(code[0]);
}

/** Works out as much of a number or a condition as is known before play. What would fault still does. */
export function simplify(builder: BundleBuilder, code: Expression): Expression {
  if (typeof code === "number") return code;
  if (code[0] === "and" || code[0] === "or") {
    const [left, right] = [simplify(builder, code[1]), simplify(builder, code[2])];
    const decisive = +(code[0] === "or");
    if (right === decisive && !builder.mayFault(left)) return decisive;
    return decisive ? eitherOf(left, right) : both(left, right);
  }
  if (code[0] === "pick") {
    const condition = simplify(builder, code[1]);
    if (typeof condition === "number") return simplify(builder, condition ? code[2] : code[3]);
  }
  if (isBinary(code)) {
    const inner: Expression = [code[0], simplify(builder, code[1]), simplify(builder, code[2])];
    const isKnown = operandsOf(inner).every((operand) => typeof operand === "number" || operand[0] === "text");
    return (isKnown ? builder.fold(inner) : undefined) ?? inner;
  }
  return (builder.isConstant(code) ? builder.fold(code) : undefined) ?? code;
}
