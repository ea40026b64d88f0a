import type { Position } from "../../../runtime/format/bundle.ts";
import type { ConditionalText, FaultCode, Option } from "../../../runtime/format/code.ts";
import { Exhausted } from "../budget.ts";
import { type Term, TRUE } from "./terms.ts";

/** Keeps the graph within memory. A story of 100,000 scenes has about 700,000 edges. */
const EDGE_LIMIT = 2_500_000;

export const START = 0;

export interface Variable {
  /** -1 for one of the checker's own. */
  slot: number;
  term: Term;
  min: number;
  max: number;
  initial: number;
  /** It never outlives its line. */
  isTemporary: boolean;
}

/**
 * What settles an edge in real play. `choice`, `face` and `outcome` have their index in `option`, and `counter` its
 * slot. A `die`, a `text` and a `counter` are the value that the edge writes.
 */
export type Move = "none" | "choice" | "face" | "die" | "text" | "counter" | "outcome";

/** One guarded command. Every state at a node that is not final has an edge to take that is no aside. */
export interface Edge {
  readonly from: number;
  readonly to: number;
  /** The guard, as the author's lines have it. */
  readonly condition: Term;
  /** The guard, or `TRUE` once it is known to hold whenever play gets here. */
  guard: Term;
  /** The variable that it writes, clamped, or -1. */
  target: number;
  value: Term;
  /** When set, it writes any number from `value` to this. */
  upTo: Term | null;
  move: Move;
  option: number;
  /** It counts towards the VM's limit on jumps. */
  isJump: boolean;
  /** It leads to text that changes nothing. Play goes on from the node that the aside hangs on. */
  readonly isAside: boolean;
  readonly address: number;
}

/** What must come with a witness. */
export type Outcome =
  { kind: "ending" | "level"; index: number } | { kind: "fault"; code: FaultCode; at: Position; address: number };

/** One side of a conditional text, in one place. */
export interface TextSide {
  part: ConditionalText;
  holds: boolean;
  mark: number;
  /** The mark of the nearest side around it, else of the showing of the whole text. */
  outer: number;
  /** The choice whose text it is in, or an item's message by its text's index, else the address of its line. */
  host: Option | { message: number } | number;
}

/**
 * A story as guarded commands, with calls written out in full. A *mark* is something to decide about, and is reached
 * if any of its nodes is. The first marks are the bundle's addresses.
 */
export class Graph {
  nodeCount = 1;
  readonly edges: Edge[] = [];
  readonly variables: Variable[] = [];
  /** The address of each node that waits for a move. */
  readonly stops = new Map<number, number>();
  /** The edges that a menu takes when it has nothing to pick. */
  readonly fallbacks = new Set<Edge>();
  /** For an edge that tests an `@auto` choice, the address of that choice's body. */
  readonly autoTests = new Map<Edge, number>();
  /** Marks and their nodes, in pairs. */
  readonly placedMarks: number[] = [];
  readonly placedNodes: number[] = [];
  /** The mark of taking each choice or `@random` branch, by the address of its body; else 0. */
  readonly optionMarks: Int32Array;
  readonly outcomes = new Map<number, Outcome>();
  readonly sides: TextSide[] = [];
  /** The mark of each ending and fault, by node. */
  readonly finals = new Map<number, number>();
  /** The address of the instruction that is being lowered. */
  address = 0;
  isAside = false;

  constructor(public markCount: number) {
    this.optionMarks = new Int32Array(markCount);
  }

  node(): number {
    return this.nodeCount++;
  }

  mark(): number {
    return this.markCount++;
  }

  place(mark: number, node: number): void {
    this.placedMarks.push(mark);
    this.placedNodes.push(node);
  }

  link(from: number, to: number, guard = TRUE): Edge {
    if (this.edges.length >= EDGE_LIMIT) throw new Exhausted();
    const edge: Edge = {
      from,
      to,
      condition: guard,
      guard,
      target: -1,
      value: TRUE,
      upTo: null,
      move: "none",
      option: 0,
      isJump: false,
      isAside: this.isAside,
      address: this.address,
    };
    this.edges.push(edge);
    return edge;
  }

  /** An edge to a new node. */
  step(from: number, guard = TRUE): Edge {
    return this.link(from, this.node(), guard);
  }

  /** Makes every edge that `lower` adds an aside. */
  aside(lower: () => void): void {
    const was = this.isAside;
    this.isAside = true;
    lower();
    this.isAside = was;
  }
}

export function write(edge: Edge, variable: Variable, value: Term, upTo: Term | null = null): Edge {
  edge.target = variable.term.value;
  edge.value = value;
  edge.upTo = upTo;
  return edge;
}

export function settledBy(edge: Edge, move: Move, option = 0): Edge {
  edge.move = move;
  edge.option = option;
  return edge;
}

/** The variables that an edge's written value comes from. */
export function sourcesOf({ value, upTo }: Edge): readonly number[] {
  return upTo ? [...value.reads, ...upTo.reads] : value.reads;
}

/** By variable. The VM's function of this name goes by slot. */
export function initialValues({ variables }: Graph): Int32Array {
  return Int32Array.from(variables, ({ initial }) => initial);
}
