import { fold } from "../../runtime/format/names.ts";
import { closest } from "../diagnostics/suggest.ts";
import type { ExpressionNode, Name } from "../syntax/tree.ts";
import type { Globals } from "./globals.ts";
import type { Destination, SceneSymbol, Scope } from "./scope.ts";

function placeNamed(text: string, here: SceneSymbol | undefined, { scenes }: Globals): Destination | undefined {
  return here?.labels?.get(text) ?? scenes.get(text);
}

/**
 * The label or scene that a target names outright. "value" means that it is to be read as an expression that gives a
 * scene. A slip is reported, and gives the likely place if there is one, so that that is not called unreachable too.
 */
export function findPlace(node: ExpressionNode, scope: Scope, globals: Globals): Destination | "value" | undefined {
  const { reporter, scenes } = globals;
  const here = scope.scene;
  if (node.kind === "name") {
    const found = placeNamed(node.text, here, globals);
    const value = scope.get(node.text);
    if (value?.kind === "parameter" && value.type === "scene") return "value";
    if (found && (found as SceneSymbol).shared) reporter.report("shared-scene", node, found.name.text);
    if (found) return globals.refer(node, found);
    if (value?.kind === "let") return "value";
    if (globals.isExcused(node)) return undefined;
    const owner = globals.ownerOfLabel(node.text);
    const suggestion = owner
      ? `${owner.name.text}.${node.text}`
      : /^(END|DONE)$/.test(node.text)
        ? "@end"
        : closest(node.text, here?.labels?.spellings() ?? [], scenes.spellings());
    reporter.report("unknown-target", node, node.text, suggestion);
    return (
      owner?.labels?.get(node.text) ?? (suggestion === undefined ? undefined : placeNamed(suggestion, here, globals))
    );
  }
  if (node.kind !== "member" || node.object.kind !== "name") return "value";
  const { object, member } = node;
  const scene = scenes.get(object.text);
  const label = scene?.labels?.get(member.text);
  const meaning = scope.get(object.text);
  const type = label && (meaning?.kind === "let" || meaning?.kind === "item") ? undefined : meaning?.typed().type;
  if (label && typeof type === "object" && type.columns?.get(fold(member.text))?.type === "scene") {
    reporter.report("ambiguous-target", node, `${object.text}.${member.text}`);
  }
  if (label) {
    scenes.resolve(object);
    return globals.refer(member, label);
  }
  const isRow = typeof type === "object" && (!scene || type.columns?.has(fold(member.text)));
  if (isRow || type === "unknown") return "value";
  if (scene) globals.refer(object, scene);
  if (globals.isExcused(object)) return undefined;
  const likelyScene = scene ? object.text : closest(object.text, scenes.spellings());
  const likelyLabel = closest(member.text, scenes.get(likelyScene ?? "")?.labels?.spellings() ?? []);
  const suggestion = likelyScene && likelyLabel && `${likelyScene}.${likelyLabel}`;
  reporter.report("unknown-target", node, `${object.text}.${member.text}`, suggestion);
  return scene;
}

/** Reports a last word that names a place and follows something like an arrow. */
export function checkArrow(name: Name | undefined, scene: SceneSymbol, globals: Globals): void {
  if (name && placeNamed(name.text, scene, globals)) globals.reporter.report("arrow-in-text", name, name.text);
}
