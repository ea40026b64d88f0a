import { extname } from "node:path";
import { type Command, Option } from "commander";
import { printable } from "../../../runtime/text/width.ts";
import { hasErrors } from "../../diagnostics/diagnostic.ts";
import { isInk } from "../../disk/ink.ts";
import { loadStory } from "../../disk/story.ts";
import { nextChange } from "../../disk/watch.ts";
import { stemOf } from "../../source/reader.ts";
import { asFailure, Failure, STORY_AT_FAULT } from "../failure.ts";
import { proveConverted } from "../ink.ts";
import { budgetOption, rootOption, STORY_HELP, sinceOption, translationOption } from "../options.ts";
import { refuseToOverwrite, writeAtomically } from "../output.ts";
import { BUNDLE, PAGE, refuseToReplaceOther } from "../own-output.ts";
import { jsonText } from "../printing.ts";
import { prove } from "../prove.ts";
import { printDiagnostics } from "../report.ts";

interface BuildOptions {
  output?: string;
  target?: "json" | "html";
  check: boolean;
  watch?: boolean;
  budget?: number;
  since?: string[];
  root?: string;
  translation?: string[];
}

async function build(path: string, options: BuildOptions, tried: string[]): Promise<void> {
  const target = options.target ?? (/^\.html?$/i.test(extname(options.output ?? "")) ? "html" : "json");
  const story = await loadStory(path, { ...options, tried });
  if (options.since && !options.check) throw new Failure("--since is a check, so it cannot go with --no-check.");
  const since = options.since && (await (await import("../since.ts")).loadPublished(path, options));
  const output = options.output ?? `${stemOf(path)}.${target}`;
  if (output !== "-") refuseToOverwrite(output, story.files);
  const { diagnostics } = options.check
    ? await (isInk(path) ? proveConverted(story, options) : prove(story, options.budget, since))
    : story;
  // Notes are advice, which `advc check` gives when it is asked for.
  printDiagnostics(
    story,
    diagnostics.filter(({ severity }) => severity !== "note"),
  );
  if (!story.bundle || hasErrors(diagnostics)) throw new Failure("", STORY_AT_FAULT);
  const content =
    target === "html" ? (await import("../../page/index.ts")).renderPage(story.bundle) : jsonText(story.bundle);
  if (output === "-") {
    process.stdout.write(content);
    return;
  }
  if (options.output === undefined) refuseToReplaceOther(output, target === "html" ? PAGE : BUNDLE);
  const size = writeAtomically(output, content);
  process.stdout.write(`Wrote ${printable(output)} (${Math.ceil(size / 1000)} kB).\n`);
}

async function watch(path: string, options: BuildOptions): Promise<never> {
  for (;;) {
    const readAt = Date.now();
    const tried: string[] = [];
    try {
      await build(path, options, tried);
    } catch (error) {
      const failure = asFailure(error);
      if (!failure || tried.length === 0) throw error;
      if (failure.message) process.stderr.write(`${printable(failure.message)}\n`);
    }
    process.stderr.write("Watching for changes. Ctrl-C stops.\n");
    await nextChange(tried, readAt);
  }
}

export function register(program: Command): void {
  program
    .command("build")
    .description("compile and check a story (`advc STORY` is short for this)")
    .argument("<story>", STORY_HELP)
    .option("-o, --output <file>", "where to write, or - for standard output (default: the story's name, here)")
    .addOption(
      new Option("--target <kind>", "a bundle or a whole page (default: by the output's extension)").choices([
        "json",
        "html",
      ]),
    )
    .option("--no-check", "skip the state-aware checks")
    .option("--watch", "build again whenever a file changes")
    .addOption(sinceOption())
    .addOption(budgetOption())
    .addOption(translationOption())
    .addOption(rootOption())
    .action((path: string, options: BuildOptions) => (options.watch ? watch(path, options) : build(path, options, [])));
}
