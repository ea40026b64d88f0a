// The `advc` command's entry. Most of a small story's build time would go on compiling advc's own JavaScript, so this
// loads it with the code cache that the package's build left beside it. With no cache for this engine, it just loads.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const FOLDER = join(__dirname, "cli");
const modules = new Map<string, { exports: unknown }>();

function requireChunk(id: string): unknown {
  if (!id.startsWith("./")) return module.require(id);
  const loaded = modules.get(id);
  if (loaded) return loaded.exports;
  const chunk = { exports: {} };
  modules.set(id, chunk);
  const filename = join(FOLDER, id);
  const cache = `${filename}.${process.versions.v8}-${process.platform}-${process.arch}.cache`;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
  script.runInThisContext()(chunk.exports, requireChunk, chunk, filename, FOLDER);
  return chunk.exports;
}

requireChunk("./main.cjs");
