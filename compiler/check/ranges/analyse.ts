import type { Budget } from "../budget.ts";
import { settle } from "../graph/fixpoint.ts";
import type { Flow, Loop } from "../graph/flow.ts";
import { type Edge, type Graph, START } from "../graph/graph.ts";
import { TRUE } from "../graph/terms.ts";
import { type Box, Boxes } from "./boxes.ts";
import { between, clamped, hull, type Interval } from "./interval.ts";
import { usesOf } from "./uses.ts";

/** How often a loop may carry ranges along each of its edges before it is given up on. */
const ROUNDS = 25;

/** The range of every variable at every node. It is cheap, and it proves much dead. */
export class Ranges {
  readonly boxes: Boxes;
  /** Nothing for a node that no playthrough reaches. */
  readonly at: (Box | undefined)[];
  /** Each variable's range over the whole story. */
  readonly overall: Interval[];
  /** Without the edges that are never taken, and without the guards that always hold. */
  readonly flow: Flow;
  private readonly thresholds: number[][];

  constructor(
    private readonly graph: Graph,
    whole: Flow,
    private readonly budget: Budget,
  ) {
    const { variables, nodeCount } = graph;
    this.boxes = new Boxes(variables.length);
    this.overall = variables.map(({ initial }) => between(initial));
    this.at = new Array(nodeCount).fill(undefined);
    this.at[START] = this.boxes.of([...this.overall]);
    const uses = whole.loops.length > 0 ? usesOf(whole.edges, variables.length) : [];
    this.thresholds = uses.map(({ cuts, constants }) =>
      [...constants, ...[...cuts].flatMap((cut) => [cut - 1, cut])].sort((a, b) => a - b),
    );
    this.spread(whole);
    this.flow = whole.only((edge) => this.simplify(edge));
  }

  /** The ranges when an edge's guard has just held. */
  passing({ from, guard }: Edge): Box | undefined {
    return guard === TRUE ? this.at[from] : this.boxes.assume(this.at[from], guard, true);
  }

  /** The ranges once an edge has been taken. */
  after(edge: Edge): Box | undefined {
    const box = this.passing(edge);
    return box && edge.target >= 0 ? this.boxes.set(box, edge.target, this.written(edge, box)) : box;
  }

  private written({ target, value, upTo }: Edge, box: Box): Interval {
    const { min, max } = this.graph.variables[target];
    const range = this.boxes.rangeOf(value, box);
    return clamped(upTo ? hull(range, this.boxes.rangeOf(upTo, box)) : range, min, max);
  }

  private spread(flow: Flow): void {
    const { boxes, at } = this;
    let [loop, carried]: [Loop | undefined, number] = [undefined, 0];
    let loose: Box | undefined;
    settle(flow, "forward", (edge) => {
      carried += boxes.steps >> 4;
      this.budget.spend(1 + boxes.steps);
      boxes.steps = 0;
      const box = this.after(edge);
      if (!box) return false;
      const around = flow.loopOf(edge.from);
      const isInside = around !== undefined && around === flow.loopOf(edge.to);
      if (isInside) {
        if (around !== loop) [loop, carried, loose] = [around, 0, undefined];
        if (++carried > ROUNDS * (around.end - around.first) + 5000) loose ??= this.loosen(flow, around);
      }
      const older = at[edge.to];
      if (isInside && loose) at[edge.to] = loose;
      else at[edge.to] = older ? boxes.join(older, box, isInside && flow.isBack(edge) ? this.widen : hull) : box;
      return at[edge.to] !== older;
    });
  }

  /** A range that grows in a loop jumps to the next number that the story names, so that the loop soon settles. */
  private readonly widen = (older: Interval, newer: Interval, variable: number): Interval => {
    if (older.low <= newer.low && older.high >= newer.high) return older;
    const { min, max } = this.graph.variables[variable];
    const thresholds = this.thresholds[variable];
    const low = newer.low < older.low ? (thresholds.findLast((mark) => mark <= newer.low) ?? min) : older.low;
    const high = newer.high > older.high ? (thresholds.find((mark) => mark >= newer.high) ?? max) : older.high;
    return clamped(between(low, high), min, max);
  };

  /** A box that holds anywhere in a loop: whatever the loop writes may be anything. */
  private loosen(flow: Flow, { first, end, nodes }: Loop): Box {
    const { boxes } = this;
    let box = nodes.flatMap((node) => (this.at[node] ? [this.at[node]] : [])).reduce((a, b) => boxes.join(a, b));
    for (const { target } of flow.edges.slice(first, end)) {
      if (target >= 0)
        box = boxes.set(box, target, between(this.graph.variables[target].min, this.graph.variables[target].max));
    }
    return box;
  }

  /** Says whether the edge can be taken at all. */
  private simplify(edge: Edge): boolean {
    const box = this.passing(edge);
    if (!box || !this.at[edge.to]) return false;
    if (edge.guard !== TRUE && !this.boxes.assume(this.at[edge.from], edge.guard, false)) edge.guard = TRUE;
    if (edge.target >= 0) this.overall[edge.target] = hull(this.overall[edge.target], this.written(edge, box));
    return true;
  }
}
