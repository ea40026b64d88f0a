import { BUNDLE_FORMAT, BUNDLE_VERSION, type Bundle, type Scene } from "../../runtime/format/bundle.ts";
import type { CheckedStory } from "../semantics/analyse.ts";
import type { Sources } from "../source/sources.ts";
import type { Tree } from "../syntax/tree.ts";
import { CodeWriter } from "./code.ts";

export function emitBundle(story: CheckedStory, tree: Tree, sources: Sources): { bundle: Bundle; writer: CodeWriter } {
  const { tables, levels } = story;
  const writer = new CodeWriter(sources);
  const scenes = story.scenes.map((checked): Scene => {
    const scene: Scene = { name: checked.start.name, start: writer.code.length, visits: checked.start.visits };
    if (checked.node.was.length > 0) scene.was = checked.node.was.map(({ text }) => text);
    writer.scene(checked);
    return scene;
  });
  writer.link();
  const ignores = tree.ignores.map(({ at, code }) => {
    const [file, line] = sources.position(at);
    return { file, line, code };
  });
  const bundle: Bundle = {
    format: BUNDLE_FORMAT,
    version: BUNDLE_VERSION,
    features: levels.length > 0 ? ["arcade"] : [],
    story: story.info,
    slots: tables.slots,
    lookups: tables.lookups,
    items: tables.items,
    status: story.status,
    scenes,
    endings: tables.endings,
    images: story.assets.images,
    sounds: story.assets.sounds,
    levels,
    code: writer.code,
    texts: tables.texts,
    textIds: tables.textIds,
    files: sources.files.map(({ path }) => path.normalize()),
    positions: writer.positions,
    outline: { blocks: writer.blocks, elses: writer.elses, messages: tables.messages, ignores, ...story.symbols },
  };
  return { bundle, writer };
}
