import { type Bundle, sceneAt } from "../runtime/format/bundle.ts";
import type { InstructionOf } from "../runtime/format/code.ts";
import { CATALOGUE } from "./diagnostics/catalogue/index.ts";
import { type Diagnostic, inSourceOrder } from "./diagnostics/diagnostic.ts";
import { withoutIgnored } from "./diagnostics/ignore.ts";
import { Reporter, TooManyErrors } from "./diagnostics/reporter.ts";
import { closest } from "./diagnostics/suggest.ts";
import { emitBundle } from "./emit/bundle.ts";
import { CodeWriter } from "./emit/code.ts";
import { addLandmarks } from "./fingerprints/landmarks.ts";
import { orphanScenes } from "./graph/orphans.ts";
import { recursiveCalls } from "./graph/recursion.ts";
import { upgradeFaults } from "./graph/upgrades.ts";
import { analyse } from "./model/analyse.ts";
import { SemanticModel } from "./model/model.ts";
import type { CheckedStory } from "./semantics/checked.ts";
import { Provenance } from "./semantics/provenance.ts";
import { SourceIndex } from "./semantics/source-index.ts";
import { memoryReader, type Reader } from "./source/reader.ts";
import { Sources, type Span } from "./source/sources.ts";
import type { ParseCache } from "./syntax/cache.ts";
import { type FrontEnd, Loader } from "./syntax/loader.ts";
import { parseStory } from "./syntax/parse.ts";
import type { Tree } from "./syntax/tree.ts";
import { type Translated, withTranslations } from "./translation/index.ts";

export interface CompileOptions {
  /** How the files are parsed; as `.adv` by default. */
  frontEnd?: FrontEnd;
  /** For an editor, which compiles one story again and again. With it, the result has a `model`. */
  cache?: ParseCache;
  /** The .po files to compile in, as `reader` knows them. With it, even empty, the result has `entries`. */
  translation?: string | readonly string[];
}

/** The diagnostics are in source order, and there is no bundle if any is an error. */
export type Compilation = Translated & { diagnostics: Diagnostic[]; sources: Sources; model?: SemanticModel };

/** Errors after which a jump may be missing, so that a scene only seems to be out of reach. */
const HIDES_JUMPS = [
  "unreadable-file",
  "outside-root",
  "duplicate-name",
  "syntax",
  "unknown-name",
  "unknown-declaration",
];

function checkIgnores(tree: Tree, reporter: Reporter): void {
  for (const { at, code } of tree.ignores) {
    if (!Object.hasOwn(CATALOGUE, code))
      reporter.report("unknown-ignore", { at, end: Infinity }, code, closest(code, Object.keys(CATALOGUE)));
  }
}

function emit(story: CheckedStory, writer: CodeWriter, tree: Tree, reporter: Reporter): Bundle | undefined {
  const bundle = emitBundle(story, writer, tree, reporter.sources);
  if (bundle.scenes.length === 0) return undefined;
  for (const address of writer.calls.size > 0 ? recursiveCalls(bundle.code) : []) {
    const [, target] = bundle.code[address] as InstructionOf<"call">;
    reporter.report("recursion", writer.calls.get(address) as Span, bundle.scenes[sceneAt(bundle, target)].name);
  }
  for (const fault of upgradeFaults(bundle)) reporter.add(fault);
  if (!writer.hasGaps && !reporter.diagnostics.some(({ code }) => HIDES_JUMPS.includes(code))) {
    for (const orphan of orphanScenes(bundle)) reporter.diagnostics.push(orphan);
  }
  if (reporter.errorCount === 0) addLandmarks(bundle);
  return bundle;
}

/**
 * Compiles the story whose entry file `reader` knows as `entry`. It throws a `ReadError` if that file, or a
 * translation, cannot be read; every other mistake is a diagnostic.
 */
export function compile(entry: string, reader: Reader, options: CompileOptions = {}): Compilation {
  const sources = new Sources();
  const reporter = new Reporter(sources);
  let bundle: Bundle | undefined;
  let translated: Translated | undefined;
  let model: SemanticModel | undefined;
  try {
    const loader = new Loader(reader, reporter, options.cache);
    const tree = (options.frontEnd ?? parseStory)(loader.entry(entry), loader);
    checkIgnores(tree, reporter);
    const index = options.cache && new SourceIndex();
    const writer = new CodeWriter(sources);
    const story = analyse(tree, loader, {
      index,
      provenance: options.translation === undefined ? undefined : new Provenance(),
      layOut: (scene, span, steps) => writer.scene(scene, span, steps),
    });
    model = index && new SemanticModel(tree, story, index);
    bundle = emit(story, writer, tree, reporter);
    translated = bundle && withTranslations(story, bundle, tree, [options.translation ?? []].flat(), reader);
  } catch (error) {
    // Each limit alone keeps the stack safe, but a file can be built to meet several at once.
    if (error instanceof RangeError) reporter.report("too-deep", sources.start);
    else if (!(error instanceof TooManyErrors)) throw error;
  }
  const diagnostics = bundle ? withoutIgnored(reporter.diagnostics, bundle) : reporter.diagnostics;
  return {
    bundle: undefined,
    ...(reporter.errorCount === 0 && translated),
    diagnostics: inSourceOrder(
      diagnostics,
      sources.files.map(({ path }) => path),
    ),
    sources,
    ...(model && { model }),
  };
}

/** Compiles a story held in memory, as `story.adv`. `files` holds whatever it includes or uses. */
export function compileText(
  source: string | Uint8Array,
  files: Record<string, string | Uint8Array> = {},
  options?: CompileOptions,
): Compilation {
  return compile("story.adv", memoryReader({ ...files, "story.adv": source }), options);
}
