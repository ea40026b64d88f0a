import { type Expression, INT_MAX, INT_MIN } from "../../runtime/format/code.ts";
import { fold } from "../../runtime/format/names.ts";
import type { Reporter } from "../diagnostics/reporter.ts";
import { MAX_EXPRESSION_STEPS } from "../limits.ts";
import type { Span } from "../source/sources.ts";
import type { ExpressionNode } from "../syntax/tree.ts";
import { checkCall } from "./functions.ts";
import { checkMember, checkName } from "./lookup.ts";
import { checkBinary } from "./operators.ts";
import type { SceneMeaning, Scope } from "./scope.ts";
import type { Tables } from "./tables.ts";
import { describeType, type Type, type Typed, UNKNOWN } from "./types.ts";

/** Where an expression stands. */
export interface Setting {
  scene?: SceneMeaning;
  mayThrowDice?: boolean;
  /** Set where the value must be known before play, so that a row wins over a variable of the same name. */
  isConstant?: boolean;
  /** Names that mean something only here: `it`, and `item`, `count` and `change` in an item's message. */
  locals?: Map<string, Typed>;
}

/** Checks expressions' types, and compiles them as it goes. */
export class Expressions {
  readonly reporter: Reporter;

  constructor(
    readonly scope: Scope,
    readonly tables: Tables,
  ) {
    this.reporter = scope.reporter;
  }

  /** A whole expression, which must have this type. */
  expect(node: ExpressionNode, type: Type, setting: Setting): Typed {
    return this.withinLimits(this.operand(node, type, setting), node);
  }

  /** A whole expression of any type. */
  infer(node: ExpressionNode, setting: Setting): Typed {
    return this.withinLimits(this.check(node, setting), node);
  }

  /** A value that is known before play: a number, or a text constant. With no `type`, of any type. */
  constant(node: ExpressionNode, type?: Type): Typed {
    const setting = { isConstant: true };
    const typed = type ? this.expect(node, type, setting) : this.infer(node, setting);
    if (typed.type === "unknown") return typed;
    const isConstant = this.tables.isConstant(typed.code);
    const code = isConstant ? this.tables.fold(typed.code) : undefined;
    if (code !== undefined) return { type: typed.type, code };
    this.reporter.report("not-constant", node, isConstant);
    return UNKNOWN;
  }

  constantInt(node: ExpressionNode): number | undefined {
    const { type, code } = this.constant(node, "int");
    return type === "unknown" ? undefined : (code as number);
  }

  /** Part of an expression, which must have this type. */
  operand(node: ExpressionNode, type: Type, setting: Setting): Typed {
    return this.convert(this.check(node, setting, type), type, node);
  }

  /** Part of an expression. `hint` settles what a bare name means, and is not enforced. */
  check(node: ExpressionNode, setting: Setting, hint?: Type): Typed {
    switch (node.kind) {
      case "int":
        if (node.value >= INT_MIN && node.value <= INT_MAX) return { type: "int", code: node.value };
        this.reporter.report("number-too-large", node);
        return UNKNOWN;
      case "bool":
        return { type: "bool", code: +node.value };
      case "string":
        return { type: "text", code: ["text", this.tables.constant(node.value)] };
      case "name":
        return checkName(this, node, setting, hint);
      case "member":
        return checkMember(this, node, setting);
      case "not":
      case "negate": {
        const isNot = node.kind === "not";
        const { type, code, before } = this.operand(node.operand, isNot ? "bool" : "int", setting);
        return { type, code: isNot ? ["not", code] : ["-", 0, code], before };
      }
      case "binary":
        return checkBinary(this, node, setting);
      case "call":
        return checkCall(this, node, setting, hint);
      case "invalid":
        return UNKNOWN;
    }
  }

  convert(typed: Typed, type: Type, span: Span): Typed {
    if (typed.type === type || typed.type === "unknown") return typed;
    if (type === "unknown") return UNKNOWN;
    const value = this.asValue(typed);
    if (value.type === type) return value;
    const isDirect = typeof typed.code === "number";
    this.mismatch(span, type, isDirect ? value.type : typed.type);
    return UNKNOWN;
  }

  mismatch(span: Span, wanted: Type | string, found: Type): void {
    const describe = (type: Type | string): string => describeType(type as Type) ?? type;
    const hint =
      wanted === "bool" && found === "int" ? "compare" : wanted === "int" && found === "bool" ? "count" : undefined;
    this.reporter.report("type-mismatch", span, describe(wanted), describe(found), hint);
  }

  /** In an expression an item is whether it is carried or, if it is counted, how many. */
  asValue(typed: Typed): Typed {
    if (typed.type !== "item") return typed;
    const { tables } = this;
    const isCounted = tables.candidates(typed.code).every((item) => this.isCounted(item));
    const code = tables.mapCandidates(typed.code, `carried ${isCounted}`, (item) => {
      const count: Expression = ["get", tables.items[item].slot];
      return isCounted || !this.isCounted(item) ? count : [">", count, 0];
    });
    return { ...typed, type: isCounted ? "int" : "bool", code };
  }

  isCounted(item: number): boolean {
    return this.tables.slots[this.tables.items[item].slot].type !== "bool";
  }

  /** As text shows it, or as the host gets it. */
  shown(typed: Typed, span: Span): Expression {
    const { tables } = this;
    const { type, code } = typed;
    if (type === "bool") return ["bool", code];
    if (type === "item") {
      return tables.mapCandidates(code, "shown", (item) =>
        this.isCounted(item) ? ["get", tables.items[item].slot] : ["text", tables.items[item].label],
      );
    }
    if (typeof type !== "string") {
      const names = (): Expression[] => type.values.map((value) => ["text", tables.constant(value)]);
      return tables.at(tables.sharedLookup(`names ${fold(type.name)}`, type.name, names), code);
    }
    if (type === "image" || type === "sound" || type === "scene")
      this.mismatch(span, "something that can be shown", type);
    return code;
  }

  private withinLimits(typed: Typed, span: Span): Typed {
    if (this.tables.cost(typed.code) <= MAX_EXPRESSION_STEPS) return typed;
    this.reporter.report("too-large", span, "steps in one expression", MAX_EXPRESSION_STEPS);
    return UNKNOWN;
  }
}
