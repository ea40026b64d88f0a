import { initialValues, START } from "../graph/graph.ts";
import { evaluate, TRUE } from "../graph/terms.ts";
import { type Ledger, REACHED } from "../ledger.ts";
import type { Model } from "../model.ts";
import { costOf, type Step, trailOf, writtenBy } from "./trail.ts";

/** Real play that goes back to try every edge once, so that no corner of a long story waits on luck. */
export function sweep({ graph, flow, budget }: Model, ledger: Ledger): void {
  const { edges, outs } = flow;
  const values = initialValues(graph);
  const entered = new Uint8Array(graph.nodeCount);
  const moves: Step[] = [];
  /** For each edge of the present way: its position, and the value that it overwrote. */
  const [way, overwritten]: number[][] = [[], []];
  let choices = 0;
  ledger.decide(START, REACHED);
  for (let position = outs.first(START); position >= 0 || way.length > 0; ) {
    budget.spend(1);
    if (position < 0) {
      const last = way.pop() as number;
      const [edge, old] = [edges[last], overwritten.pop() as number];
      if (edge.target >= 0) values[edge.target] = old;
      if (edge.move !== "none") moves.pop();
      choices -= costOf(edge);
      position = outs.next(last);
      continue;
    }
    const edge = edges[position];
    const { to, guard, target } = edge;
    if (entered[to] || (guard !== TRUE && !evaluate(guard, values))) {
      position = outs.next(position);
      continue;
    }
    const value = writtenBy(graph, edge, values);
    way.push(position);
    overwritten.push(target < 0 ? 0 : values[target]);
    if (target >= 0) values[target] = value;
    if (edge.move !== "none") moves.push({ edge, value });
    choices += costOf(edge);
    entered[to] = 1;
    ledger.decide(to, REACHED);
    const mark = ledger.outcomeAt.get(to);
    if (mark !== undefined) {
      budget.spend(moves.length);
      ledger.offer(mark, choices, () => trailOf(moves, to));
    }
    position = outs.first(to);
  }
}
