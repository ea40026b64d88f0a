import { type Chain, solveChain } from "./chain.ts";
import type { StateGraph } from "./explore.ts";
import type { Tick } from "./limits.ts";

/** A better move must beat the present one by more than the error of the solution. */
const WORTH_CHANGING = 1e-12;
/** In a plan: the node's moves are all taken, by their weights. */
const BY_CHANCE = -1;

/** States that can all reach each other. Its methods fill in their `values` from those of the states outside. */
export class Loop {
  /** `places` has -1 for every node, and the loop borrows it to find its own nodes' places. */
  constructor(
    private readonly graph: StateGraph,
    private readonly nodes: Int32Array,
    private readonly places: Int32Array,
    private readonly tick: Tick,
  ) {}

  solve(values: Float64Array, isAimed: boolean): void {
    const { graph, nodes, places } = this;
    for (let place = 0; place < nodes.length; place++) places[nodes[place]] = place;
    let [worst, best, hasDice] = [1, 0, false];
    for (const node of nodes) {
      hasDice ||= !graph.isChoice[node];
      for (let move = graph.firstMove[node]; move < graph.firstMove[node + 1]; move++) {
        if (places[graph.targets[move]] >= 0) continue;
        worst = Math.min(worst, values[graph.targets[move]]);
        best = Math.max(best, values[graph.targets[move]]);
      }
    }
    // With no dice, a player can walk to the best way out. With all ways out alike, or none, there is nothing to solve.
    if (worst >= best || (isAimed && !hasDice)) for (const node of nodes) values[node] = best;
    else {
      const plan = new Int32Array(nodes.length).fill(BY_CHANCE);
      do this.follow(plan, values);
      while (isAimed && this.improve(plan, values, best * WORTH_CHANGING));
    }
    for (const node of nodes) places[node] = -1;
  }

  private follow(plan: Int32Array, values: Float64Array): void {
    const solution = solveChain(this.chainOf(plan, values), this.tick);
    for (let place = 0; place < solution.length; place++) values[this.nodes[place]] = solution[place];
  }

  /**
   * One round of policy iteration, which starts from random play. A move is changed only for a strictly better one,
   * so that no plan ever goes round for good.
   */
  private improve(plan: Int32Array, values: Float64Array, leastGain: number): boolean {
    const { firstMove, targets, isChoice } = this.graph;
    let isBetter = false;
    this.nodes.forEach((node, place) => {
      if (!isChoice[node]) return;
      for (let move = firstMove[node]; move < firstMove[node + 1]; move++) {
        if (values[targets[move]] <= values[node] + leastGain || move === plan[place]) continue;
        plan[place] = move;
        values[node] = values[targets[move]];
        isBetter = true;
      }
    });
    this.tick(plan.length);
    return isBetter;
  }

  private chainOf(plan: Int32Array, values: Float64Array): Chain {
    const { nodes, places } = this;
    const { firstMove, targets, weights } = this.graph;
    const moves = nodes.reduce((count, node) => count + firstMove[node + 1] - firstMove[node], 0);
    const chain: Chain = {
      firstStep: new Int32Array(nodes.length + 1),
      targets: new Int32Array(moves),
      chances: new Float64Array(moves),
      leaves: new Float64Array(nodes.length),
      wins: new Float64Array(nodes.length),
    };
    let step = 0;
    nodes.forEach((node, place) => {
      const from = plan[place] === BY_CHANCE ? firstMove[node] : plan[place];
      const to = plan[place] === BY_CHANCE ? firstMove[node + 1] : from + 1;
      let total = 0;
      for (let move = from; move < to; move++) total += weights[move];
      for (let move = from; move < to; move++) {
        const chance = weights[move] / total;
        if (places[targets[move]] < 0) {
          chain.leaves[place] += chance;
          chain.wins[place] += chance * values[targets[move]];
        } else {
          chain.targets[step] = places[targets[move]];
          chain.chances[step++] = chance;
        }
      }
      chain.firstStep[place + 1] = step;
    });
    return chain;
  }
}
