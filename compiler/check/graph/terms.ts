import type { BinaryOperator } from "../../../runtime/format/code.ts";
import { clamp, operate } from "../../../runtime/vm/arithmetic.ts";
import { balanced } from "../../graph/balanced.ts";

/** `at` takes the part after the first that the first one numbers, from 0. */
export type Operator = BinaryOperator | "constant" | "variable" | "not" | "and" | "or" | "abs" | "at";

/** An expression over integers that never faults: dividing by zero gives 0. Equal terms are one object. */
export interface Term {
  readonly id: number;
  readonly op: Operator;
  /** A constant's value, or a variable's index. */
  readonly value: number;
  readonly parts: readonly Term[];
  readonly reads: readonly number[];
  /** Always 0 or 1. Guards and the parts of `not`, `and` and `or` are. */
  readonly isBoolean: boolean;
}

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";

/** What holds when a comparison does not. */
export const OPPOSITE: Record<Comparison, Comparison> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
};

/** The same comparison, read from right to left. */
export const MIRRORED: Record<Comparison, Comparison> = {
  "==": "==",
  "!=": "!=",
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
};

export function isComparison(op: Operator): op is Comparison {
  return op in OPPOSITE;
}

export const FALSE: Term = { id: 0, op: "constant", value: 0, parts: [], reads: [], isBoolean: true };
export const TRUE: Term = { id: 1, op: "constant", value: 1, parts: [], reads: [], isBoolean: true };

export function evaluate(term: Term, values: ArrayLike<number>): number {
  const { op, parts } = term;
  switch (op) {
    case "constant":
      return term.value;
    case "variable":
      return values[term.value];
    case "not":
      return 1 - evaluate(parts[0], values);
    case "and":
      return evaluate(parts[0], values) && evaluate(parts[1], values);
    case "or":
      return evaluate(parts[0], values) || evaluate(parts[1], values);
    case "abs":
      return clamp(Math.abs(evaluate(parts[0], values)));
    case "at":
      return evaluate(parts[1 + clamp(evaluate(parts[0], values), 0, parts.length - 2)], values);
    default:
      return apply(op, evaluate(parts[0], values), evaluate(parts[1], values));
  }
}

/** Variables that are enough to give a term its present value. */
export function causesOf(term: Term, values: ArrayLike<number>): readonly number[] {
  const { op, parts, reads } = term;
  if (reads.length <= 1) return reads;
  let deciding = parts;
  if (op === "at") deciding = [parts[0], parts[1 + clamp(evaluate(parts[0], values), 0, parts.length - 2)]];
  if (op === "and" || op === "or") {
    const value = evaluate(term, values);
    deciding = parts.filter((part) => evaluate(part, values) === value).slice(0, op === "or" && value ? 1 : 2);
  }
  return deciding.flatMap((part) => causesOf(part, values));
}

export function apply(op: BinaryOperator, left: number, right: number): number {
  return right === 0 && (op === "/" || op === "%") ? 0 : operate(op, left, right);
}

export class Terms {
  private readonly known = new Map<string | number, Term>([
    [0, FALSE],
    [1, TRUE],
  ]);

  /** Hears of each new term. It may throw, to end work that is making too many. */
  onNew?: (term: Term) => void;

  get count(): number {
    return this.known.size;
  }

  constant(value: number): Term {
    return this.known.get(value) ?? this.add(value, "constant", value, [], false);
  }

  /** Call it once for each variable. */
  variable(index: number, isBoolean: boolean): Term {
    return this.add(`variable ${index}`, "variable", index, [], isBoolean);
  }

  truth(term: Term): Term {
    return term.isBoolean ? term : this.binary("!=", term, FALSE);
  }

  not(term: Term): Term {
    if (term === TRUE || term === FALSE) return term === TRUE ? FALSE : TRUE;
    return term.op === "not" ? term.parts[0] : this.make("not", [term], true);
  }

  and(left: Term, right: Term): Term {
    if (left === FALSE || right === TRUE) return left;
    return left === TRUE || right === FALSE ? right : this.make("and", [left, right], true);
  }

  or(left: Term, right: Term): Term {
    if (left === TRUE || right === FALSE) return left;
    return left === FALSE || right === TRUE ? right : this.make("or", [left, right], true);
  }

  any(terms: readonly Term[]): Term {
    return terms.includes(TRUE) ? TRUE : balanced(terms, FALSE, (left, right) => this.or(left, right));
  }

  sum(terms: readonly Term[]): Term {
    return balanced(terms, FALSE, (left, right) => this.binary("+", left, right));
  }

  abs(term: Term): Term {
    return this.make("abs", [term], false);
  }

  binary(op: BinaryOperator, left: Term, right: Term): Term {
    const isEquality = op === "==" || op === "!=";
    if (isEquality && left.isBoolean && (right === TRUE || right === FALSE)) {
      return (op === "==") === (right === TRUE) ? left : this.not(left);
    }
    return this.make(op, [left, right], isComparison(op));
  }

  at(index: Term, entries: readonly Term[]): Term {
    if (entries.every((entry) => entry === entries[0])) return entries[0] ?? FALSE;
    if (index.op === "constant") return entries[clamp(index.value, 0, entries.length - 1)];
    const isBoolean = entries.every((entry) => entry.isBoolean);
    return this.make("at", [index, ...entries], isBoolean);
  }

  private make(op: Operator, parts: Term[], isBoolean: boolean): Term {
    if (parts.every((part) => part.op === "constant")) return this.constant(evaluate({ ...FALSE, op, parts }, []));
    let key: string = op;
    for (const { id } of parts) key += ` ${id}`;
    return this.known.get(key) ?? this.add(key, op, 0, parts, isBoolean);
  }

  private add(key: string | number, op: Operator, value: number, parts: Term[], isBoolean: boolean): Term {
    const reads = op === "variable" ? [value] : readsOf(parts);
    const term = { id: this.known.size, op, value, parts, reads, isBoolean };
    this.known.set(key, term);
    this.onNew?.(term);
    return term;
  }
}

/** Most terms read no more than one of their parts does, and share its list. */
function readsOf(parts: readonly Term[]): readonly number[] {
  let reads: readonly number[] = [];
  for (const part of parts) {
    if (reads.length === 0) reads = part.reads;
    else if (part.reads.length > 8) reads = [...new Set([...reads, ...part.reads])];
    else for (const variable of part.reads) if (!reads.includes(variable)) reads = [...reads, variable];
  }
  return reads;
}

/** A term that must be true, or false. */
export interface Claim {
  term: Term;
  holds: boolean;
}

/** Splits a guard into the claims that must all hold. */
export function claimsOf(term: Term, holds = true): Claim[] {
  if (term.op === "not") return claimsOf(term.parts[0], !holds);
  if (term.op === (holds ? "and" : "or")) return term.parts.flatMap((part) => claimsOf(part, holds));
  return [{ term, holds }];
}
