import type { Bundle } from "../../runtime/format/bundle.ts";
import type { Diagnostic } from "./diagnostic.ts";

/** Drops what `// advc-ignore CODE` silences. An error cannot be silenced. */
export function withoutIgnored(diagnostics: Diagnostic[], { files, outline }: Bundle): Diagnostic[] {
  const ignored = new Set(outline.ignores.map(({ file, line, code }) => `${code} ${line} ${files[file]}`));
  return diagnostics.filter(
    ({ severity, code, line, file }) => severity === "error" || !ignored.has(`${code} ${line} ${file.normalize()}`),
  );
}
