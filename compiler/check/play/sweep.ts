import { initialValues, START } from "../graph/graph.ts";
import { evaluate, TRUE } from "../graph/terms.ts";
import { type Ledger, REACHED } from "../ledger.ts";
import type { Model } from "../model.ts";
import type { Luck } from "./luck.ts";
import { costOf, type Step, trailOf, writtenBy } from "./trail.ts";

/**
 * Real play that goes back to try every edge once, so that no corner of a long story waits on luck, and no early
 * ending cuts it short. Without `luck`, it tries them in source order.
 */
export function sweep({ graph, flow, budget }: Model, ledger: Ledger, luck?: Luck): void {
  const { edges, outs } = flow;
  const values = initialValues(graph);
  const entered = new Uint8Array(graph.nodeCount);
  const moves: Step[] = [];
  /** Positions of edges to take. `~position` is an edge to take back, whose old value is in `overwritten`. */
  const pending: number[] = [];
  const overwritten: number[] = [];
  let choices = 0;
  const enter = (node: number): void => {
    const base = pending.length;
    entered[node] = 1;
    ledger.decide(node, REACHED);
    for (let p = outs.first(node); p >= 0; p = outs.next(p)) {
      const { guard } = edges[p];
      if (guard === TRUE || evaluate(guard, values)) pending.push(p);
    }
    for (let low = base, high = pending.length - 1; low < high; high--) {
      const other = luck ? low + luck.below(high - low + 1) : low++;
      [pending[other], pending[high]] = [pending[high], pending[other]];
    }
  };
  enter(START);
  for (let position = pending.pop(); position !== undefined; position = pending.pop()) {
    budget.spend(1);
    const edge = edges[position < 0 ? ~position : position];
    const { to, target } = edge;
    if (position < 0) {
      if (target >= 0) values[target] = overwritten.pop() as number;
      if (edge.move !== "none") moves.pop();
      choices -= costOf(edge);
    } else if (!entered[to]) {
      const value = luck ? luck.written(graph, edge, values) : writtenBy(graph, edge, values);
      pending.push(~position);
      if (target >= 0) {
        overwritten.push(values[target]);
        values[target] = value;
      }
      if (edge.move !== "none") moves.push({ edge, value });
      choices += costOf(edge);
      enter(to);
      const mark = ledger.outcomeAt.get(to);
      if (mark !== undefined) ledger.offer(mark, choices, () => trailOf(moves, to));
    }
  }
}
