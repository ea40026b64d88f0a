import type { CheckReport } from "../check/index.ts";
import { type Diagnostic, inSourceOrder } from "../diagnostics/diagnostic.ts";
import { withoutIgnored } from "../diagnostics/ignore.ts";
import type { LoadedStory } from "./load.ts";

/** Its diagnostics are the compiler's and the checker's together. */
export type Proof = Pick<CheckReport, "complete" | "diagnostics" | "endings">;

const CLEAR_LINE = "\r\u001b[K";

/** Runs the state-aware checks, if the story has compiled. A terminal gets a progress line while they take long. */
export async function prove({ bundle, diagnostics }: LoadedStory, budgetSeconds?: number): Promise<Proof> {
  if (!bundle) return { complete: false, diagnostics, endings: [] };
  const { checkBundle } = await import("../check/index.ts");
  let hasProgressLine = false;
  const onProgress = (doing: string): void => {
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
    hasProgressLine = true;
    process.stderr.write(CLEAR_LINE + `Checking: ${doing}…`.slice(0, process.stderr.columns - 1));
  };
  const report = checkBundle(bundle, { budgetSeconds, onProgress });
  if (hasProgressLine) process.stderr.write(CLEAR_LINE);
  // The checker finds again, with better reasons, the scenes that the compiler found no jump to.
  const identity = ({ code, file, line }: Diagnostic): string => `${code} ${line} ${file.normalize()}`;
  const found = new Set(report.diagnostics.map(identity));
  const all = diagnostics
    .filter((known) => !found.has(identity(known)))
    .concat(withoutIgnored(report.diagnostics, bundle));
  return { ...report, diagnostics: inSourceOrder(all, bundle.files) };
}
