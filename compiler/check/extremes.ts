import { type Edge, initialValues, START } from "./graph/graph.ts";
import { evaluate, type Term } from "./graph/terms.ts";
import { isOpen, writtenBy } from "./graph/trace.ts";
import type { CheckContext } from "./query.ts";
import type { Box } from "./ranges/boxes.ts";
import { hull, type Interval } from "./ranges/interval.ts";
import { type Aim, Regression } from "./regression.ts";
import { regionOf } from "./symbolic/loops.ts";

/** For one bound, and for all of a story's. */
const STEPS_EACH = 300_000;
const STEPS_IN_ALL = 1_200_000;

/** Finds how far a number can go at a place. A bound is always true, and is the best one if the steps last. */
export class Extremes {
  private stepsLeft = STEPS_IN_ALL;
  private readonly known = new Map<string, number>();

  constructor(private readonly context: CheckContext) {}

  /** What the ranges alone say. Some of the nodes must have ranges. */
  rangeOf(term: Term, nodes: readonly number[]): Interval {
    const { boxes, at } = this.context.model.ranges;
    return nodes.flatMap((node) => (at[node] ? boxes.rangeOf(term, at[node]) : [])).reduce(hull);
  }

  /** The most that a term can be, or with `sign` -1 the least. It is known not to pass `limit`. */
  furthest(term: Term, nodes: readonly number[], sign: 1 | -1, limit = sign * Infinity): number {
    const { low, high } = this.rangeOf(term, nodes);
    const [near, far] = sign > 0 ? [low, high] : [-high, -low];
    const key = `${term.id} ${sign} ${nodes}`;
    const bound = Math.min(far, sign * limit, this.known.get(key) ?? Infinity);
    const best = this.known.has(key) ? bound : this.bisect(term, nodes, sign, near, bound);
    this.known.set(key, best);
    return sign * best + 0;
  }

  private aimAt(condition: Term, nodes: readonly number[]): Aim {
    return {
      variables: condition.reads,
      space: () => this.context.newSpace(condition.reads),
      region: (abstraction) => regionOf(nodes, () => abstraction.truth(condition).may),
    };
  }

  /** How far one playthrough takes a term, in the direction of `sign`. It goes the way that the ranges say is best. */
  private played(term: Term, nodes: readonly number[], sign: 1 | -1): number {
    const { budget, graph, flow, ranges } = this.context.model;
    const reachIn = (box: Box | undefined): number =>
      box ? sign * ranges.boxes.rangeOf(term, box)[sign > 0 ? "high" : "low"] : -Infinity;
    const way: Edge[] = [];
    let node = nodes.reduce((best, other) => (reachIn(ranges.at[other]) > reachIn(ranges.at[best]) ? other : best));
    while (node !== START) {
      const edges = flow.entering(node).filter((edge) => !flow.isBack(edge));
      budget.spend(edges.length);
      if (edges.length === 0) return -Infinity;
      const edge = edges.reduce((best, other) =>
        reachIn(ranges.after(other)) > reachIn(ranges.after(best)) ? other : best,
      );
      way.push(edge);
      node = edge.from;
    }
    const values = initialValues(graph);
    for (const edge of way.reverse()) {
      if (!isOpen(edge, values)) return -Infinity;
      if (edge.target >= 0) values[edge.target] = writtenBy(graph, edge, values);
    }
    return sign * evaluate(term, values);
  }

  /** Both ends count in the direction of `sign`. The bound itself is asked first, since it is often met. */
  private bisect(term: Term, nodes: readonly number[], sign: 1 | -1, near: number, far: number): number {
    const { budget, graph, flow } = this.context.model;
    const before = budget.spent;
    let [reached, bound] = [near, far];
    if (reached >= bound || this.stepsLeft <= 0) return bound;
    budget.attempt(Math.min(STEPS_EACH, this.stepsLeft), () => {
      reached = Math.max(reached, this.played(term, nodes, sign));
      for (let [asked, stride] = [bound, 1]; reached < bound; stride *= 2) {
        const condition = graph.terms.binary(sign > 0 ? ">=" : "<=", term, graph.terms.constant(sign * asked + 0));
        // Each question starts with a pass over the whole story.
        budget.spend(flow.edges.length);
        if (new Regression(this.context, nodes, this.aimAt(condition, nodes)).run() === null) bound = asked - 1;
        else reached = asked;
        asked = Math.max(Math.ceil((reached + bound) / 2), bound - stride + 1);
      }
    });
    this.stepsLeft -= budget.spent - before;
    return bound;
  }
}
