import { fold } from "../../runtime/format/names.ts";
import { hasEmphasis } from "../syntax/markup.ts";
import type { ColumnNode, DeclarationOf, ExpressionNode, Name } from "../syntax/tree.ts";
import { CHARACTER } from "./characters.ts";
import type { SemanticContext } from "./context.ts";
import { addFormerName, addFormerValues } from "./former-names.ts";
import { distinct } from "./symbols.ts";
import { type Column, describeType, type NamedType, namedType, type Type } from "./types.ts";

const TYPE_WORDS = new Map<string, Type>([
  ["integer", "int"],
  ["int", "int"],
  ["number", "int"],
  ["boolean", "bool"],
  ["bool", "bool"],
  ["text", "text"],
  ["prose", "prose"],
  ["item", "item"],
  ["image", "image"],
  ["sound", "sound"],
  ["scene", "scene"],
]);

/** Declares a table and its rows. Its columns wait until every name is known. */
export function declareTable(context: SemanticContext, table: DeclarationOf<"table">): NamedType {
  const { globals, reporter } = context;
  const rows = table.rows.map(([id]): Name => {
    if (id.kind !== "name") reporter.report("bad-row-id", id);
    return id.kind === "name" ? id : { text: "", at: id.at, end: id.end };
  });
  distinct(
    rows.filter(({ text }) => text),
    reporter,
  );
  const type = namedType(table.name.text, rows, new Map());
  addFormerName(context, "@table", table.name);
  addFormerValues(
    context,
    type,
    rows.map((row, index) => ({ ...row, was: table.formerIds?.[index] })),
  );
  if (globals.tables.declare({ kind: "table", name: table.name, type })) globals.addMembers(type);
  return type;
}

/** The types that a cell could have, or nothing if it has been reported. */
function typesOf({ globals, reporter, texts }: SemanticContext, cell: ExpressionNode): Type[] | undefined {
  if (cell.kind === "int" || cell.kind === "bool") return [cell.kind];
  if (cell.kind === "string") return ["text"];
  if (cell.kind !== "name") {
    reporter.report("bad-cell", cell);
    return undefined;
  }
  const types: Type[] = (globals.members.get(fold(cell.text)) ?? []).filter((type) => type.columns);
  const asset = globals.assets.get(cell.text);
  if (globals.values.get(cell.text)?.kind === "item") types.push("item");
  if (asset) types.push(asset.kind);
  if (globals.scenes.get(cell.text)) types.push("scene");
  if (texts.characters.has(cell.text)) types.push(texts.characters.type as NamedType);
  if (types.length > 0) return types;
  if (globals.values.get(cell.text)) reporter.report("bad-cell", cell);
  else {
    const [names, ...more] = [globals.values, globals.assets, globals.scenes].map((space) => space.spellings());
    const advice = `If it is a text, put it in quotes: \`"${cell.text}"\`.`;
    globals.unknown(cell, "item, asset, scene or row", names, advice, ...more, texts.characters.type?.values ?? []);
  }
  return undefined;
}

/** The type that a column's header or a parameter names. */
export function columnType({ globals, texts }: SemanticContext, name: Name): Type | undefined {
  const type =
    globals.tables.resolve(name)?.type ?? TYPE_WORDS.get(fold(name.text)) ?? texts.characters.typeNamed(name.text);
  const advice =
    fold(name.text) === CHARACTER
      ? 'This story has no characters. Declare one: `character ada "Lady Ada"`.'
      : "A type is integer, boolean, text, prose, item, image, sound, scene, character, or a table's name.";
  const words = [...TYPE_WORDS.keys(), ...(texts.characters.type ? [CHARACTER] : []), ...globals.tables.spellings()];
  if (!type) globals.unknown(name, "type", words, advice);
  return type;
}

function typeOfColumn(context: SemanticContext, column: ColumnNode, cells: ExpressionNode[]): Type {
  const { reporter } = context;
  let fitting: Type[] | undefined = column.type && [columnType(context, column.type) ?? "unknown"];
  for (const cell of cells) {
    const types: Type[] | undefined =
      cell.kind === "string" && fitting?.[0] === "prose" ? ["prose"] : typesOf(context, cell);
    if (!types || fitting?.[0] === "unknown") fitting = ["unknown"];
    else if (fitting && !fitting.some((type) => types.includes(type))) {
      reporter.report("type-mismatch", cell, describeType(fitting[0]), describeType(types[0]), "column");
      fitting = ["unknown"];
    } else fitting = types.filter((type) => fitting?.includes(type) ?? true);
  }
  if (fitting?.length === 1) return fitting[0];
  const words = (fitting ?? []).map((type) => (typeof type === "string" ? type : type.name));
  reporter.report("ambiguous-column", column.name, column.name.text, words);
  return "unknown";
}

function warnOfStars({ reporter }: SemanticContext, column: ColumnNode, cells: ExpressionNode[]): void {
  const starred = cells.find(
    (cell) =>
      cell.kind === "string" && cell.value.includes("*") && hasEmphasis(reporter.sources.textOf(cell).slice(1, -1)),
  );
  if (starred) reporter.report("stars-in-cell", starred, column.name.text);
}

export function fillTable(context: SemanticContext, table: DeclarationOf<"table">, type: NamedType): void {
  const names = distinct(
    table.columns.map(({ name }) => name),
    context.reporter,
  );
  for (const [index, node] of table.columns.entries()) {
    const cells = table.rows.map((row) => row[index]);
    const cellType = index === 0 ? type : typeOfColumn(context, node, cells);
    if (cellType === "text" && !node.type) warnOfStars(context, node, cells);
    const values = cells.map((cell, row) => {
      if (index === 0 || cellType === "unknown") return row;
      const prose = node.prose?.[row];
      if (prose && cellType === "prose") {
        const scope = context.globals.scope.inner(cell).provide("it", { type, code: row, isBound: true });
        return context.texts.addCell(`${type.name}.${type.values[row]}.${node.name.text}`, "cell", prose, { scope });
      }
      return context.check(cell, { ...context.outermost, isConstant: true }, cellType).code;
    });
    const lookup = context.builder.addLookup(`${type.name}.${node.name.text}`, values);
    const column: Column = { kind: "column", name: node.name, type: cellType, lookup };
    context.globals.index?.define(column);
    if (names.includes(node.name)) type.columns?.set(fold(node.name.text), column);
  }
}
