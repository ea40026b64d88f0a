import { fold } from "../../runtime/format/names.ts";
import type { ExpressionNode, ExpressionOf, Name } from "../syntax/tree.ts";
import type { SemanticContext, Setting } from "./context.ts";
import { callFunction } from "./let-functions.ts";
import { readState, type StateCell, stateCell } from "./row-state.ts";
import { type NamedType, type Type, type Typed, UNKNOWN } from "./types.ts";

function member({ globals }: SemanticContext, name: Name, type: NamedType, code: number): Typed {
  globals.refer(name, type.symbols[code]);
  return { type, code };
}

/** What a name means in the name space that the expected type points to. */
function byExpectation(context: SemanticContext, name: Name, hint: Type | undefined): Typed | undefined {
  const { globals } = context;
  if (typeof hint === "object") {
    const code = hint.indexes.get(fold(name.text));
    return code === undefined ? undefined : member(context, name, hint, code);
  }
  if (hint === "image" || hint === "sound") return globals.assets.resolve(name)?.typed();
  const scene = hint === "scene" ? globals.scenes.resolve(name) : undefined;
  if (scene?.shared) {
    globals.reporter.report("shared-scene", name, scene.name.text);
    return UNKNOWN;
  }
  return scene && { type: "scene", code: scene.scene };
}

export function checkName(context: SemanticContext, name: Name, setting: Setting, hint?: Type): Typed {
  const { globals, reporter } = context;
  const value = setting.scope.get(name.text);
  const expected = byExpectation(context, name, hint);
  const isHidden = value?.kind === "parameter" && value.type === hint;
  if (
    expected &&
    !isHidden &&
    (!value || setting.isConstant || typeof hint === "string" || value.typed().type !== hint)
  )
    return expected;
  if (value) return globals.refer(name, value).typed();
  if (hint === "unknown") return UNKNOWN;
  const types = globals.members.get(fold(name.text)) ?? [];
  if (types.length === 1) return byExpectation(context, name, types[0]) as Typed;
  if (types.length > 1 && hint === undefined) {
    reporter.report(
      "ambiguous-name",
      name,
      name.text,
      types.map((type) => type.name),
    );
    return UNKNOWN;
  }
  const asset = globals.assets.resolve(name);
  if (asset) return asset.typed();
  const { characters } = context.texts;
  if (characters.has(name.text)) return byExpectation(context, name, characters.type) as Typed;
  if (setting.dialect?.explain(name)) return UNKNOWN;
  const known = globals.functions.resolve(name);
  if (known) return callFunction(context, known, { kind: "call", callee: name, arguments: [], ...name }, setting);
  if (!hint && globals.scenes.get(name.text)) return byExpectation(context, name, "scene") as Typed;
  reportUnknown(context, name, setting, hint);
  return UNKNOWN;
}

function reportUnknown({ globals }: SemanticContext, name: Name, setting: Setting, hint?: Type): void {
  const { text } = name;
  if (typeof hint === "object") {
    const advice = `It can be ${hint.values.slice(0, 12).join(", ")}${hint.values.length > 12 ? ", …" : "."}`;
    globals.unknown(name, hint.columns ? `row of \`${hint.name}\`` : hint.symbols[0].kind, hint.values, advice);
  } else if (hint === "image" || hint === "sound") {
    const form = hint === "image" ? `image ${text} "${text}.png" "What it shows"` : `sound ${text} "${text}.wav"`;
    globals.unknown(name, hint, globals.assets.spellings(), `Declare it before the first scene: \`${form}\`.`);
  } else if (globals.achievements.get(text)) {
    const advice = `It is an achievement: earn it with \`@achieve ${text}\`, and ask with \`achieved(${text})\`.`;
    globals.unknown(name, "variable or item", [], advice);
  } else if (fold(text) === "it") {
    globals.unknown(
      name,
      "value",
      [],
      "`it` is the row in `count(Table where …)` or `random(Table where …)`. In a loop that names its row, use that name.",
    );
  } else {
    const isPlace = setting.scope.scene?.labels?.get(text) ?? globals.scenes.get(text);
    const first = hint === "bool" ? "false" : hint === "text" ? '""' : "0";
    const form = hint === "item" ? `item ${text} "the ${text}"` : `var ${text} = ${first}`;
    const advice =
      isPlace && hint !== "item"
        ? `To ask about that place, write \`seen(${text})\` or \`visits(${text})\`.`
        : `Declare it before the first scene: \`${form}\`.`;
    const [names = [], ...outer] = setting.scope.spellings();
    const owner = globals.tables.all().find(({ type }) => hasField(type, fold(text)))?.type;
    const ofRow =
      owner &&
      `It belongs to each row of \`${owner.name}\`, so say whose: \`${owner.name}.${owner.values[0]}.${text}\`.`;
    globals.unknown(
      name,
      hint === "item" ? "item" : "variable or item",
      names,
      (!isPlace && ofRow) || advice,
      ...outer,
    );
  }
}

function hasField({ columns, states }: NamedType, key: string): boolean {
  return !!(columns?.has(key) || states?.has(key));
}

function cell(context: SemanticContext, row: Typed, type: NamedType, name: Name): Typed {
  const { builder, globals } = context;
  const column = type.columns?.get(fold(name.text));
  if (!column) {
    const names = [...(type.columns?.values() ?? []), ...(type.states?.values() ?? [])].map((known) => known.name.text);
    globals.unknown(name, `column of \`${type.name}\``, names, `Its columns are ${names.join(", ")}.`);
    return UNKNOWN;
  }
  globals.refer(name, column);
  const typed: Typed = { type: column.type, code: builder.at(column.lookup, row.code), before: row.before };
  if (!row.isBound) return typed;
  // Every copy of a line must read the cell alike, whichever row it is for.
  if (column.type === "item")
    column.isCounted ??= builder.lookups[column.lookup].values.every((item) => context.isCounted(item as number));
  return { ...typed, isBound: true, isCounted: column.isCounted };
}

function counter({ globals }: SemanticContext, level: Name, name: Name): Typed {
  const counters = globals.levels.resolve(level)?.interface()?.counters;
  const found = counters?.find((known) => fold(known.name.text) === fold(name.text));
  if (found) return globals.refer(name, found).typed();
  const names = counters?.map((known) => known.name.text);
  if (names) globals.unknown(name, `counter of \`${level.text}\``, names, "Declare it in the level with `counter`.");
  return UNKNOWN;
}

/** `a.b` where `a` is no row but a table, a level or a scene. `b` settles which. */
function qualified(context: SemanticContext, object: Name, name: Name, setting: Setting): Typed | undefined {
  const { globals } = context;
  const key = fold(name.text);
  const table = globals.tables.get(object.text)?.type;
  const level = globals.levels.get(object.text);
  const value = setting.scope.get(object.text);
  const row = table?.indexes.get(key);
  const isRow = table && row !== undefined && (setting.isConstant || !hasField(table, key));
  const valueType = !isRow && (table || level) ? value?.typed().type : undefined;
  const isCell = typeof valueType === "object" && hasField(valueType, key);
  if (table && row !== undefined && !isCell) {
    globals.tables.resolve(object);
    return member(context, name, table, row);
  }
  if (level && !isCell) return counter(context, object, name);
  if (table && typeof valueType !== "object") {
    globals.tables.resolve(object);
    const advice = "Write the row, then the column: `Table.row.column`.";
    globals.unknown(name, `row of \`${table.name}\``, table.values, advice);
    return UNKNOWN;
  }
  if (value || !globals.scenes.get(object.text)?.labels?.get(name.text)) return undefined;
  const text = `${object.text}.${name.text}`;
  const advice = `To ask about that place, write \`seen(${text})\`.`;
  globals.unknown({ text, at: object.at, end: name.end }, "value", [], advice);
  return UNKNOWN;
}

/** What `a.b` or `a.b(c)` names: a value, or a place in a table's state, which can be changed too. */
export function findMember(
  context: SemanticContext,
  whole: ExpressionOf<"member" | "apply">,
  setting: Setting,
): Typed | StateCell {
  const { object, member: name } = whole.kind === "apply" ? whole.callee : whole;
  const keys: ExpressionNode[] | undefined = whole.kind === "apply" ? whole.arguments : undefined;
  const plain = (typed: Typed): Typed => {
    if (!keys || typed.type === "unknown") return typed;
    context.reporter.report(
      "state-key",
      name,
      context.reporter.sources.textOf({ ...object, end: name.end }),
      undefined,
      undefined,
    );
    return UNKNOWN;
  };
  // A counter is only a number, so before a dot its name is the story's.
  const outer =
    object.kind === "name" && setting.scope.get(object.text)?.kind === "counter" ? context.outermost : setting;
  const found = object.kind === "name" && qualified(context, object, name, outer);
  if (found) return plain(found);
  const row = context.check(object, outer);
  if (typeof row.type === "object" && row.type.columns) {
    const state = row.type.states?.get(fold(name.text));
    if (!state) return plain(cell(context, row, row.type, name));
    return stateCell(context, { table: row.type, row, state }, { name, keys }, setting) ?? UNKNOWN;
  }
  if (row.type !== "unknown" && name.text) context.mismatch(object, "a table's row", context.asValue(row).type);
  return UNKNOWN;
}

export function checkMember(context: SemanticContext, node: ExpressionOf<"member" | "apply">, setting: Setting): Typed {
  const found = findMember(context, node, setting);
  return "state" in found ? readState(context, found) : found;
}
