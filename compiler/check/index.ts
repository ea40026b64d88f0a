import { type Bundle, positionOf } from "../../runtime/format/bundle.ts";
import { diagnose } from "../diagnostics/catalogue/index.ts";
import { inSourceOrder } from "../diagnostics/diagnostic.ts";
import { orphanScenes } from "../graph/orphans.ts";
import { Budget } from "./budget.ts";
import { surveyOf } from "./graph/survey.ts";
import { Model } from "./model.ts";
import { type Layers, Prover } from "./prove.ts";
import { MORE_TIME } from "./report/doubts.ts";
import { endingOf, Reporter } from "./report/report.ts";
import type { CheckReport } from "./report/types.ts";
import { unusedNotes } from "./report/unused.ts";

export type { CheckReport, EndingReport } from "./report/types.ts";

const DEFAULT_BUDGET_SECONDS = 10;

/** Deciding may take this share of the time, and shortening witnesses the rest. */
const DECIDING_SHARE = 0.85;
/** Witnesses that were found in time are still replayed, for up to this many more seconds. */
const REPLAY_SECONDS = 5;

export interface CheckOptions {
  budgetSeconds?: number;
  /** Hears what the checker is doing, a few times a second, once it has run for half a second. */
  onProgress?: (doing: string) => void;
  /** @internal */
  layers?: Layers;
}

/** Proves what can and cannot happen in a story. What it cannot decide within its budget, it reports as undecided. */
export function checkBundle(bundle: Bundle, options: CheckOptions = {}): CheckReport {
  const budget = new Budget(options.budgetSeconds ?? DEFAULT_BUDGET_SECONDS, options.onProgress);
  const prover = prepare(bundle, budget, options.layers);
  if (!prover) return nothingDecided(bundle, budget.isOver);
  budget.allow(DECIDING_SHARE);
  budget.attempt(Infinity, () => prover.decide());
  const isOutOfTime = budget.isOver;
  budget.allow(1);
  budget.attempt(Infinity, () => prover.shorten());
  budget.allow(1, REPLAY_SECONDS);
  return new Reporter(bundle, prover, isOutOfTime).report();
}

function prepare(bundle: Bundle, budget: Budget, layers?: Layers): Prover | undefined {
  let prover: Prover | undefined;
  budget.doing = "Working out the range of each variable";
  budget.allow(1);
  budget.attempt(Infinity, () => {
    prover = new Prover(new Model(bundle, budget), layers);
  });
  return prover;
}

function nothingDecided(bundle: Bundle, isOutOfTime: boolean): CheckReport {
  const [file, line, column] = positionOf(bundle, bundle.scenes[bundle.story.start].start);
  const help = isOutOfTime
    ? MORE_TIME
    : "The story is too large once every `@call` is written out in full. It helps to nest fewer calls.";
  const undecided = diagnose(
    "undecided",
    { file: bundle.files[file], line, column },
    "anything about this story",
    help,
  );
  return {
    complete: false,
    diagnostics: inSourceOrder(
      [undecided, ...orphanScenes(bundle), ...unusedNotes(bundle, surveyOf(bundle))],
      bundle.files,
    ),
    endings: bundle.endings.map((_, index) => endingOf(bundle, index, null)),
    unreached: new Uint8Array(bundle.code.length),
    trapped: [],
    levels: bundle.levels.map(({ id }) => ({ id })),
    branches: { total: 0, undecided: 0 },
  };
}
