import { type Bundle } from "../../runtime/format/bundle.js";
import type { CheckReport } from "./report/types.js";
export type { CheckReport, EndingReport } from "./report/types.js";
export interface CheckOptions {
    budgetSeconds?: number;
    /** Hears what the checker is doing, a few times a second, once it has run for half a second. */
    onProgress?: (doing: string) => void;
}
/** Proves what can and cannot happen in a story. What it cannot decide within its budget, it reports as undecided. */
export declare function checkBundle(bundle: Bundle, options?: CheckOptions): CheckReport;
