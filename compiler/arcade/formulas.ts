import { isColour } from "../../runtime/arcade/formula.ts";
import type { Expression } from "../../runtime/format/code.ts";
import type { Formula } from "../../runtime/format/level.ts";
import { fold } from "../../runtime/format/names.ts";
import { closest } from "../diagnostics/suggest.ts";
import type { Expressions } from "../semantics/expressions.ts";
import type { Type, Typed } from "../semantics/types.ts";
import type { ExpressionNode } from "../syntax/tree.ts";
import type { LevelNames } from "./names.ts";

type Call = ExpressionNode & { kind: "call" };

/** A counter or `left(…)` passes through the story's type checker as a slot with a negative number. */
function isLive(code: Expression | Expression[]): boolean {
  if (typeof code === "number") return false;
  if (code[0] === "get") return (code[1] as number) < 0;
  return code.some((part) => Array.isArray(part) && isLive(part));
}

/** Only `pick` lets a counter choose a row, and `pick(c, a, b).face` is `pick(c, a.face, b.face)`. */
function withCellsInside(code: Expression): Expression {
  if (typeof code === "number" || code[0] !== "at") return code;
  const row = withCellsInside(code[2]);
  if (typeof row === "number" || row[0] !== "pick") return code;
  return ["pick", row[1], ["at", code[1], row[2]], ["at", code[1], row[3]]];
}

/**
 * Compiles a level's expressions. What depends only on the story becomes a parameter, which the VM reads at the start;
 * the rest becomes a formula, which the simulation reads as it goes.
 */
export class Formulas {
  readonly parameters: Expression[] = [];
  private readonly parameterIndexes = new Map<string, number>();
  private readonly readings: Formula[] = [];
  private readonly locals = new Map<string, Typed>();
  /** While set, parameters are read only if it holds, so that an absent sprite's `speed: 100 / n` cannot fault. */
  guard: Expression | undefined;

  constructor(
    private readonly expressions: Expressions,
    private readonly names: LevelNames,
  ) {}

  number(node: ExpressionNode): Formula {
    return this.lower(this.code(node, "int"));
  }

  condition(node: ExpressionNode): Formula {
    return this.lower(this.code(node, "bool"));
  }

  /** For a key that is read once, at the start, when counters have nothing to say. */
  fixed(node: ExpressionNode, type: Type, key: string): Expression {
    const code = this.code(node, type);
    if (!isLive(code)) return code;
    this.expressions.reporter.report("read-once", node, key);
    return 0;
  }

  code(node: ExpressionNode, type: Type): Expression {
    return this.expressions.expect(this.marked(node), type, { locals: this.locals }).code;
  }

  /** An image or a text. Unlike the story's own `pick`, a look's may choose between the two. */
  look(node: ExpressionNode): Formula {
    const { expressions } = this;
    if (node.kind === "call" && fold(node.callee.text) === "pick" && node.arguments.length === 3) {
      const [condition, yes, no] = node.arguments;
      return ["pick", this.condition(condition), this.look(yes), this.look(no)];
    }
    if (node.kind === "string") {
      if (/^#\w{2,}$/.test(node.value) && !isColour(node.value))
        expressions.reporter.report("bad-colour", node, node.value);
      return ["text", node.value];
    }
    const { type, code } = expressions.check(this.marked(node), { locals: this.locals }, "image");
    if (type === "image" || type === "text") return this.lower(code);
    if (type !== "unknown") expressions.mismatch(node, "an image, an emoji in quotes or a #colour", type);
    return 0;
  }

  lower(code: Expression): Formula {
    if (typeof code === "number") return code;
    if (!isLive(code)) return this.parameter(code);
    switch (code[0]) {
      case "get":
        return this.readings[-1 - code[1]];
      case "not":
      case "abs":
        return [code[0], this.lower(code[1])];
      case "count":
        return code[1].map((part) => this.lower(part)).reduce((sum, part) => ["+", sum, part]);
      case "pick":
        return ["pick", this.lower(code[1]), this.lower(code[2]), this.lower(code[3])];
      case "at":
        return this.lower(withCellsInside(code));
      case "text":
      case "cap":
      case "bool":
      case "change":
        // These are for showing text, and no key takes their type.
        return 0;
      default:
        return [code[0], this.lower(code[1]), this.lower(code[2])];
    }
  }

  private parameter(code: Expression): Formula {
    const { tables } = this.expressions;
    const constant = tables.isConstant(code) ? tables.fold(code) : undefined;
    if (typeof constant === "number") return constant;
    const guarded: Expression = this.guard === undefined ? code : ["pick", this.guard, code, 0];
    const key = JSON.stringify(guarded);
    const index = this.parameterIndexes.get(key) ?? this.parameters.push(guarded) - 1;
    this.parameterIndexes.set(key, index);
    return ["parameter", index];
  }

  /** Swaps each counter and `left(…)` for a name that no author can write, and so none can hide. */
  private marked(node: ExpressionNode): ExpressionNode {
    switch (node.kind) {
      case "name":
        return this.markedName(node);
      case "member":
        return node.object.kind === "name" ? node : { ...node, object: this.marked(node.object) };
      case "not":
      case "negate":
        return { ...node, operand: this.marked(node.operand) };
      case "binary":
        return { ...node, left: this.marked(node.left), right: this.marked(node.right) };
      case "call":
        return this.markedCall(node);
      default:
        return node;
    }
  }

  private markedName(node: ExpressionNode & { kind: "name" }): ExpressionNode {
    const { names } = this;
    const { scope } = this.expressions;
    const { text } = node;
    const counter = names.counters.get(text);
    if (counter !== undefined) return this.reading(node, ["counter", counter]);
    if (scope.values.get(text) || scope.members.has(fold(text)) || scope.assets.get(text)) return node;
    if (!names.isDamaged && !closest(text, names.counters.spellings())) return node;
    names.counter(node);
    return { ...node, kind: "invalid" };
  }

  private markedCall(node: Call): ExpressionNode {
    const callee = fold(node.callee.text);
    if (callee === "seen" || callee === "visits") return node;
    if (callee === "random" || callee === "chance") {
      this.expressions.reporter.report("dice-in-level", node);
      return { ...node, kind: "invalid" };
    }
    if (callee !== "left") return { ...node, arguments: node.arguments.map((operand) => this.marked(operand)) };
    const [name, extra] = node.arguments;
    if (name?.kind === "name" && !extra) return this.reading(node, ["left", this.names.sprite(name)]);
    this.expressions.reporter.report("wrong-arguments", node, "left", "left(brick)");
    return { ...node, kind: "invalid" };
  }

  private reading({ at, end }: ExpressionNode, formula: Formula): ExpressionNode {
    const text = `${formula}`;
    if (!this.locals.has(text)) this.locals.set(text, { type: "int", code: ["get", -this.readings.push(formula)] });
    return { kind: "name", text, at, end };
  }
}
