import { fold } from "../../runtime/format/names.ts";
import type { ExpressionNode, Name } from "../syntax/tree.ts";
import type { Expressions, Setting } from "./expressions.ts";
import { type NamedType, type Type, type Typed, UNKNOWN } from "./types.ts";

/** What a name means in the name space that the expected type points to. */
function byExpectation({ scope }: Expressions, text: string, hint: Type | undefined): Typed | undefined {
  if (typeof hint === "object") {
    const code = hint.indexes.get(fold(text));
    return code === undefined ? undefined : { type: hint, code };
  }
  if (hint === "image" || hint === "sound") return scope.assets.get(text);
  const scene = hint === "scene" ? scope.scenes.get(text) : undefined;
  return scene && { type: "scene", code: scene.start.scene };
}

export function checkName(expressions: Expressions, name: Name, setting: Setting, hint?: Type): Typed {
  const { scope, reporter } = expressions;
  const key = fold(name.text);
  const local = setting.locals?.get(key);
  // An author's name hides a built-in one, but a message must always be able to name its item.
  const value = local && key === "item" ? undefined : scope.values.get(name.text);
  if (local && !value) return local;
  const expected = byExpectation(expressions, name.text, hint);
  if (expected && (!value || setting.isConstant || typeof hint === "string" || value.typed().type !== hint))
    return expected;
  if (value) return value.typed();
  if (hint === "unknown") return UNKNOWN;
  const types = scope.members.get(key) ?? [];
  if (types.length === 1) return byExpectation(expressions, name.text, types[0]) as Typed;
  if (types.length > 1 && hint === undefined) {
    reporter.report(
      "ambiguous-name",
      name,
      name.text,
      types.map((type) => type.name),
    );
    return UNKNOWN;
  }
  const other = scope.assets.get(name.text);
  if (other) return other;
  if (!hint && scope.scenes.get(name.text)) return byExpectation(expressions, name.text, "scene") as Typed;
  reportUnknown(expressions, name, setting, hint);
  return UNKNOWN;
}

function reportUnknown({ scope }: Expressions, name: Name, setting: Setting, hint?: Type): void {
  const { text } = name;
  if (typeof hint === "object") {
    const advice = `It can be ${hint.values.slice(0, 12).join(", ")}${hint.values.length > 12 ? ", …" : "."}`;
    scope.unknown(name, hint.columns ? `row of \`${hint.name}\`` : "value", hint.values, advice);
  } else if (hint === "image" || hint === "sound") {
    const form = hint === "image" ? `image ${text} "${text}.png" "What it shows"` : `sound ${text} "${text}.wav"`;
    scope.unknown(name, hint, scope.assets.spellings(), `Declare it before the first scene: \`${form}\`.`);
  } else if (fold(text) === "it") {
    scope.unknown(name, "value", [], "`it` is the row in `random(Table where …)`, and means nothing elsewhere.");
  } else {
    const isPlace = setting.scene?.labels?.get(text) ?? scope.scenes.get(text);
    const form = hint === "item" ? `item ${text} "the ${text}"` : `var ${text} = ${hint === "bool" ? "false" : "0"}`;
    const advice =
      isPlace && hint !== "item"
        ? `To ask about that place, write \`seen(${text})\` or \`visits(${text})\`.`
        : `Declare it before the first scene: \`${form}\`.`;
    scope.unknown(name, hint === "item" ? "item" : "variable or item", scope.values.spellings(), advice);
  }
}

function cell({ tables, scope }: Expressions, row: Typed, type: NamedType, member: Name): Typed {
  const column = type.columns?.get(fold(member.text));
  if (column) return { type: column.type, code: tables.at(column.lookup, row.code), before: row.before };
  const names = Array.from(type.columns?.values() ?? [], ({ name }) => name);
  scope.unknown(member, `column of \`${type.name}\``, names, `Its columns are ${names.join(", ")}.`);
  return UNKNOWN;
}

/** In `a.b`, `b` settles whether `a` is a row, a table or a level. */
export function checkMember(
  expressions: Expressions,
  node: ExpressionNode & { kind: "member" },
  setting: Setting,
): Typed {
  const { scope, tables } = expressions;
  const { object, member } = node;
  const key = fold(member.text);
  if (object.kind === "name") {
    const table = scope.tables.get(object.text);
    const level = scope.levels.get(object.text);
    const row = table?.indexes.get(key);
    if (table && row !== undefined && (setting.isConstant || !table.columns?.has(key)))
      return { type: table, code: row };
    const valueType = table || level ? scope.values.get(object.text)?.typed().type : undefined;
    const isCell = typeof valueType === "object" && valueType.columns?.has(key);
    if (table && row !== undefined && !isCell) return { type: table, code: row };
    if (level && !isCell) {
      const counters = level.face()?.counters;
      if (!counters) return UNKNOWN;
      const names = counters.map((slot) => tables.slots[slot].name.slice(tables.slots[slot].name.indexOf(".") + 1));
      const index = names.findIndex((name) => fold(name) === key);
      if (index >= 0) return { type: "int", code: ["get", counters[index]] };
      scope.unknown(member, `counter of \`${object.text}\``, names, "Declare it in the level with `counter`.");
      return UNKNOWN;
    }
    if (table && typeof valueType !== "object") {
      scope.unknown(
        member,
        `row of \`${table.name}\``,
        table.values,
        "Write the row, then the column: `Table.row.column`.",
      );
      return UNKNOWN;
    }
    if (!scope.values.get(object.text) && scope.scenes.get(object.text)?.labels?.get(member.text)) {
      const place = `${object.text}.${member.text}`;
      scope.unknown({ ...node, text: place }, "value", [], `To ask about that place, write \`seen(${place})\`.`);
      return UNKNOWN;
    }
  }
  const row = expressions.check(object, setting);
  if (typeof row.type === "object" && row.type.columns) return cell(expressions, row, row.type, member);
  if (row.type !== "unknown") expressions.mismatch(object, "a table's row", expressions.asValue(row).type);
  return UNKNOWN;
}
