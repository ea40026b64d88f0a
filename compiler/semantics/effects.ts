import { type Expression, type Instruction, LAYERS } from "../../runtime/format/code.ts";
import type { ExpressionNode, StatementOf } from "../syntax/tree.ts";
import type { SemanticContext, Setting } from "./context.ts";
import { findMember } from "./lookup.ts";
import { readState, writeState } from "./row-state.ts";
import { instructionStep, type Step } from "./steps.ts";
import { type Type, type Typed, UNKNOWN } from "./types.ts";

/** Runs the step for whichever item or scene an expression gives. */
export function forEachCandidate(
  { builder }: SemanticContext,
  code: Expression,
  at: number,
  stepsFor: (index: number) => Step[],
): Step[] {
  if (typeof code === "number") return stepsFor(code);
  const candidates = builder.candidates(code);
  const branches = candidates.map((index) => ({
    condition: ["==", code, index] as Expression | undefined,
    steps: stepsFor(index),
  }));
  // The last needs no test. A lone candidate keeps one, since reading the expression may fault.
  if (branches.length === 1) branches.push({ condition: undefined, steps: stepsFor(candidates[0]) });
  branches[branches.length - 1].condition = undefined;
  return [{ kind: "if", branches, at }];
}

/** The variable that `@set` or `@input` writes. `likely` is the type to suggest if it has not been declared. */
export function assignable(context: SemanticContext, target: ExpressionNode, setting: Setting, likely: Type): Typed {
  const symbol = target.kind === "name" ? setting.scope.get(target.text) : undefined;
  if (symbol) context.globals.refer(target, symbol);
  if (symbol?.kind === "var" || symbol?.kind === "local") return symbol.typed();
  if (symbol || context.check(target, setting, likely).type !== "unknown") {
    const kind = target.kind === "member" ? "column" : symbol?.kind;
    context.reporter.report("not-assignable", target, context.reporter.sources.textOf(target), kind);
  }
  return UNKNOWN;
}

export function slotOf({ code }: Typed): number {
  return typeof code === "number" ? 0 : (code[1] as number);
}

export function checkSet(context: SemanticContext, statement: StatementOf<"set">, setting: Setting): Step | Step[] {
  const { target: node, operator, at } = statement;
  const found = node.kind === "member" || node.kind === "apply" ? findMember(context, node, setting) : undefined;
  const cell = found && "state" in found ? found : undefined;
  const { kind } = statement.value;
  const likely = kind === "string" ? "text" : kind === "bool" ? "bool" : "int";
  let target = cell ? readState(context, cell) : assignable(context, node, setting, likely);
  if (operator !== "=") target = context.convert(target, "int", node);
  const { code, before } = context.expect(statement.value, target.type, {
    scope: setting.scope,
    copy: setting.copy,
    mayThrowDice: true,
  });
  const store = (slot: number): Step => {
    const value: Expression = operator === "=" ? code : [operator === "+=" ? "+" : "-", ["get", slot], code];
    return instructionStep(at, ["set", slot, value]);
  };
  const step = cell ? writeState(context, cell, statement, setting, store) : store(slotOf(target));
  return before ? [...before, step] : step;
}

export function checkInventory(
  context: SemanticContext,
  statement: StatementOf<"gain" | "lose">,
  setting: Setting,
): Step[] {
  const { builder, reporter } = context;
  const { kind, amount, quietly, at } = statement;
  const item = context.expect(statement.item, "item", setting);
  const count = amount ? context.expect(amount, "int", setting).code : 1;
  if (item.type === "unknown") return [];
  const stepFor = (index: number): Step => {
    const { slot } = builder.items[index];
    const isCounted = context.isCounted(index);
    if (amount && !isCounted) reporter.report("not-counted", amount, builder.slots[slot].name);
    const value: Expression = isCounted ? [kind === "gain" ? "+" : "-", ["get", slot], count] : +(kind === "gain");
    return instructionStep(at, ["give", index, value, !quietly]);
  };
  return forEachCandidate(context, item.code, at, (index) => [stepFor(index)]);
}

export function checkMedia(
  context: SemanticContext,
  statement: StatementOf<"backdrop" | "sound" | "music" | "show" | "hide">,
  setting: Setting,
): Instruction[] {
  const clear = (layers: readonly (typeof LAYERS)[number][]): Instruction[] =>
    layers.map((layer) => ["stage", LAYERS.indexOf(layer), -1]);
  const figures = ["left", "center", "right"] as const;
  if (statement.kind === "hide") return clear(statement.side === "all" ? figures : [statement.side]);
  const { kind, asset } = statement;
  const word = asset.kind === "name" && !context.globals.assets.get(asset.text) && asset.text.toLowerCase();
  if (kind === "backdrop" && word === "none") return clear(["backdrop", ...figures]);
  if (kind === "music" && word === "off") return clear(["music"]);
  const type: Type = kind === "sound" || kind === "music" ? "sound" : "image";
  const { code } = context.expect(asset, type, setting);
  if (statement.kind === "show") return [["stage", LAYERS.indexOf(statement.side), code]];
  return [statement.kind === "sound" ? ["sound", code] : ["stage", LAYERS.indexOf(statement.kind), code]];
}

/** For a status row or an event: an item that is named outright gives what is carried, not its name. */
export function hostValue(context: SemanticContext, node: ExpressionNode, setting: Setting): Expression {
  const typed = context.infer(node, setting);
  const isNamedOutright = node.kind === "name" && typeof typed.code === "number" && !typed.isBound;
  return context.shown(isNamedOutright ? context.asValue(typed) : typed, node);
}
