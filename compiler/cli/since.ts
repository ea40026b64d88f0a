import type { Published } from "../check/index.ts";
import { FileError } from "../disk/errors.ts";
import { isInk } from "../disk/ink.ts";
import { readText } from "../disk/read.ts";
import { renderAll } from "../disk/report.ts";
import { bundleAt, loadStory } from "../disk/story.ts";
import { bundleInPage } from "../page/story-page.ts";

export interface SinceOptions {
  since?: string[];
  root?: string;
}

async function loadEdition(path: string, root?: string): Promise<Published> {
  if (/\.html?$/i.test(path)) {
    const json = bundleInPage(readText(path, { exact: true }));
    if (json === undefined) throw new FileError(`There is no story in "${path}".`);
    return { bundle: await bundleAt(path, json), name: path };
  }
  const loaded = await loadStory(path, { root });
  if (loaded.bundle) return { bundle: loaded.bundle, name: path, isSource: !/\.json$/i.test(path) };
  const errors = loaded.diagnostics.filter(({ severity }) => severity === "error").slice(0, 1);
  throw new FileError(`"${path}" has errors. The first:\n${renderAll(loaded, errors)}`);
}

/** Loads each `--since` edition. */
export async function loadPublished(story: string, { since = [], root }: SinceOptions): Promise<Published[]> {
  if ([story, ...since].some(isInk)) throw new FileError("--since is for .adv stories, and not for ink.");
  try {
    return await Promise.all(since.map((path) => loadEdition(path, root)));
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    throw new FileError(`--since needs the page, the bundle or the source that was published. ${error.message}`);
  }
}
