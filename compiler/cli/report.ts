import { dirname, join } from "node:path";
import { counted } from "../../runtime/text/counted.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { renderDiagnostic } from "../diagnostics/render.ts";
import { MAX_ERRORS } from "../limits.ts";
import type { Sources } from "../source/sources.ts";
import { wantsColour } from "./printing.ts";

/** A story or a test: the path that the user gave, and the source, where there is any. */
interface Origin {
  path: string;
  sources: Sources;
}

/** The diagnostic with its file as the user would type it, not relative to the story's folder. */
export function located({ path }: Pick<Origin, "path">, diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, file: join(dirname(path), diagnostic.file) };
}

export function renderAll(origin: Origin, diagnostics: readonly Diagnostic[], stream?: NodeJS.WriteStream): string {
  const style = stream && {
    colour: wantsColour(stream),
    columns: stream.isTTY ? Math.min(stream.columns, 100) : undefined,
  };
  const rendered = diagnostics.map((diagnostic) => {
    const sourceLine = origin.sources.named(diagnostic.file)?.line(diagnostic.line);
    return `${renderDiagnostic(located(origin, diagnostic), { sourceLine, ...style })}\n`;
  });
  return rendered.join("");
}

/** "2 errors, 1 warning", or "" for none. */
export function tally(diagnostics: readonly Diagnostic[]): string {
  const counts = ["error", "warning", "note"].flatMap((kind) => {
    const count = diagnostics.filter(({ severity }) => severity === kind).length;
    if (kind === "error" && count === MAX_ERRORS) return `${count} errors (I stopped there)`;
    return count > 0 ? counted(count, kind) : [];
  });
  return counts.join(", ");
}

export function printDiagnostics(origin: Origin, diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length > 0)
    process.stderr.write(`${renderAll(origin, diagnostics, process.stderr)}${tally(diagnostics)}.\n`);
}
