import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { version } from "../../package.json";
import { githubAnnotations, sarifLog } from "../diagnostics/annotations.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { jsonText } from "./printing.ts";

/** A pull request knows a file by its path from the repository's root, wherever the command was run. */
function repositoryRoot(): string {
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
    if (dirname(folder) === folder) return process.cwd();
  }
}

/** The diagnostics' files are as the user would type them. `failure` says why there was no check. */
export function forPullRequest(
  format: "github" | "sarif",
  diagnostics: readonly Diagnostic[],
  failure?: string,
): string {
  const root = repositoryRoot();
  const placed = diagnostics.map((found) => ({
    ...found,
    file: relative(root, resolve(found.file)).replaceAll(sep, "/"),
  }));
  return format === "github" ? githubAnnotations(placed) : jsonText(sarifLog(placed, version, failure), 2);
}
