import type { Bundle } from "../../runtime/format/bundle.ts";
import { fold } from "../../runtime/format/names.ts";
import type { Outline } from "../../runtime/format/outline.ts";
import type { Reporter } from "../diagnostics/reporter.ts";
import type { Name } from "../syntax/tree.ts";
import { listType } from "./declare-values.ts";
import { Expressions } from "./expressions.ts";
import { Names, Scope } from "./scope.ts";
import { Tables } from "./tables.ts";
import { namedType, type Type, type Typed } from "./types.ts";

// A bundle keeps enough of the story's names for a test's `expect` to be checked against it without the source.

function typeName(type: Type): string {
  return typeof type === "string" ? type : `${type.columns ? "row" : "list"} ${type.name}`;
}

export function symbolsOf(scope: Scope): Pick<Outline, "lets" | "tables"> {
  const names = scope.values.spellings();
  return {
    lets: scope.values.meanings().flatMap(({ kind, typed }, index) => {
      if (kind !== "let") return [];
      return { name: names[index], type: typeName(typed().type), value: typed().code };
    }),
    tables: scope.tables.meanings().map(({ name, values, columns }) => ({
      name,
      rows: values,
      columns: Array.from(columns?.values() ?? [], (column) => ({ ...column, type: typeName(column.type) })),
    })),
  };
}

/** Checks further expressions against a finished bundle. What they add goes to `tables`, not to the bundle. */
export function expressionsFor(bundle: Bundle, reporter: Reporter): Expressions {
  const scope = new Scope(reporter);
  const { slots, lookups, items, texts } = bundle;
  const tables = Object.assign(new Tables(), { slots, items, lookups: [...lookups], texts: [...texts] });
  const expressions = new Expressions(scope, tables);
  const declare = <Meaning>(space: Names<Meaning>, text: string, meaning: Meaning): void => {
    const name: Name = { text, at: 0, end: 0 };
    if (!space.get(text)) space.declare(name, meaning);
  };
  const typeNamed = (name: string): Type => {
    if (name.startsWith("row ")) return scope.tables.get(name.slice(4)) ?? "unknown";
    return name.startsWith("list ") ? listType(expressions, name.slice(5).split(" | ")) : (name as Type);
  };
  const declareValue = (kind: "var" | "item" | "let", name: string, typed: Typed): void =>
    declare(scope.values, name, { kind, typed: () => typed });

  for (const { name, rows } of bundle.outline.tables)
    declare(scope.tables, name, { ...namedType(name, rows), columns: new Map() });
  for (const type of scope.tables.meanings()) scope.addMembers(type);
  for (const { name, columns } of bundle.outline.tables) {
    for (const column of columns)
      scope.tables.get(name)?.columns?.set(fold(column.name), { ...column, type: typeNamed(column.type) });
  }
  for (const [scene, { name, visits }] of bundle.scenes.entries()) {
    scope.sceneList.push({ start: { name, scene, visits, isLabel: false } });
    declare(scope.scenes, name, scope.sceneList[scene]);
  }
  for (const [index, { kind, name, type = "int", values = [""], table }] of slots.entries()) {
    if (kind === "var") {
      const named = (): Type => typeNamed(table === undefined ? `list ${values.join(" | ")}` : `row ${table}`);
      declareValue(kind, name, { type: type === "named" ? named() : type, code: ["get", index] });
    }
    const dot = kind === "visits" ? name.lastIndexOf(".") : -1;
    const owner = dot > 0 ? scope.scenes.get(name.slice(0, dot)) : undefined;
    if (!owner) continue;
    owner.labels ??= new Names(reporter);
    declare(owner.labels, name.slice(dot + 1), { ...owner.start, visits: index, isLabel: true });
  }
  for (const [code, { slot }] of items.entries()) declareValue("item", slots[slot].name, { type: "item", code });
  for (const { name, type, value } of bundle.outline.lets)
    declareValue("let", name, { type: typeNamed(type), code: value });
  for (const [code, { name }] of bundle.images.entries()) declare(scope.assets, name, { type: "image", code });
  for (const [code, { name }] of bundle.sounds.entries()) declare(scope.assets, name, { type: "sound", code });
  for (const [index, level] of bundle.levels.entries()) declare(scope.levels, level.id, { index, face: () => level });
  return expressions;
}
