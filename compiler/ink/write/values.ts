import { withoutControls } from "../../../runtime/vm/prose.ts";
import type { Span } from "../../source/sources.ts";
import type { ExpressionNode, Operator } from "../../syntax/tree.ts";
import { allOf, anyOf, binary, constantOf, isBlank, literal, not, pick } from "../build.ts";
import type { Expression, Place, Scene, Variable } from "../model.ts";
import { hasWords } from "../passes/blanks.ts";
import { isMixed, isNumber, isText, type Type, type Types } from "../passes/types.ts";
import type { Program } from "../program.ts";
import type { Refusal } from "../refusals.ts";
import type { Names } from "./names.ts";

/** One text that a value can be, and when it is. */
interface Case {
  text: string;
  when?: Expression;
}

type Bare<Node> = Node extends unknown ? Omit<Node, keyof Span> : never;

/** Writes ink's values as ours, spelling out each conversion that ink makes unasked. */
export class Values {
  /** The line being written, and its scene. */
  span: Span = { at: 0, end: 0 };
  scene?: Scene;

  constructor(
    private readonly program: Program,
    readonly types: Types,
    readonly names: Names,
  ) {}

  node(node: Bare<ExpressionNode>): ExpressionNode {
    return { ...node, at: this.span.at, end: this.span.end };
  }

  call(name: string, ...values: ExpressionNode[]): ExpressionNode {
    return this.node({ kind: "call", callee: { text: name, ...this.span }, arguments: values });
  }

  variable(variable: Variable): ExpressionNode {
    return this.node({ kind: "name", text: this.names.ofVariable(variable) });
  }

  place(place: Place): ExpressionNode {
    const object = this.node({ kind: "name", text: this.names.ofScene(place.scene) });
    if (place === place.scene.start) return object;
    const text = this.names.ofLabel(place);
    if (place.scene === this.scene) return this.node({ kind: "name", text });
    return this.node({ kind: "member", object, member: { text, ...this.span } });
  }

  refuse(refusal: Refusal, ...types: Type[]): ExpressionNode {
    if (!types.some(({ refused }) => refused)) this.program.refuse(refusal, this.span);
    return this.node({ kind: "invalid" });
  }

  /** As a value of `type`, which is its own unless it is being stored. */
  as(value: Expression, type = this.types.of(value)): ExpressionNode {
    if (isMixed(type)) return this.refuse("mixedOperands", type);
    if (isText(type) || type.targets.size > 0) return this.text(value);
    return type.bool && !type.int ? this.bool(value) : this.int(value);
  }

  int(value: Expression): ExpressionNode {
    const type = this.types.of(value);
    if (isText(type) || type.targets.size > 0) return this.refuse("mixedOperands", type);
    if (value.kind === "literal") return this.number(+value.value);
    if (type.bool && !type.int) return this.call("count", this.bool(value));
    switch (value.kind) {
      case "variable":
        return this.variable(value.variable);
      case "count":
        return this.call("visits", this.place(value.place));
      case "choiceCount":
        return this.refuse("choiceCount");
      case "int":
        return this.int(value.operands[0]);
      case "negate":
        return this.node({ kind: "negate", operand: this.int(value.operands[0]) });
      case "pick":
        return this.pick(value.operands, (operand) => this.int(operand));
      case "random":
      case "min":
      case "max":
        if (value.kind === "random" && value.operands.some((operand) => this.types.of(operand).bool)) {
          return this.refuse("mixedOperands");
        }
        return this.call(value.kind, ...value.operands.map((operand) => this.int(operand)));
      case "/":
        return this.divide(...value.operands);
      case "+":
      case "-":
      case "*":
      case "%": {
        const [left, right] = value.operands.map((operand) => this.int(operand));
        if (value.kind === "+" && right.kind === "negate") return this.binary("-", left, right.operand);
        return this.binary(value.kind, left, right);
      }
      default:
        return this.node({ kind: "invalid" });
    }
  }

  /** Whether ink takes a value to be true. */
  bool(value: Expression, holds = true): ExpressionNode {
    const type = this.types.of(value);
    const sign = (node: ExpressionNode): ExpressionNode => (holds ? node : this.node({ kind: "not", operand: node }));
    switch (value.kind) {
      case "literal":
        return this.node({ kind: "bool", value: !!value.value === holds });
      case "count":
        return sign(this.call("seen", this.place(value.place)));
      case "not":
        return this.bool(value.operands[0], !holds);
      case "int":
      case "bool": {
        const inner = this.types.of(value.operands[0]);
        if (value.kind === "int" && isText(inner)) return this.refuse("mixedOperands", inner);
        return this.bool(value.operands[0], holds);
      }
      case "pick": {
        const [condition, yes, no] = value.operands;
        const [first, second] = [yes, no].map((side) => (side.kind === "literal" ? !!side.value : undefined));
        if (first && second === false) return this.bool(condition, holds);
        if (second === false) return this.bool(binary("and", condition, yes), holds);
        if (first) return this.bool(binary("or", condition, no), holds);
        return sign(this.pick(value.operands, (operand) => this.bool(operand)));
      }
      case "and":
      case "or": {
        const [left, right] = value.operands.map((operand) => this.bool(operand));
        const fixed = [left, right].find((side) => side.kind === "bool");
        if (fixed?.kind !== "bool") return sign(this.binary(value.kind, left, right));
        const decider = fixed.value === (value.kind === "or") ? fixed : fixed === left ? right : left;
        return decider.kind === "bool" ? this.bool(literal(decider.value), holds) : sign(decider);
      }
      case "<":
      case "<=":
      case ">":
      case ">=":
        return sign(this.binary(value.kind, this.int(value.operands[0]), this.int(value.operands[1])));
      case "==":
      case "!=":
        return this.equal(...value.operands, holds === (value.kind === "=="));
      case "has":
        if (!value.operands.some((operand) => isText(this.types.of(operand)))) {
          return this.refuse("mixedOperands", ...value.operands.map((operand) => this.types.of(operand)));
        }
        return this.testTexts(value.operands, (whole, part) => whole.includes(part), holds);
      case "blank": {
        const [text] = value.operands;
        const test = hasWords(text, this.types);
        const isPlain = test.kind === "not" && test.operands[0].kind === "blank";
        return isPlain ? this.testTexts([text], isBlank, holds) : this.bool(test, !holds);
      }
      default:
        if (type.targets.size > 0) return this.refuse("mixedOperands", type);
        if (isText(type)) return this.equal(value, literal(""), !holds);
        if (value.kind === "variable" && type.bool && !type.int) return sign(this.variable(value.variable));
        return this.binary(holds ? "!=" : "==", this.int(value), this.number(0));
    }
  }

  /** A text, or the name of a divert target. */
  text(value: Expression): ExpressionNode {
    if (value.kind === "literal") return this.node({ kind: "string", value: withoutControls(`${value.value}`) });
    if (value.kind === "target") return this.node({ kind: "string", value: this.names.ofTarget(value.place) });
    if (value.kind === "pick") return this.pick(value.operands, (operand) => this.text(operand));
    const type = this.types.of(value);
    if (value.kind === "variable" && !isNumber(type)) return this.variable(value.variable);
    const forms = this.casesOf(value)?.reduceRight<Expression | undefined>(
      (rest, { text, when }) => (rest && when ? pick(when, literal(text), rest) : literal(text)),
      undefined,
    );
    return forms ? this.text(forms) : this.refuse("builtText", type);
  }

  private number(value: number): ExpressionNode {
    return this.node({ kind: "int", value });
  }

  private binary(operator: Operator, left: ExpressionNode, right: ExpressionNode): ExpressionNode {
    return this.node({ kind: "binary", operator, left, right });
  }

  private pick([condition, yes, no]: Expression[], write: (operand: Expression) => ExpressionNode): ExpressionNode {
    return this.call("pick", this.bool(condition), write(yes), write(no));
  }

  /** inkjs rounds down, and we round towards zero, so a remainder that has the divisor's sign comes off first. */
  private divide(dividend: Expression, divisor: Expression): ExpressionNode {
    const [left, right] = [this.int(dividend), this.int(divisor)];
    if (!this.types.of(dividend).negative && !this.types.of(divisor).negative) return this.binary("/", left, right);
    const remainder = this.binary("%", this.binary("+", this.binary("%", left, right), right), right);
    return this.binary("/", this.binary("-", left, remainder), right);
  }

  private equal(left: Expression, right: Expression, holds: boolean): ExpressionNode {
    const operator = holds ? "==" : "!=";
    const types = [this.types.of(left), this.types.of(right)];
    if (types.some(isMixed)) return this.refuse("mixedOperands", ...types);
    if (types.some(({ targets }) => targets.size > 0)) {
      if (types.some((type) => isText(type) || isNumber(type))) return this.refuse("mixedOperands", ...types);
      if (right.kind === "target") return this.binary(operator, this.text(left), this.text(right));
      const both = [...types[1].targets].map((place) =>
        binary("and", binary("==", left, { kind: "target", place }), binary("==", right, { kind: "target", place })),
      );
      return this.bool(anyOf(both), holds);
    }
    if (types.some(isText)) {
      const isPlain = (value: Expression): boolean => value.kind === "literal" || value.kind === "variable";
      const hasConstant = [left, right].some((side) => constantOf(side) !== undefined);
      if (hasConstant && types.every(isText) && isPlain(left) && isPlain(right)) {
        return this.binary(operator, this.text(left), this.text(right));
      }
      return this.testTexts([left, right], (one, other) => one === other, holds);
    }
    const write = types.every(({ bool, int }) => bool && !int) ? "bool" : "int";
    return this.binary(operator, this[write](left), this[write](right));
  }

  /** Answers a question about one text or two by trying all that they can be. */
  private testTexts(values: Expression[], test: (a: string, b: string) => boolean, holds: boolean): ExpressionNode {
    const [first, second] = [values[0], values[1] ?? literal("")].map((value) => this.casesOf(value));
    if (!first || !second) return this.refuse("builtText", ...values.map((value) => this.types.of(value)));
    const passes = first.flatMap((a) =>
      second.flatMap((b) => (test(a.text, b.text) ? (allOf([a.when, b.when]) ?? literal(true)) : [])),
    );
    return this.bool(anyOf(passes), holds);
  }

  private casesOf(value: Expression): Case[] | undefined {
    const constant = constantOf(value);
    if (constant !== undefined) return [{ text: `${constant}` }];
    const forms = this.types.formsOf(value);
    if (!forms) return undefined;
    if (value.kind === "pick") {
      const [condition, yes, no] = value.operands;
      const under = (side: Expression, when: Expression): Case[] =>
        (this.casesOf(side) ?? []).map((each) => ({ ...each, when: allOf([when, each.when]) }));
      return [...under(yes, condition), ...under(no, not(condition))];
    }
    if (value.kind === "join" || value.kind === "+") {
      return value.operands.reduce<Case[]>(
        (starts, operand) =>
          starts.flatMap((start) =>
            (this.casesOf(operand) ?? []).map(({ text, when }) => ({
              text: start.text + text,
              when: allOf([start.when, when]),
            })),
          ),
        [{ text: "" }],
      );
    }
    const isTruth = this.types.of(value).bool;
    return forms.map((text) => ({
      text,
      when: isTruth ? (text === "true" ? value : not(value)) : binary("==", value, literal(text)),
    }));
  }
}
