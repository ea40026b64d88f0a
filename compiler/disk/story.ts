import { basename, dirname, extname, relative, resolve, sep } from "node:path";
import type { Bundle } from "../../runtime/format/bundle.ts";
import { FormatError } from "../../runtime/format/validate.ts";
import { compile } from "../compile.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { ReadError, type Reader } from "../source/reader.ts";
import { Sources } from "../source/sources.ts";
import { SOURCE, type Translated } from "../translation/index.ts";
import { FileError } from "./errors.ts";
import { diskReader, readBytes, readText } from "./read.ts";

export interface LoadOptions {
  /** The folder that includes and assets may come from, besides the entry file's. */
  root?: string;
  /** The .po files to compile in, as the user gave them. */
  translation?: readonly string[];
  /** Gets the absolute path of every file that was asked for, even if loading then fails. */
  tried?: string[];
}

export interface LoadedStory extends Translated {
  /** As the user gave it. */
  path: string;
  /** Their files are relative to the story's folder; `located` makes one relative to the user's. */
  diagnostics: Diagnostic[];
  /** Empty for a compiled bundle. */
  sources: Sources;
  /** The absolute path of every file that was asked for. */
  files: string[];
}

/** The bundle in a file that the user named. Throws a `FileError`. */
export async function bundleAt(path: string, json = readText(path, { exact: true })): Promise<Bundle> {
  const { readBundle } = await import("../emit/read-bundle.ts");
  try {
    return readBundle(json);
  } catch (error) {
    throw error instanceof FormatError ? new FileError(`I cannot open "${path}". ${error.message}`) : error;
  }
}

export function refuseTranslation(path: string): never {
  const advice = /\.ink$/i.test(path)
    ? "Turn it into one with `advc import`."
    : "Give the file that it was built from.";
  throw new FileError(`Only a .adv story can be translated, and "${path}" is not one. ${advice}`);
}

/** Loads a `.adv` file, a `.ink` story or a compiled `.json` bundle. Throws a `FileError` if it cannot be read at all. */
export async function loadStory(
  path: string,
  { root, translation, tried = [] }: LoadOptions = {},
): Promise<LoadedStory> {
  const extension = extname(path).toLowerCase();
  if (extension === ".html" || extension === ".htm")
    throw new FileError(`"${path}" is a finished page: open it in a browser. advc needs the story's .adv file.`);
  if (extension === ".play") throw new FileError(`"${path}" is a test: run it with \`advc test ${path}\`.`);
  if (translation && (extension === ".json" || extension === ".ink")) refuseTranslation(path);
  if (extension === ".json") {
    tried.push(resolve(path));
    return { path, bundle: await bundleAt(path), diagnostics: [], sources: new Sources(), files: tried };
  }
  const frontEnd = extension === ".ink" ? (await import("../ink/index.ts")).inkFrontEnd : undefined;
  const entry = resolve(path);
  // The user named these, so they can be anywhere. Like the story's own, they go by their path from its folder.
  const given = new Map(
    translation?.map((file) => [
      file === SOURCE ? file : relative(dirname(entry), resolve(file)).replaceAll(sep, "/"),
      file,
    ]),
  );
  const storyReader = diskReader(entry, root, tried);
  const reader: Reader = Object.assign((name: string) => {
    const file = given.get(name);
    if (file === undefined) return storyReader(name);
    tried.push(resolve(file));
    return readBytes(file);
  }, storyReader);
  try {
    return {
      path,
      files: tried,
      ...compile(basename(entry), reader, { frontEnd, translation: translation && [...given.keys()] }),
    };
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    throw new FileError(`I cannot read "${given.get(error.translation ?? "") ?? path}": ${error.message}.`);
  }
}
