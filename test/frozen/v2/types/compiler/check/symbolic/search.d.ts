import type { Flow } from "../graph/flow.js";
import { type Edge } from "../graph/graph.js";
import { type Claim } from "../graph/terms.js";
import type { Abstraction, Mode } from "./abstraction.js";
/** A long story may take more steps than a short one, but only as it gets through its edges. */
export declare const STEPS_AN_EDGE = 60;
/** The forward search: the set of states at each node. A variable is dropped wherever nothing will read it again. */
export declare class Search {
    readonly abstraction: Abstraction;
    readonly flow: Flow;
    readonly mode: Mode;
    readonly reach: Int32Array;
    /** How many of the flow's edges, from the first, are done with. */
    settled: number;
    /** The steps that it has taken, which tell how dear it is to work back through its sets. */
    steps: number;
    /** The edges at which its sets first took in states that no playthrough may have. */
    readonly inexactEdges: Edge[];
    /** 1 where a set may hold such states. */
    /** At each node, a list of the variables still to be read. The empty list is `ALL`; an entry left at 0 means it too. */
    constructor(abstraction: Abstraction, flow: Flow, mode?: Mode);
    get isFinished(): boolean;
    /** What it has found stands even if the budget cuts it short, and a later call goes on from there. */
    run(): void;
    /** In place of a search: every node may have any state. */
    assumeAnything(): void;
    isSettled(node: number): boolean;
    /** Whether a playthrough surely gets there. */
    isReached(node: number): boolean;
    /** Whether the search follows what the edge writes. */
    writes({ target, to }: Edge): boolean;
    /** For an edge that is never taken: as few of its guard's claims as are never true together. */
    conflictOf(edge: Edge): Claim[];
}
