import { BUNDLE_FORMAT, BUNDLE_VERSION, type Bundle, type Scene } from "../../runtime/format/bundle.ts";
import { levelFeatures } from "../arcade/lower.ts";
import type { CheckedStory } from "../semantics/checked.ts";
import { outlineOf } from "../semantics/outline.ts";
import type { Sources } from "../source/sources.ts";
import type { Tree } from "../syntax/tree.ts";
import type { CodeWriter } from "./code.ts";
import { spreadFormerNames } from "./former-names.ts";

/** `writer` has laid out every scene. */
export function emitBundle(story: CheckedStory, writer: CodeWriter, tree: Tree, sources: Sources): Bundle {
  const { builder, levels } = story;
  const scenes = story.scenes.map(({ node, symbol }): Scene => {
    const scene: Scene = { name: symbol.name.text, start: symbol.address ?? 0, visits: symbol.visits };
    if (node.was.length > 0) scene.was = node.was.map(({ text }) => text);
    if (node.upgrade) scene.upgrade = true;
    if (node.entry) scene.entry = true;
    if (symbol.locals) scene.parameters = symbol.locals().map(({ slot }) => slot);
    return scene;
  });
  writer.link();
  const shared = tree.scenes
    .filter((scene) => scene.shared)
    .map(({ name, was }) => ({ name: name.text, ...(was.length > 0 && { was: was.map(({ text }) => text) }) }));
  const ignores = tree.ignores.map(({ at, code }) => {
    const [file, line] = sources.position(at);
    return { file, line, code };
  });
  const bundle: Bundle = {
    format: BUNDLE_FORMAT,
    version: BUNDLE_VERSION,
    features: [
      ...Object.entries({
        ...levelFeatures(levels),
        lasting: builder.slots.some(({ lasting }) => lasting),
        host: builder.slots.some(({ host }) => host) || scenes.some(({ entry }) => entry),
        locals: builder.slots.some(({ kind }) => kind === "local"),
        upgrade: scenes.some(({ upgrade }) => upgrade),
      }).flatMap(([feature, isUsed]) => (isUsed ? feature : [])),
      ...builder.features,
    ],
    story: story.info,
    slots: builder.slots,
    lookups: builder.lookups,
    ...(builder.formerValues.length > 0 && { formerValues: builder.formerValues }),
    items: builder.items,
    status: story.status,
    // Ahead of the scenes, which point into it, so that validation blames damaged code and not them.
    code: writer.code,
    scenes,
    ...(shared.length > 0 && { shared }),
    endings: builder.endings,
    ...(story.achievements.length > 0 && { achievements: story.achievements }),
    images: story.assets.images,
    sounds: story.assets.sounds,
    levels,
    ...(story.texts.characters.type && { characters: story.texts.characters.list }),
    texts: builder.texts,
    textIds: builder.textIds,
    files: sources.files.map(({ path }) => path.normalize()),
    positions: writer.positions,
    outline: {
      blocks: writer.blocks,
      elses: writer.elses,
      messages: builder.messages,
      ignores,
      ...(writer.rankings.length > 0 && { rankings: writer.rankings }),
      ...(writer.copies.length > 0 && { copies: writer.copies }),
      ...outlineOf(story.globals),
    },
  };
  spreadFormerNames(bundle);
  return bundle;
}
