import { fold } from "../../runtime/format/names.ts";
import { addTo } from "../groups.ts";
import type { ExpressionNode, Name, ParameterNode, SceneNode, Statement, Tree } from "../syntax/tree.ts";
import { forEachStatement } from "../syntax/walk.ts";
import type { SemanticContext } from "./context.ts";
import type { Type } from "./types.ts";

export type EntityType = "item" | "image" | "sound" | "scene";

export function isEntity(type: Type): type is EntityType {
  return type === "item" || type === "image" || type === "sound" || type === "scene";
}

export function nameOfEntity({ builder, globals }: SemanticContext, type: EntityType, index: number): string {
  if (type === "item") return builder.slots[builder.items[index].slot].name;
  if (type === "scene") return globals.sceneList[index].name.text;
  return globals.assets.all().find(({ kind, typed }) => kind === type && typed().code === index)?.name.text ?? "";
}

interface Passing {
  arguments: ExpressionNode[];
  from: SceneNode;
}

function targetsIn(statement: Statement): ExpressionNode[] {
  if (statement.kind === "menu") return statement.options.flatMap(({ from }) => from ?? []);
  return statement.kind === "goto" || statement.kind === "call" || statement.kind === "leave" ? [statement.target] : [];
}

/**
 * Finds the items, assets or scenes that a scene's parameter can be given. `@gain thing` and `-> next` are written out for
 * each of them, and a scene may be compiled before its callers, so this goes by the names in the tree. It may find too
 * many, never too few.
 */
export class Domains {
  /** By the name that stands before the bracket: a scene's, a `let`'s, a dot and a column's, or none for a parameter. */
  private passings?: Map<string, Passing[]>;
  private lets = new Map<string, ExpressionNode[]>();

  constructor(
    private readonly context: SemanticContext,
    private readonly tree: Tree,
  ) {}

  of(scene: SceneNode, parameter: ParameterNode, type: EntityType): number[] {
    const found = new Set<number>();
    const seen = new Set<ExpressionNode>();
    const visit = (node: ExpressionNode, from?: SceneNode): void => {
      if (seen.has(node)) return;
      seen.add(node);
      if (node.kind === "member") for (const cell of this.cells(node.member, type)) found.add(cell);
      if (node.kind === "call") for (const part of node.arguments.slice(+this.isPick(node.callee))) visit(part, from);
      const name = node.kind === "call" ? node.callee : node.kind === "name" ? node : undefined;
      if (!name) return;
      for (const body of this.lets.get(fold(name.text)) ?? []) visit(body);
      if (node.kind === "call") return;
      for (const entity of this.named(name, type)) found.add(entity);
      const own = from?.parameters?.find((known) => fold(known.name.text) === fold(name.text));
      if (from && own) visitArguments(from, own);
    };
    const visitArguments = (callee: SceneNode, node: ParameterNode): void => {
      const index = callee.parameters?.indexOf(node) as number;
      for (const passing of this.passingsTo(callee))
        if (passing.arguments[index]) visit(passing.arguments[index], passing.from);
    };
    visitArguments(scene, parameter);
    return [...found].sort((a, b) => a - b);
  }

  /** Its first argument is a condition, and is never passed on. */
  private isPick({ text }: Name): boolean {
    return fold(text) === "pick" && !this.context.globals.functions.get(text);
  }

  private named({ text }: Name, type: EntityType): number[] {
    const { scenes, values, assets } = this.context.globals;
    if (type === "scene") return [scenes.get(text)?.scene ?? -1].filter((index) => index >= 0);
    const symbol = (type === "item" ? values : assets).get(text);
    return symbol?.kind === type ? [symbol.typed().code as number] : [];
  }

  /** What every column of this name and type holds. */
  private cells({ text }: Pick<Name, "text">, type: EntityType): number[] {
    const { builder, globals } = this.context;
    return globals.tables.all().flatMap((table) => {
      const column = table.type.columns?.get(fold(text));
      return column?.type === type ? (builder.lookups[column.lookup].values as number[]) : [];
    });
  }

  private passingsTo(callee: SceneNode): Passing[] {
    const { globals } = this.context;
    const index = globals.scenes.get(callee.name.text)?.scene ?? -1;
    this.passings ??= this.gather();
    return [...this.passings].flatMap(([text, passings]) => {
      if (text.startsWith(".")) return this.cells({ text: text.slice(1) }, "scene").includes(index) ? passings : [];
      // A `let` or a parameter may hold any scene.
      return text === fold(callee.name.text) || !text || globals.values.get(text)?.kind === "let" ? passings : [];
    });
  }

  private gather(): Map<string, Passing[]> {
    const passings = new Map<string, Passing[]>();
    for (const node of this.tree.declarations)
      if (node.kind === "let") addTo(this.lets, fold(node.name.text), node.value);
    for (const from of this.tree.scenes) {
      const isOwn = (name: string): boolean => !!from.parameters?.some((own) => fold(own.name.text) === name);
      const { body } = this.context.reporter.quietly(() => from.parseBody?.()) ?? from;
      forEachStatement(body, (statement) => {
        for (const target of targetsIn(statement)) {
          if (target.kind === "apply") addTo(passings, `.${fold(target.callee.member.text)}`, { ...target, from });
          if (target.kind !== "call") continue;
          const name = fold(target.callee.text);
          addTo(passings, isOwn(name) ? "" : name, { ...target, from });
        }
      });
    }
    return passings;
  }
}
