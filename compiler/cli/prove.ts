import type { Bundle } from "../../runtime/format/bundle.ts";
import { type Diagnostic, inSourceOrder } from "../diagnostics/diagnostic.ts";
import { withoutIgnored } from "../diagnostics/ignore.ts";
import type { LoadedStory } from "./load.ts";

export interface Proof {
  complete: boolean;
  /** The compiler's and the checker's together. */
  diagnostics: Diagnostic[];
  endings: { id: string; rank: string; title: string | null; reachable: boolean | null; witness?: string[] }[];
}

type CheckBundle = (bundle: Bundle, options: { budgetSeconds?: number }) => Proof;

/** Runs the state-aware checks on a story that has compiled. */
export async function prove({ bundle, diagnostics }: LoadedStory, budgetSeconds?: number): Promise<Proof> {
  const [load] = Object.values(import.meta.glob<{ checkBundle: CheckBundle }>("../check/index.ts"));
  if (!bundle || !load) return { complete: false, diagnostics, endings: [] };
  const report = (await load()).checkBundle(bundle, { budgetSeconds });
  const identity = ({ code, file, line }: Diagnostic): string => `${code} ${line} ${file.normalize()}`;
  const found = new Set(report.diagnostics.map(identity));
  const all = [
    ...diagnostics.filter((known) => !found.has(identity(known))),
    ...withoutIgnored(report.diagnostics, bundle),
  ];
  return { ...report, diagnostics: inSourceOrder(all, bundle.files) };
}
