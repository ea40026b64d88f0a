import { type Bundle, sceneAt } from "../runtime/format/bundle.ts";
import type { InstructionOf } from "../runtime/format/code.ts";
import { CATALOGUE } from "./diagnostics/catalogue/index.ts";
import { type Diagnostic, inSourceOrder } from "./diagnostics/diagnostic.ts";
import { withoutIgnored } from "./diagnostics/ignore.ts";
import { Reporter, TooManyErrors } from "./diagnostics/reporter.ts";
import { closest } from "./diagnostics/suggest.ts";
import { emitBundle } from "./emit/bundle.ts";
import { orphanScenes } from "./graph/orphans.ts";
import { recursiveCalls } from "./graph/recursion.ts";
import { analyse } from "./semantics/analyse.ts";
import { type FrontEnd, Loader } from "./source/loader.ts";
import { memoryReader, type Reader } from "./source/reader.ts";
import { Sources, type Span } from "./source/sources.ts";
import { parseStory } from "./syntax/parse.ts";

export interface CompileOptions {
  /** How the files are parsed; as `.adv` by default. */
  frontEnd?: FrontEnd;
}

/** The diagnostics are in source order, and there is no bundle if any is an error. */
export type Compilation = { bundle?: Bundle; diagnostics: Diagnostic[]; sources: Sources };

/** Errors after which a jump may be missing, so that a scene only seems to be out of reach. */
const HIDES_JUMPS = [
  "unreadable-file",
  "outside-root",
  "duplicate-name",
  "syntax",
  "unknown-name",
  "unknown-declaration",
];

function build(entry: string, loader: Loader, frontEnd: FrontEnd): Bundle | undefined {
  const { reporter } = loader;
  const tree = frontEnd(loader.entry(entry), loader);
  for (const { at, code } of tree.ignores) {
    if (!Object.hasOwn(CATALOGUE, code))
      reporter.report("unknown-ignore", { at, end: Infinity }, code, closest(code, Object.keys(CATALOGUE)));
  }
  const { bundle, writer } = emitBundle(analyse(tree, loader), tree, reporter.sources);
  if (bundle.scenes.length === 0) return undefined;
  for (const address of recursiveCalls(bundle.code)) {
    const [, target] = bundle.code[address] as InstructionOf<"call">;
    reporter.report("recursion", writer.calls.get(address) as Span, bundle.scenes[sceneAt(bundle, target)].name);
  }
  if (!writer.hasGaps && !reporter.diagnostics.some(({ code }) => HIDES_JUMPS.includes(code))) {
    for (const orphan of orphanScenes(bundle)) reporter.diagnostics.push(orphan);
  }
  return bundle;
}

/**
 * Compiles the story whose entry file `reader` knows as `entry`. It throws a `ReadError` if that one file cannot be
 * read; every other mistake is a diagnostic.
 */
export function compile(entry: string, reader: Reader, options: CompileOptions = {}): Compilation {
  const sources = new Sources();
  const reporter = new Reporter(sources);
  let bundle: Bundle | undefined;
  try {
    bundle = build(entry, new Loader(reader, reporter), options.frontEnd ?? parseStory);
  } catch (error) {
    // Each limit alone keeps the stack safe, but a file can be built to meet several at once.
    if (error instanceof RangeError) reporter.report("too-deep", { at: 0, end: 0 });
    else if (!(error instanceof TooManyErrors)) throw error;
  }
  const diagnostics = bundle ? withoutIgnored(reporter.diagnostics, bundle) : reporter.diagnostics;
  return {
    bundle: reporter.errorCount === 0 ? bundle : undefined,
    diagnostics: inSourceOrder(
      diagnostics,
      sources.files.map(({ path }) => path),
    ),
    sources,
  };
}

/** Compiles a story held in memory, as `story.adv`. `files` holds whatever it includes or uses. */
export function compileText(source: string | Uint8Array, files: Record<string, string | Uint8Array> = {}): Compilation {
  return compile("story.adv", memoryReader({ ...files, "story.adv": source }));
}
