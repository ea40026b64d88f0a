import { componentsOf } from "../graph/components.ts";
import type { StateGraph } from "./explore.ts";
import type { Tick } from "./limits.ts";
import { Loop } from "./loop.ts";

/** The chance of each outcome, in random play and for a player who aims at it. */
export interface Solution {
  random: number[];
  best: number[];
}

/** The graph's strongly connected components, each after all those that it leads to. */
interface Components {
  nodes: Int32Array;
  /** Where in `nodes` each component ends. */
  ends: Int32Array;
}

function sortedComponents({ firstMove, targets, isChoice }: StateGraph): Components {
  const component = componentsOf(isChoice.length, (node) => targets.subarray(firstMove[node], firstMove[node + 1]));
  const ends = new Int32Array(component.reduce((most, each) => Math.max(most, each)) + 1);
  for (const each of component) ends[each]++;
  for (let each = 1; each < ends.length; each++) ends[each] += ends[each - 1];
  const free = ends.slice();
  const nodes = new Int32Array(component.length);
  // Within a component, the states farthest from the start come first, as chances flow back from the ways out.
  for (let node = 0; node < nodes.length; node++) nodes[--free[component[node]]] = node;
  return { nodes, ends };
}

class Solver {
  private readonly components: Components;
  private readonly values: Float64Array;
  private readonly places: Int32Array;

  constructor(
    private readonly graph: StateGraph,
    private readonly tick: Tick,
  ) {
    this.components = sortedComponents(graph);
    this.values = new Float64Array(graph.isChoice.length);
    this.places = new Int32Array(graph.isChoice.length).fill(-1);
  }

  /** Works back from the outcomes to the start, one component at a time. */
  chanceOf(outcome: number, isAimed: boolean): number {
    const { graph, values } = this;
    const { nodes, ends } = this.components;
    let from = 0;
    for (const to of ends) {
      const node = nodes[from];
      if (to - from > 1) new Loop(graph, nodes.subarray(from, to), this.places, this.tick).solve(values, isAimed);
      else values[node] = node < graph.outcomes ? +(node === outcome) : this.valueOf(node, isAimed);
      from = to;
    }
    this.tick(nodes.length);
    return values[graph.start];
  }

  /** A move back to the same state only puts the decision off, so it is left out. */
  private valueOf(node: number, isAimed: boolean): number {
    const { firstMove, targets, weights, isChoice } = this.graph;
    let best = 0;
    let sum = 0;
    let total = 0;
    for (let move = firstMove[node]; move < firstMove[node + 1]; move++) {
      if (targets[move] === node) continue;
      const value = this.values[targets[move]];
      best = Math.max(best, value);
      sum += weights[move] * value;
      total += weights[move];
    }
    return isAimed && isChoice[node] ? best : sum / (total || 1);
  }
}

export function solve(graph: StateGraph, tick: Tick): Solution {
  const solver = new Solver(graph, tick);
  const outcomes = Array.from({ length: graph.outcomes }, (_, outcome) => outcome);
  return {
    random: outcomes.map((outcome) => solver.chanceOf(outcome, false)),
    // Nobody aims at a fault.
    best: outcomes.slice(0, -1).map((outcome) => solver.chanceOf(outcome, true)),
  };
}
