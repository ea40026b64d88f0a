import type { Budget } from "../budget.js";
import type { Flow } from "../graph/flow.js";
import { type Edge, type Graph } from "../graph/graph.js";
import { type Box, Boxes } from "./boxes.js";
import { type Interval } from "./interval.js";
/** The range of every variable at every node. It is cheap, and it proves much dead. */
export declare class Ranges {
    readonly boxes: Boxes;
    /** Nothing for a node that no playthrough reaches. */
    readonly at: (Box | undefined)[];
    /** Each variable's range over the whole story. */
    readonly overall: Interval[];
    /** Without the edges that are never taken, and without the guards that always hold. */
    readonly flow: Flow;
    constructor(graph: Graph, whole: Flow, budget: Budget);
    /** The ranges when an edge's guard has just held. */
    passing({ from, guard }: Edge): Box | undefined;
    /** The ranges once an edge has been taken. */
    after(edge: Edge): Box | undefined;
    /** A range that grows in a loop jumps to the next number that the story names, so that the loop soon settles. */
    /** A box that holds anywhere in a loop: whatever the loop writes may be anything. */
    /** Says whether the edge can be taken at all. */
}
