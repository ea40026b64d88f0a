// The `advc` command's entry. Most of a small story's build time would go on compiling advc's own JavaScript, so this
// loads it with the code cache that the package's build left beside it. With no cache for this engine, it just loads.
import { createRequire } from "node:module";

// Importing these as ES modules would load all that they export, streams included.
const requireHere = createRequire(import.meta.url);
const { existsSync, readFileSync }: typeof import("node:fs") = requireHere("node:fs");
const { dirname, join }: typeof import("node:path") = requireHere("node:path");
const { fileURLToPath }: typeof import("node:url") = requireHere("node:url");
const { Script }: typeof import("node:vm") = requireHere("node:vm");

const FOLDER = join(dirname(fileURLToPath(import.meta.url)), "cli");
const modules = new Map<string, { exports: unknown }>();

function requireChunk(id: string): unknown {
  if (!id.startsWith("./")) return requireHere(id);
  const loaded = modules.get(id);
  if (loaded) return loaded.exports;
  const module = { exports: {} };
  modules.set(id, module);
  const filename = join(FOLDER, id);
  const cache = `${filename}.${process.versions.v8}-${process.platform}-${process.arch}.cache`;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
  script.runInThisContext()(module.exports, requireChunk, module, filename, FOLDER);
  return module.exports;
}

requireChunk("./main.cjs");
