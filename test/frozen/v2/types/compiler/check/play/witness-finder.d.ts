import { type Trace } from "../graph/trace.js";
import type { Model } from "../model.js";
import { type Region } from "../symbolic/loops.js";
import type { Search } from "../symbolic/search.js";
import type { Space } from "../symbolic/space.js";
import type { Verdicts } from "../verdicts.js";
export interface WitnessRequest {
    goal: Region;
    /** The space of the goal's sets. Unless they are all `ALL`, it is the search's too. */
    space: Space;
    /** A forward search that holds the goal. It is only asked for if it is needed. */
    search: () => Search;
    known?: Trace;
    /** Levels must give back their counters at their start values, and no value may be changed from outside. */
    assumesNothing?: boolean;
}
export declare function wholeNodes(nodes: Iterable<number>): Region;
/** Finds ways to goals. */
export declare class WitnessFinder {
    constructor(model: Model, verdicts: Verdicts);
    /** A way with the fewest choices, if there is one that takes no search. */
    shortcut(nodes: readonly number[], known?: Trace): Trace | undefined;
    /** The best way that the budget allows. Each of the two searches for the shortest is quick where the other is slow. */
    find(request: WitnessRequest): Trace | undefined;
    /** For a finding, a way that assumes nothing about levels or the host is better than a short one. */
    withoutAssumptions(request: WitnessRequest, trace: Trace): Trace;
    /** Any way to a goal that a search of every variable has reached. If that search was dear, a few are tried first. */
    toReached(goal: Region, search: Search, space: Space): Trace | undefined;
    /** Any way at all. The variables that were in the way go into `obstacles`. */
    steer(goal: Region, search: Search, obstacles?: Set<number>, assumesNothing?: boolean): Trace | undefined;
    /**
     * Counts choices with as few variables as it can, and adds those that get in the way. The count is never too high,
     * so a real way that meets it is a shortest one. Null means that there is no way.
     */
}
