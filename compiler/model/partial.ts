import { type Diagnostic, inSourceOrder } from "../diagnostics/diagnostic.ts";
import { Reporter, TooManyErrors } from "../diagnostics/reporter.ts";
import { SourceIndex } from "../semantics/source-index.ts";
import type { Reader } from "../source/reader.ts";
import { Sources } from "../source/sources.ts";
import type { ParseCache } from "../syntax/cache.ts";
import { Loader } from "../syntax/loader.ts";
import { parseStory } from "../syntax/parse.ts";
import type { SceneNode } from "../syntax/tree.ts";
import { analyse } from "./analyse.ts";
import { SemanticModel } from "./model.ts";

export interface Analysed {
  /** Left out if the story was given up on. */
  model?: SemanticModel;
  sources: Sources;
  diagnostics: Diagnostic[];
}

/** Declares every name, but checks the lines of some scenes alone. What only the whole story can show goes unsaid. */
export function analyseSome(
  entry: string,
  reader: Reader,
  cache: ParseCache,
  only: (scene: SceneNode, sources: Sources) => boolean,
): Analysed {
  const sources = new Sources();
  const reporter = new Reporter(sources);
  const loader = new Loader(reader, reporter, cache);
  let model: SemanticModel | undefined;
  try {
    const [tree, index] = [parseStory(loader.entry(entry), loader), new SourceIndex()];
    model = new SemanticModel(tree, analyse(tree, loader, { index, only: (scene) => only(scene, sources) }), index);
  } catch (error) {
    if (!(error instanceof TooManyErrors || error instanceof RangeError)) throw error;
  }
  const ignored = new Set(
    model?.tree.ignores.map(({ at, code }) => `${code} ${sources.position(at)[1]} ${sources.fileAt(at).path}`),
  );
  const kept = reporter.diagnostics.filter(
    ({ severity, code, line, file }) => severity === "error" || !ignored.has(`${code} ${line} ${file}`),
  );
  return {
    model,
    sources,
    diagnostics: inSourceOrder(
      kept,
      sources.files.map(({ path }) => path),
    ),
  };
}
