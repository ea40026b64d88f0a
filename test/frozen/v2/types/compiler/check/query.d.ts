import type { LoopQuestion, LoopQuestions } from "./loop-questions.js";
import type { Model } from "./model.js";
import type { Runner } from "./play/runner.js";
import { type WitnessFinder } from "./play/witness-finder.js";
import { Search } from "./symbolic/search.js";
import type { Space } from "./symbolic/space.js";
import { type Verdicts } from "./verdicts.js";
/** The parts of a check that every query shares. */
export interface CheckContext {
    model: Model;
    verdicts: Verdicts;
    finder: WitnessFinder;
    loops: LoopQuestions;
    runner: Runner;
    /** An empty table of sets, at the present level of detail. */
    newSpace(asked?: readonly number[]): Space;
    /** One that small searches share, so that each finds the work of the last. */
    sharedSpace(): Space;
}
export interface Questions {
    nodes: number[];
    loops: LoopQuestion[];
}
/** One search, over the part of the story that some questions rest on, and all that can be learnt from it. */
export declare class Query {
    /** The untracked variables that kept real play from following the search. */
    readonly obstacles: Set<number>;
    readonly search: Search;
    /** Real play had the time to try for all that the search could not rule out. */
    isPursued: boolean;
    constructor(context: CheckContext, questions: Questions, space: Space, tracked?: ReadonlySet<number> | undefined);
    /** The search, and then the work on its results, each get this many steps. Says whether its proofs finished. */
    run(steps: number): boolean;
    /** Looks for real ways to what the search could not rule out. */
}
export declare function goalsOf({ nodes, loops }: Questions): number[];
