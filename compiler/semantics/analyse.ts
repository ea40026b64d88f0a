import type { Level, StatusRow, StoryInfo } from "../../runtime/format/bundle.ts";
import { fold } from "../../runtime/format/names.ts";
import type { Outline } from "../../runtime/format/outline.ts";
import { declareLevel, lowerLevel } from "../arcade/lower.ts";
import type { Reporter } from "../diagnostics/reporter.ts";
import type { Loader } from "../source/loader.ts";
import type { DeclarationOf, Name, SceneNode, Tree } from "../syntax/tree.ts";
import { Assets } from "./declare-assets.ts";
import { declareScene } from "./declare-scenes.ts";
import { declareTable, fillTable } from "./declare-tables.ts";
import { declareItem, declareLet, declareVariable } from "./declare-values.ts";
import { hostValue } from "./effects.ts";
import { Endings } from "./endings.ts";
import { Expressions } from "./expressions.ts";
import { runsOffAt } from "./run-off.ts";
import { SceneChecker } from "./scenes.ts";
import { Names, Scope } from "./scope.ts";
import { storyInfo } from "./story-info.ts";
import { symbolsOf } from "./symbols.ts";
import { Tables } from "./tables.ts";
import type { Destination, Step } from "./types.ts";

export interface CheckedScene {
  node: SceneNode;
  start: Destination;
  steps: Step[];
}

/** A story with every name resolved and every type checked. It is whole even when errors were reported. */
export interface CheckedStory {
  info: StoryInfo;
  tables: Tables;
  status: StatusRow[];
  assets: Assets;
  levels: Level[];
  scenes: CheckedScene[];
  symbols: Pick<Outline, "lets" | "tables">;
}

function statusRow(expressions: Expressions, node: DeclarationOf<"status">): StatusRow {
  return {
    label: expressions.tables.constant(node.label.text),
    value: node.max ? expressions.expect(node.value, "int", {}).code : hostValue(expressions, node.value, {}),
    ...(node.max && { max: expressions.expect(node.max, "int", {}).code }),
    ...(node.if && { if: expressions.expect(node.if, "bool", {}).code }),
    at: expressions.reporter.sources.position(node.at),
  };
}

/** An old name must point one way only, or a save could not tell where its value belongs. */
function checkFormerNames(things: { name: Name; was: Name[] }[], reporter: Reporter): void {
  const names = new Names<true>(reporter);
  const renamed = things.filter(({ was }) => was.length > 0);
  if (renamed.length === 0) return;
  for (const { name } of things) if (!names.get(name.text)) names.declare(name, true);
  for (const { name, was } of renamed)
    for (const old of was) if (fold(old.text) !== fold(name.text)) names.declare(old, true);
}

export function analyse(tree: Tree, loader: Loader): CheckedStory {
  const { reporter } = loader;
  const scope = new Scope(reporter);
  const tables = new Tables();
  const expressions = new Expressions(scope, tables);
  const assets = new Assets(expressions, loader);
  const all = <Kind extends Tree["declarations"][number]["kind"]>(...kinds: Kind[]): DeclarationOf<Kind>[] =>
    tree.declarations.filter((node): node is DeclarationOf<Kind> => kinds.includes(node.kind as Kind));

  scope.isIncomplete = all("include").some(({ path }) => !reporter.sources.named(loader.pathOf(path)));
  for (const { name } of all("invalid")) scope.broken.add(fold(name.text));
  const [story, ...laterStories] = all("story");
  for (const later of laterStories) reporter.report("repeated", later, "story");

  // First every name, so that declarations can come in any order.
  const itemWork: (() => void)[] = [];
  for (const node of all("var", "let", "item")) {
    if (node.kind === "var") declareVariable(expressions, node);
    else if (node.kind === "let") declareLet(expressions, node);
    else itemWork.push(declareItem(expressions, node, story?.settings ?? {}));
  }
  for (const node of all("image", "sound")) assets.declare(node);
  for (const node of tree.scenes) declareScene(expressions, node);
  const tableTypes = all("table").map((node) => declareTable(expressions, node));
  const faces = all("arcade").map((node, index) => {
    const face = scope.lazy(node.name, undefined, () => declareLevel(expressions, node));
    scope.levels.declare(node.name, { index, face });
    return face;
  });
  checkFormerNames(all("var", "item"), reporter);
  checkFormerNames(tree.scenes, reporter);

  // Then what each of them means.
  for (const [index, node] of all("table").entries()) fillTable(expressions, node, tableTypes[index]);
  for (const { typed } of scope.values.meanings()) typed();
  for (const work of itemWork) work();
  const status = all("status").map((node) => statusRow(expressions, node));
  const levels = all("arcade").flatMap((node, index) => lowerLevel(expressions, node, faces[index]()) ?? []);
  const info = storyInfo(expressions, loader, story);

  const endings = new Endings(expressions);
  const scenes = tree.scenes.map((node, index): CheckedScene => {
    const meaning = scope.sceneList[index];
    return { node, start: meaning.start, steps: new SceneChecker(expressions, endings, meaning).block(node.body) };
  });
  for (const { node, steps } of scenes) {
    const at = runsOffAt(steps, node.at);
    if (at !== undefined) reporter.report("runs-off-end", { at, end: Infinity }, node.name.text, steps.length === 0);
  }
  if (scenes.length === 0 && reporter.errorCount === 0) reporter.report("no-scenes", { at: 0, end: 0 });
  return { info, tables, status, assets, levels, scenes, symbols: symbolsOf(scope) };
}
