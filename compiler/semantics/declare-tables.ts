import { fold } from "../../runtime/format/names.ts";
import type { ColumnNode, DeclarationOf, ExpressionNode } from "../syntax/tree.ts";
import type { Expressions } from "./expressions.ts";
import { Names } from "./scope.ts";
import { type Column, describeType, type NamedType, namedType, type Type } from "./types.ts";

const TYPE_WORDS = new Map<string, Type>([
  ["integer", "int"],
  ["int", "int"],
  ["number", "int"],
  ["boolean", "bool"],
  ["bool", "bool"],
  ["text", "text"],
  ["item", "item"],
  ["image", "image"],
  ["sound", "sound"],
  ["scene", "scene"],
]);

/** Declares a table and its rows. Its columns wait until every name is known. */
export function declareTable({ scope, reporter }: Expressions, table: DeclarationOf<"table">): NamedType {
  const ids = new Names<true>(reporter);
  const rows = table.rows.map(([id]) => {
    if (id.kind !== "name") reporter.report("bad-row-id", id);
    else ids.declare(id, true);
    return id.kind === "name" ? id.text : "";
  });
  const type: NamedType = { ...namedType(table.name.text, rows), columns: new Map() };
  if (scope.tables.declare(table.name, type)) scope.addMembers(type);
  return type;
}

/** The types that a cell could have, or nothing if it has been reported. */
function typesOf({ scope, reporter }: Expressions, cell: ExpressionNode): Type[] | undefined {
  if (cell.kind === "int" || cell.kind === "bool") return [cell.kind];
  if (cell.kind === "string") return ["text"];
  if (cell.kind !== "name") {
    reporter.report("bad-cell", cell);
    return undefined;
  }
  const types: Type[] = (scope.members.get(fold(cell.text)) ?? []).filter((type) => type.columns);
  const asset = scope.assets.get(cell.text);
  if (scope.values.get(cell.text)?.kind === "item") types.push("item");
  if (asset) types.push(asset.type);
  if (scope.scenes.get(cell.text)) types.push("scene");
  if (types.length > 0) return types;
  if (scope.values.get(cell.text)) reporter.report("bad-cell", cell);
  else {
    const names = [scope.values, scope.assets, scope.scenes].flatMap((space) => space.spellings());
    scope.unknown(cell, "item, asset, scene or row", names, `If it is a text, put it in quotes: \`"${cell.text}"\`.`);
  }
  return undefined;
}

function typeOfColumn(expressions: Expressions, column: ColumnNode, cells: ExpressionNode[]): Type {
  const { scope, reporter } = expressions;
  let fitting: Type[] | undefined;
  if (column.type) {
    const type = scope.tables.get(column.type.text) ?? TYPE_WORDS.get(fold(column.type.text));
    const advice = "A column holds integer, boolean, text, item, image, sound, scene, or a table's rows.";
    if (!type) scope.unknown(column.type, "type", [...TYPE_WORDS.keys(), ...scope.tables.spellings()], advice);
    fitting = [type ?? "unknown"];
  }
  for (const cell of cells) {
    const types = typesOf(expressions, cell);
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

export function fillTable(expressions: Expressions, table: DeclarationOf<"table">, type: NamedType): void {
  const names = new Names<true>(expressions.reporter);
  for (const [index, node] of table.columns.entries()) {
    const cells = table.rows.map((row) => row[index]);
    const cellType = index === 0 ? type : typeOfColumn(expressions, node, cells);
    const values = cells.map((cell, row) => {
      if (index === 0 || cellType === "unknown") return row;
      return expressions.check(cell, { isConstant: true }, cellType).code;
    });
    const lookup = expressions.tables.addLookup(`${type.name}.${node.name.text}`, values);
    const column: Column = { name: node.name.text, type: cellType, lookup };
    if (names.declare(node.name, true)) type.columns?.set(fold(column.name), column);
  }
}
