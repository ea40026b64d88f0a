import { type Expression, type Instruction, LAYERS } from "../../runtime/format/code.ts";
import type { ExpressionNode, StatementOf } from "../syntax/tree.ts";
import type { Expressions, Setting } from "./expressions.ts";
import { instructionStep, type Step, type Type, type Typed, UNKNOWN } from "./types.ts";

/** Runs the step for whichever item or scene an expression gives. */
export function forEachCandidate(
  { tables }: Expressions,
  code: Expression,
  at: number,
  stepFor: (index: number) => Step,
): Step {
  if (typeof code === "number") return stepFor(code);
  const candidates = tables.candidates(code);
  const branches = candidates.map((index) => ({
    condition: ["==", code, index] as Expression | undefined,
    steps: [stepFor(index)],
  }));
  // The last needs no test. A lone candidate keeps one, since reading the expression may fault.
  if (branches.length === 1) branches.push({ condition: undefined, steps: [stepFor(candidates[0])] });
  branches[branches.length - 1].condition = undefined;
  return { kind: "if", branches, at };
}

/** The variable that `@set` or `@input` writes. */
export function assignable(expressions: Expressions, target: ExpressionNode, setting: Setting): Typed {
  const meaning = target.kind === "name" ? expressions.scope.values.get(target.text) : undefined;
  if (meaning?.kind === "var") return meaning.typed();
  if (meaning || expressions.check(target, setting, "int").type !== "unknown") {
    expressions.reporter.report("not-assignable", target, expressions.reporter.sources.textOf(target), meaning?.kind);
  }
  return UNKNOWN;
}

export function slotOf({ code }: Typed): number {
  return typeof code === "number" ? 0 : (code[1] as number);
}

export function checkSet(expressions: Expressions, statement: StatementOf<"set">, setting: Setting): Step[] {
  const { operator, at } = statement;
  let target = assignable(expressions, statement.target, setting);
  if (operator !== "=") target = expressions.convert(target, "int", statement.target);
  const { code, before = [] } = expressions.expect(statement.value, target.type, {
    scene: setting.scene,
    mayThrowDice: true,
  });
  const value: Expression = operator === "=" ? code : [operator === "+=" ? "+" : "-", target.code, code];
  return [...before, instructionStep(at, ["set", slotOf(target), value])];
}

export function checkInventory(
  expressions: Expressions,
  statement: StatementOf<"gain" | "lose">,
  setting: Setting,
): Step[] {
  const { tables, reporter } = expressions;
  const { kind, amount, quietly, at } = statement;
  const item = expressions.expect(statement.item, "item", setting);
  const count = amount ? expressions.expect(amount, "int", setting).code : 1;
  if (item.type === "unknown") return [];
  const stepFor = (index: number): Step => {
    const { slot } = tables.items[index];
    const isCounted = expressions.isCounted(index);
    if (amount && !isCounted) reporter.report("not-counted", amount, tables.slots[slot].name);
    const value: Expression = isCounted ? [kind === "gain" ? "+" : "-", ["get", slot], count] : +(kind === "gain");
    return instructionStep(at, ["give", index, value, !quietly]);
  };
  return [forEachCandidate(expressions, item.code, at, stepFor)];
}

export function checkMedia(
  expressions: Expressions,
  statement: StatementOf<"backdrop" | "sound" | "music" | "show" | "hide">,
  setting: Setting,
): Instruction[] {
  const clear = (layers: readonly (typeof LAYERS)[number][]): Instruction[] =>
    layers.map((layer) => ["stage", LAYERS.indexOf(layer), -1]);
  const figures = ["left", "center", "right"] as const;
  if (statement.kind === "hide") return clear(statement.side === "all" ? figures : [statement.side]);
  const { kind, asset } = statement;
  const word = asset.kind === "name" && !expressions.scope.assets.get(asset.text) && asset.text.toLowerCase();
  if (kind === "backdrop" && word === "none") return clear(["backdrop", ...figures]);
  if (kind === "music" && word === "off") return clear(["music"]);
  const type: Type = kind === "sound" || kind === "music" ? "sound" : "image";
  const { code } = expressions.expect(asset, type, setting);
  if (statement.kind === "show") return [["stage", LAYERS.indexOf(statement.side), code]];
  return [statement.kind === "sound" ? ["sound", code] : ["stage", LAYERS.indexOf(statement.kind), code]];
}

/** For a status row or an event: an item that is named outright gives what is carried, not its name. */
export function hostValue(expressions: Expressions, node: ExpressionNode, setting: Setting): Expression {
  const typed = expressions.infer(node, setting);
  return expressions.shown(
    node.kind === "name" && typeof typed.code === "number" ? expressions.asValue(typed) : typed,
    node,
  );
}
