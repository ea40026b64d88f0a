import type { Bundle } from "../../runtime/format/bundle.ts";
import { type LoadedStory, type LoadOptions, loadStory } from "../disk/story.ts";
import type { InkEngine } from "../ink/play/index.ts";
import { Failure, STORY_AT_FAULT } from "./failure.ts";
import { type InkOptions, loadToPlay } from "./ink.ts";
import { jsonText } from "./printing.ts";
import { printDiagnostics } from "./report.ts";

function withBundle<Loaded extends LoadedStory>(story: Loaded): Loaded & { bundle: Bundle } {
  printDiagnostics(story, story.diagnostics);
  if (!story.bundle) throw new Failure("", STORY_AT_FAULT);
  return { ...story, bundle: story.bundle };
}

/** As `loadStory`, for a command that needs a bundle. It prints the diagnostics, and fails if there are errors. */
export async function loadCompiled(path: string, options?: LoadOptions): Promise<LoadedStory & { bundle: Bundle }> {
  return withBundle(await loadStory(path, options));
}

/** As `loadCompiled`, for a command that can also play an ink story on inkjs. That one's bundle is its engine's. */
export async function loadPlayable(
  path: string,
  options: InkOptions,
): Promise<LoadedStory & { bundle: Bundle; engine?: InkEngine }> {
  const story = await loadToPlay(path, options);
  return withBundle({ ...story, bundle: story.engine?.bundle ?? story.bundle });
}

/** As `loadCompiled`. With `json`, a failure also puts one JSON value on stdout. */
export function loadForJson(path: string, options: LoadOptions & { json?: boolean }): ReturnType<typeof loadCompiled> {
  return orJsonError(loadCompiled(path, options), options);
}

export function orJsonError<Loaded>(loading: Promise<Loaded>, { json }: { json?: boolean }): Promise<Loaded> {
  return loading.catch((error: Error) => {
    if (json) process.stdout.write(jsonText({ error: error.message || "The story has errors." }));
    throw error;
  });
}
