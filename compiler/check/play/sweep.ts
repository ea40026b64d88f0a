import { initialValues, START } from "../graph/graph.ts";
import { extended, type History, SharedTrace } from "../graph/history.ts";
import { isOpen, writtenBy } from "../graph/trace.ts";
import type { Model } from "../model.ts";
import { REACHED, type Verdicts } from "../verdicts.ts";
import type { Rng } from "./rng.ts";

/**
 * Real play that goes back to try every edge once, so that no corner of a long story waits on luck, and no early
 * ending cuts it short. Without `rng`, it tries them in source order.
 */
export function sweep({ graph, flow, budget }: Model, verdicts: Verdicts, rng?: Rng): void {
  const { edges, outs } = flow;
  const values = initialValues(graph);
  const entered = new Uint8Array(graph.nodeCount);
  let history: History | undefined;
  /** Positions of edges to take. `~position` is an edge to take back, whose old value is in `overwritten`. */
  const pending: number[] = [];
  const overwritten: number[] = [];
  const enter = (node: number): void => {
    const base = pending.length;
    entered[node] = 1;
    verdicts.decide(node, REACHED);
    for (let p = outs.first(node); p >= 0; p = outs.next(p)) if (isOpen(edges[p], values)) pending.push(p);
    for (let low = base, high = pending.length - 1; low < high; high--) {
      const other = rng ? low + rng.below(high - low + 1) : low++;
      const moved = pending[other];
      pending[other] = pending[high];
      pending[high] = moved;
    }
  };
  enter(START);
  for (let position = pending.pop(); position !== undefined; position = pending.pop()) {
    budget.spend(1);
    const edge = edges[position < 0 ? ~position : position];
    const { to, target } = edge;
    if (position < 0) {
      if (target >= 0) values[target] = overwritten.pop() as number;
      if (edge.move !== "none") history = history?.before;
    } else if (!entered[to]) {
      const value = rng ? rng.written(graph, edge, values) : writtenBy(graph, edge, values);
      pending.push(~position);
      if (target >= 0) {
        overwritten.push(values[target]);
        values[target] = value;
      }
      history = extended(history, edge, value);
      enter(to);
      const mark = verdicts.outcomeAt.get(to);
      if (mark !== undefined) verdicts.offer(mark, history?.choices ?? 0, () => new SharedTrace(history, to));
    }
  }
}
