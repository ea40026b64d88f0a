import type { Slot } from "../../runtime/format/bundle.ts";
import type { Template } from "../../runtime/format/code.ts";
import { fold } from "../../runtime/format/names.ts";
import type { DeclarationOf, ExpressionNode, Message, RangeNode, StorySettings } from "../syntax/tree.ts";
import type { Expressions } from "./expressions.ts";
import { Names } from "./scope.ts";
import { compileTemplate, finished } from "./templates.ts";
import { type NamedType, namedType, type Type, type Typed, UNKNOWN } from "./types.ts";

/** Gives a slot its range and first value, which are constants. With no `initial`, it starts as near 0 as it can. */
export function setRange(expressions: Expressions, slot: Slot, range: RangeNode, initial?: ExpressionNode): void {
  const min = expressions.constantInt(range.low);
  const max = expressions.constantInt(range.high);
  const start = initial ? expressions.constantInt(initial) : Math.max(min ?? 0, Math.min(max ?? 0, 0));
  if (min === undefined || max === undefined || start === undefined) return;
  if (min > max) expressions.reporter.report("empty-range", { at: range.low.at, end: range.high.end }, min, max);
  else if (initial && (start < min || start > max))
    expressions.reporter.report("out-of-range", initial, start, min, max);
  Object.assign(slot, { min, max, initial: start });
}

function addSlot({ tables, reporter }: Expressions, { kind, name, was }: DeclarationOf<"var" | "item">): number {
  const slot: Slot = { kind, name: name.text, at: reporter.sources.position(name.at) };
  if (was.length > 0) slot.was = was.map(({ text }) => text);
  return tables.addSlot(slot);
}

/** Variables with the same values share a type, so that one can be copied to another. */
export function listType({ scope }: Expressions, values: string[]): NamedType {
  const type = namedType(values.join(" | "), values);
  const same = scope.members
    .get(fold(values[0]))
    ?.find(
      (other) =>
        !other.columns &&
        other.values.length === values.length &&
        values.every((value) => other.indexes.has(fold(value))),
    );
  if (!same) scope.addMembers(type);
  return same ?? type;
}

export function declareVariable(expressions: Expressions, declaration: DeclarationOf<"var">): void {
  const { scope, tables, reporter } = expressions;
  const { name, range, values = [], initial } = declaration;
  const index = addSlot(expressions, declaration);
  const slot = tables.slots[index];
  const distinct = new Names<true>(reporter);
  const listed =
    values.length > 1
      ? listType(
          expressions,
          values.filter((value) => distinct.declare(value, true)).map(({ text }) => text),
        )
      : undefined;

  const declaredType = (): Type | undefined => {
    if (values.length !== 1) return listed;
    const table = scope.tables.get(values[0].text);
    const advice =
      "After the colon comes a range (`0..10`), some values (`calm | angry`) or a table. Other types need no colon.";
    if (!table) scope.unknown(values[0], "table", scope.tables.spellings(), advice);
    return table ?? "unknown";
  };

  const typed = scope.lazy(name, UNKNOWN, (): Typed => {
    if (range) {
      setRange(expressions, slot, range, initial);
      return { type: "int", code: ["get", index] };
    }
    const declared = declaredType();
    const start = expressions.constant(initial, declared);
    const type = declared ?? start.type;
    if (typeof type === "object")
      Object.assign(slot, { type: "named", values: type.values }, type.columns && { table: type.name });
    else if (type === "bool" || type === "text") slot.type = type;
    else if (type !== "int") {
      if (type !== "unknown") expressions.mismatch(initial, "a number, true or false, a text or a named value", type);
      return UNKNOWN;
    }
    slot.initial = typeof start.code === "number" ? start.code : (start.code[1] as number);
    return { type, code: ["get", index] };
  });
  scope.values.declare(name, { kind: "var", typed });
}

export function declareLet(expressions: Expressions, { name, value }: DeclarationOf<"let">): void {
  const { scope, tables } = expressions;
  const typed = scope.lazy(name, UNKNOWN, (): Typed => {
    const { type, code } = expressions.infer(value, {});
    const constant = tables.isConstant(code) ? tables.fold(code) : undefined;
    return { type, code: constant ?? ["at", tables.addLookup(name.text, [code]), 0] };
  });
  scope.values.declare(name, { kind: "let", typed });
}

/** Declares an item, and returns the rest of the work, to be done once every name is known. */
export function declareItem(
  expressions: Expressions,
  declaration: DeclarationOf<"item">,
  settings: StorySettings,
): () => void {
  const { scope, tables } = expressions;
  const { name, count, held } = declaration;
  const slot = addSlot(expressions, declaration);
  const label = tables.constant(declaration.label.text);
  const item = { slot, label, gained: label, lost: label };
  const typed: Typed = { type: "item", code: tables.items.push(item) - 1 };
  if (!count) Object.assign(tables.slots[slot], { type: "bool", initial: +held });
  scope.values.declare(name, { kind: "item", typed: () => typed });

  const locals = new Map<string, Typed>([
    ["item", { type: "text", code: ["text", label] }],
    ["count", { type: "int", code: ["get", slot] }],
    ["change", { type: "int", code: ["change"] }],
  ]);
  const template = (kind: "gained" | "lost", text: Message | undefined): Template => {
    if (text) return finished(compileTemplate(text.parts, expressions, { locals }, tables.keys));
    if (!count) return [kind === "gained" ? "You now have " : "You have lost ", ["show", ["text", label]], "."];
    return [
      ["show", ["text", label]],
      ": ",
      ["show", ["get", slot]],
      kind === "gained" ? " (+" : " (-",
      ["show", ["change"]],
      ")",
    ];
  };
  return () => {
    if (count) setRange(expressions, tables.slots[slot], count.range, count.initial);
    for (const kind of ["gained", "lost"] as const) {
      // A story's own wording is for things that are carried or not. A count needs no translating.
      const text = declaration[kind] ?? (count ? undefined : settings[kind]);
      item[kind] = tables.addText(tables.keys.next(kind, `${name.text} ${text?.source ?? ""}`), template(kind, text));
      if (!text) continue;
      const [file, line] = expressions.reporter.sources.position(text.at);
      tables.messages.push({ text: item[kind], file, line });
    }
  };
}
