import type { StatusRow } from "../../runtime/format/bundle.ts";
import { declareLevel, lowerLevel } from "../arcade/lower.ts";
import { BundleBuilder } from "../semantics/builder.ts";
import type { CheckedStory } from "../semantics/checked.ts";
import { SemanticContext } from "../semantics/context.ts";
import { Assets } from "../semantics/declare-assets.ts";
import { declareScene } from "../semantics/declare-scenes.ts";
import { declareTable, fillTable } from "../semantics/declare-tables.ts";
import { declareItem, declareLet, declareVariable } from "../semantics/declare-values.ts";
import { Domains } from "../semantics/domains.ts";
import { hostValue } from "../semantics/effects.ts";
import { Endings } from "../semantics/endings.ts";
import { checkFormerNames } from "../semantics/former-names.ts";
import { Globals } from "../semantics/globals.ts";
import { declareAchievement } from "../semantics/host.ts";
import { declareFunction } from "../semantics/let-functions.ts";
import type { Provenance } from "../semantics/provenance.ts";
import { declareRowState } from "../semantics/row-state.ts";
import { RunOffs } from "../semantics/run-off.ts";
import { checkBlock, checkScene } from "../semantics/scenes.ts";
import type { SceneSymbol } from "../semantics/scope.ts";
import { checkSharedScenes } from "../semantics/shared-scenes.ts";
import type { SourceIndex } from "../semantics/source-index.ts";
import type { Step } from "../semantics/steps.ts";
import { storyInfo } from "../semantics/story-info.ts";
import { declareStorylet } from "../semantics/storylets.ts";
import type { Span } from "../source/sources.ts";
import type { Loader } from "../syntax/loader.ts";
import type { DeclarationOf, SceneNode, Tree } from "../syntax/tree.ts";
import { declareBroken, resolveBroken } from "./broken.ts";

function statusRow(context: SemanticContext, node: DeclarationOf<"status">): StatusRow {
  return {
    label: context.builder.constant(node.label.text),
    value: node.max
      ? context.expect(node.value, "int", context.outermost).code
      : hostValue(context, node.value, context.outermost),
    ...(node.max && { max: context.expect(node.max, "int", context.outermost).code }),
    ...(node.if && { if: context.expect(node.if, "bool", context.outermost).code }),
    at: context.reporter.sources.position(node.at),
  };
}

export interface AnalyseOptions {
  /** Hears where each name is defined and used. */
  index?: SourceIndex;
  provenance?: Provenance;
  /** The lines of all other scenes are passed over. */
  only?: (scene: SceneNode) => boolean;
  /** Takes each scene's steps as soon as they are made, so that a long story never holds them all. */
  layOut?: (scene: SceneSymbol, span: Span, steps: Step[]) => void;
}

/** Resolves every name and checks every type. */
export function analyse(tree: Tree, loader: Loader, { index, provenance, only, layOut }: AnalyseOptions): CheckedStory {
  const { reporter } = loader;
  const globals = new Globals(reporter, index);
  const builder = new BundleBuilder(provenance);
  const context = new SemanticContext(globals, builder);
  const assets = new Assets(context, loader);
  const all = <Kind extends Tree["declarations"][number]["kind"]>(...kinds: Kind[]): DeclarationOf<Kind>[] =>
    tree.declarations.filter((node): node is DeclarationOf<Kind> => kinds.includes(node.kind as Kind));

  globals.isIncomplete = all("include").some(({ path }) => !reporter.sources.named(loader.pathOf(path)));
  for (const node of all("invalid")) declareBroken(context, node);
  const [story, ...laterStories] = all("story");
  for (const later of laterStories) reporter.report("repeated", later, "story");

  // First every name, so that declarations can come in any order.
  context.texts.configure(story?.settings);
  context.texts.characters.declare(all("character"));
  const laterWork: (() => void)[] = [];
  for (const node of all("var", "let", "item")) {
    if (node.kind === "item") laterWork.push(declareItem(context, node, story?.settings ?? {}));
    else if (node.kind === "let") (node.parameters ? declareFunction : declareLet)(context, node);
    else if (!node.owner) declareVariable(context, node);
  }
  for (const node of all("image", "sound")) assets.declare(node);
  const achievements = all("achievement").map((node) => declareAchievement(context, node));
  const domains = new Domains(context, tree);
  const declaredScenes = tree.scenes.map((node) => ({ node, symbol: declareScene(context, node, domains) }));
  const entered = declaredScenes.filter(({ node }) => !node.shared);
  for (const { node, symbol } of entered)
    if (node.storylet) laterWork.push(declareStorylet(context, symbol, node.storylet));
  const tableTypes = all("table").map((node) => declareTable(context, node));
  const rowStates = all("var").flatMap((node) => (node.owner ? declareRowState(context, node, node.owner) : []));
  const levelInterfaces = all("arcade").map((node, index) => {
    const declared = globals.lazy(node.name, undefined, () => declareLevel(context, node));
    globals.levels.declare({ kind: "level", name: node.name, index, interface: declared });
    return declared;
  });
  for (const nodes of [
    all("var", "item").filter((node) => node.kind === "item" || !node.owner),
    all("achievement"),
    tree.scenes,
  ])
    checkFormerNames(
      nodes.map(({ name, was }) => (was.length > 0 ? { ...name, was } : name)),
      reporter,
    );
  for (const nodes of [all("image", "sound"), all("table"), all("arcade")])
    checkFormerNames(
      nodes.map(({ name }) => name),
      reporter,
    );

  // Then what each of them means.
  for (const [index, node] of all("table").entries()) fillTable(context, node, tableTypes[index]);
  for (const { attach } of rowStates) attach();
  for (const { typed } of [...globals.values.all(), ...rowStates]) typed();
  for (const { isSound } of globals.functions.all()) isSound();
  for (const work of laterWork) work();
  context.texts.checkCells();
  const status = all("status").map((node) => statusRow(context, node));
  const levels = all("arcade").flatMap((node, index) => lowerLevel(context, node, levelInterfaces[index]()) ?? []);
  const info = storyInfo(
    context,
    loader,
    story,
    entered.map(({ node }) => node),
  );
  for (const node of all("invalid")) resolveBroken(context, node);

  const endings = new Endings(context);
  const scenes = only ? entered.filter(({ node }) => only(node)) : entered;
  const runOffs = new RunOffs(reporter);
  for (const { node, symbol } of scenes) {
    const body = node.parseBody?.() ?? node;
    const steps = checkScene(context, endings, symbol, body);
    runOffs.note(node, steps);
    layOut?.(symbol, body, steps);
  }
  checkSharedScenes(context, checkBlock, !only);
  runOffs.report();
  if (entered.length === 0 && reporter.errorCount === 0) reporter.report("no-scenes", reporter.sources.start);
  return { info, builder, status, achievements, assets, levels, scenes, globals, texts: context.texts };
}
