import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";

/** The bytes that `import { Story } from "advc/runtime"` adds to a page: the VM with validation, undo and saves. */
export async function gzippedVmSize() {
  const entry = fileURLToPath(new URL("../../runtime/vm/story.ts", import.meta.url));
  const [{ output }] = await build({
    configFile: false,
    logLevel: "warn",
    build: { write: false, lib: { entry, formats: ["es"] }, rolldownOptions: { output: { minify: true } } },
  });
  return gzipSync(output[0].code, { level: 9 }).length;
}
