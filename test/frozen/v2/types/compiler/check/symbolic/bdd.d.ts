import { type Budget } from "../budget.js";
/** A set of states, as a node of a binary decision diagram. Equal sets are the same number. */
export type States = number;
export declare const NONE: States;
export declare const ALL: States;
/** Each variable has a block of 64 levels: its bits, highest first, each followed by the same bit after a write. */
export declare const BLOCK_BITS = 6;
/** Nodes are never freed: a search has a table of its own, and drops it whole. */
export declare class Bdd {
    size: number;
    /** Four numbers a node: its level, its low and high children, and the next node in its bucket. */
    /** Four numbers an entry: the operation, its two operands and its result. */
    constructor(budget: Budget);
    get isFull(): boolean;
    level(set: States): number;
    child(set: States, bit: number): States;
    node(level: number, low: States, high: States): States;
    and(a: States, b: States): States;
    or(a: States, b: States): States;
    minus(a: States, b: States): States;
    not(set: States): States;
    /** Lets some variables have any value. `blocks` is a chain of nodes, one at the first level of each variable. */
    forget(set: States, blocks: States): States;
    /** A set that agrees with `set` inside `care`, and is usually simpler (Coudert and Madre's "restrict"). */
    simplify(set: States, care: States): States;
    /** The states after a write to one block's variable, or with `backward` (0 or 1), those before it. */
    image(set: States, relation: States, block: number, backward: number): States;
    /** The blocks of the variables that a set depends on. */
    blocksOf(set: States): Set<number>;
    /** A result is often one of its operands. Those are at hand, where the table of nodes is far off in memory. */
}
