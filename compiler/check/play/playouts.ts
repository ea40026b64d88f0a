import { JUMP_LIMIT } from "../../../runtime/format/code.ts";
import { type Edge, initialValues, START } from "../graph/graph.ts";
import { extended, type History, SharedTrace } from "../graph/history.ts";
import { isOpen, leavesStop, writtenBy } from "../graph/trace.ts";
import type { Model } from "../model.ts";
import { REACHED, type Verdicts } from "../verdicts.ts";
import { Rng } from "./rng.ts";
import { sweep } from "./sweep.ts";

/** How many values of a wide range are remembered. */
const SEEN_LIMIT = 20_000;
/** A longer witness is of no use to anyone. */
const MOVE_LIMIT = 500_000;

/** Seeded play, which leans towards the edges that it has taken least. It proves things reachable. */
export class Playouts {
  /** The most jumps that it has made with no stop. */
  longestRun = 0;
  private readonly start: Int32Array;
  private readonly values: Int32Array;
  private readonly taken: Int32Array;
  private readonly rng = new Rng();
  private plays = 0;

  constructor(
    private readonly model: Model,
    private readonly verdicts: Verdicts,
  ) {
    this.start = initialValues(model.graph);
    this.values = this.start.slice();
    this.taken = new Int32Array(model.flow.edges.length);
  }

  /** Plays until this many steps bring nothing new. With `followsLivelocks`, a run with no stop goes on to the VM's limit. */
  run(patience: number, followsLivelocks = false, assumesNothing = false): void {
    const { verdicts } = this;
    for (let idle = 0; idle < patience; ) {
      const before = verdicts.progress;
      const steps = this.playOnce(followsLivelocks && verdicts.overruns.size === 0, assumesNothing);
      idle = verdicts.progress === before ? idle + steps : 0;
    }
  }

  /** Sweeps the story in a new order, for as long as that brings anything new. */
  sweeps(): void {
    const { model, verdicts } = this;
    for (let idle = 0; idle < 2; ) {
      const before = verdicts.progress;
      sweep(model, verdicts, this.rng);
      idle = verdicts.progress === before ? idle + 1 : 0;
    }
  }

  /** Returns the number of steps. */
  private playOnce(followsLivelocks: boolean, assumesNothing: boolean): number {
    const { model, verdicts, values } = this;
    const { graph, flow, budget, seen } = model;
    let history: History | undefined;
    const length = (flow.edges.length + 50) * (this.plays % 8 === 7 ? 16 : 2);
    const explores = this.plays++ % 4 !== 3;
    let [node, steps, moves, jumps] = [START, 0, 0, 0];
    values.set(this.start);
    budget.spend(1 + (values.length >> 6));
    for (; moves < MOVE_LIMIT; steps++) {
      if (steps % 64 === 63) budget.spend(64);
      verdicts.decide(node, REACHED);
      const edge = this.pick(node, explores, assumesNothing);
      if (!edge || edge.move === "counter" || edge.move === "level" || edge.move === "award") {
        const mark = verdicts.outcomeAt.get(node);
        if (mark !== undefined) verdicts.offer(mark, history?.choices ?? 0, () => new SharedTrace(history, node));
      }
      if (!edge || (steps > length && (!followsLivelocks || leavesStop(edge)))) break;
      if (leavesStop(edge)) jumps = 0;
      this.longestRun = Math.max(this.longestRun, jumps);
      if (edge.isJump && ++jumps >= JUMP_LIMIT) {
        verdicts.overruns.set(edge.address, new SharedTrace(history, node));
        break;
      }
      const value =
        assumesNothing && edge.move === "counter"
          ? writtenBy(graph, edge, values)
          : this.rng.written(graph, edge, values);
      if (edge.target >= 0) {
        values[edge.target] = value;
        const wide = seen[edge.target];
        if (wide && wide.size < SEEN_LIMIT) wide.add(value);
      }
      if (edge.move !== "none") moves++;
      history = extended(history, edge, value);
      node = edge.to;
    }
    budget.spend(steps % 64);
    return steps + 1;
  }

  /** Reads the node's asides, and picks the edge to go on by. */
  private pick(node: number, explores: boolean, assumesNothing = false): Edge | undefined {
    const { taken, verdicts } = this;
    const { edges, outs } = this.model.flow;
    let best = -1;
    let least = Infinity;
    let ties = 0;
    for (let p = outs.first(node); p >= 0; p = outs.next(p)) {
      const { isAside, to } = edges[p];
      if (isAside && verdicts.nodes[to] === REACHED && outs.first(to) < 0) continue;
      if (!isOpen(edges[p], this.values) || (assumesNothing && edges[p].move === "host")) continue;
      if (isAside) {
        verdicts.decide(to, REACHED);
        this.pick(to, explores);
        continue;
      }
      const count = explores ? taken[p] : 0;
      if (count < least) {
        best = p;
        least = count;
        ties = 1;
      } else if (count === least && this.rng.below(++ties) === 0) best = p;
    }
    if (best < 0) return undefined;
    taken[best]++;
    return edges[best];
  }
}
