import { JUMP_LIMIT } from "../../runtime/format/code.ts";
import { addTo } from "../groups.ts";
import type { Flow, Loop } from "./graph/flow.ts";
import type { Edge } from "./graph/graph.ts";
import { leavesStop, type Trace } from "./graph/trace.ts";
import type { Model } from "./model.ts";
import type { WitnessFinder } from "./play/witness-finder.ts";
import { mostJumps } from "./ranges/laps.ts";
import { LoopStudy, leadingInto, type Region, regionOf, type Sink } from "./symbolic/loops.ts";
import { oneWaySteps } from "./symbolic/one-way.ts";
import type { Search } from "./symbolic/search.ts";
import type { Verdicts } from "./verdicts.ts";

/** For finding the earliest moment at which a trap can no longer be avoided. Without it, a witness goes right in. */
const FATAL_MOVE_STEPS = 1_500_000;

/** Whether one loop of the story's graph can hold play for ever. */
export interface LoopQuestion {
  nodes: number[];
  /** Where its exits lead. */
  beyond: number[];
  /** Its stops by instruction, menus first. */
  stops: number[][];
  /** The jumps of the cycles in it that have no stop, by instruction. */
  jumps: { address: number; nodes: number[] }[];
  mayTrap: boolean;
  mayLivelock: boolean;
}

function groupsOf(pairs: [address: number, node: number][]): { address: number; nodes: number[] }[] {
  const groups = new Map<number, number[]>();
  for (const [address, node] of pairs) addTo(groups, address, node);
  return [...groups].map(([address, nodes]) => ({ address, nodes })).sort((a, b) => a.address - b.address);
}

/** Decides traps and infinite loops. Either lies wholly inside one loop of the graph, so each is studied alone. */
export class LoopQuestions {
  readonly all: LoopQuestion[];
  /** Whether any cycle has no stop on it. */
  hasUnattended = false;
  /** The address of a jump by which even a run with no loop may have met the VM's limit. */
  longRun?: number;
  /** The most jumps between two stops, over all that has been decided. */
  private jumpBound = 0;
  private readonly canFinish = new WeakMap<Search, Region>();

  constructor(
    private readonly model: Model,
    private readonly verdicts: Verdicts,
    private readonly finder: WitnessFinder,
  ) {
    const { flow, graph } = model;
    const suspects = this.livelockJumps();
    const isMenu = ({ nodes }: { nodes: number[] }): number => +model.isMenu(nodes[0]);
    this.all = flow.loops.map((loop) => {
      const { nodes } = loop;
      const stops = groupsOf(
        nodes.flatMap((node) => (graph.stops.has(node) ? [[graph.stops.get(node) ?? 0, node]] : [])),
      );
      const exits = nodes.flatMap((node) => flow.leaving(node)).filter((e) => !e.isAside && flow.loopOf(e.to) !== loop);
      const jumps = groupsOf((suspects.get(loop) ?? []).map(({ address, from }) => [address, from]));
      return {
        nodes,
        beyond: exits.map(({ to }) => to),
        stops: stops.sort((a, b) => isMenu(b) - isMenu(a)).map((group) => group.nodes),
        jumps,
        mayTrap: stops.length > 0 && graph.hasEndings,
        mayLivelock: jumps.length > 0,
      };
    });
  }

  get open(): LoopQuestion[] {
    return this.all.filter(({ mayTrap, mayLivelock }) => mayTrap || mayLivelock);
  }

  /** Learns what it can from a search that holds the loop and its exits. `isWhole`: it holds every way to an ending. */
  study(question: LoopQuestion, search: Search, isWhole: boolean): void {
    const { nodes, stops, jumps } = question;
    const loop = search.flow.loopOf(nodes[0]);
    if (!loop || !nodes.every((node) => search.isSettled(node))) return;
    const study = new LoopStudy(search, loop);
    let livelocks: Sink[] = [];
    if (jumps.length > 0) {
      const atStops = regionOf(stops.flat(), (node) => search.reach[node]);
      const { sinks, areAll, longestWay } = study.sinks(
        atStops,
        jumps.map((jump) => jump.nodes),
      );
      livelocks = sinks;
      const areShown = sinks.map((sink) => this.showLivelock(question, sink, search)).every(Boolean);
      if (question.mayLivelock && areAll && areShown && this.jumpBound + longestWay < JUMP_LIMIT) {
        this.jumpBound += longestWay;
        question.mayLivelock = false;
        this.verdicts.progress++;
      }
    }
    if (!question.mayTrap) return;
    const oneWay = oneWaySteps(search, search.flow.edges.slice(loop.first, loop.end), this.model.graph.terms);
    const { sinks, areAll } = study.sinks(study.union([oneWay, ...livelocks.map(({ states }) => states)]), stops);
    if (!sinks.map((sink) => this.showTrap(study, sink, search, isWhole)).every(Boolean) || !areAll) return;
    question.mayTrap = false;
    this.verdicts.progress++;
  }

  private showLivelock({ jumps }: LoopQuestion, { anchors, states }: Sink, search: Search): boolean {
    const { address } = jumps.find(({ nodes }) => nodes === anchors) ?? jumps[0];
    const trace =
      this.verdicts.livelocks.get(address) ??
      this.wayInto(
        regionOf(anchors, (node) => states.get(node) ?? 0),
        search,
      );
    if (trace) this.verdicts.livelocks.set(address, trace);
    return trace !== undefined;
  }

  private showTrap(study: LoopStudy, sink: Sink, search: Search, isWhole: boolean): boolean {
    const { stops } = this.model.graph;
    const isExact = isWhole && search.isFinished && search.inexactEdges.length === 0;
    let lost = sink.states;
    const steps = FATAL_MOVE_STEPS + 20 * search.flow.edges.length;
    // It works back through the search twice, which it cannot hope to do in much the same steps.
    if (isExact && 1.5 * search.steps < steps) {
      this.model.budget.attempt(steps, () => {
        lost = this.doomed(sink, search);
      });
    }
    const trace = this.wayInto(
      regionOf(
        [...lost.keys()].filter((node) => stops.has(node)),
        (node) => lost.get(node) ?? 0,
      ),
      search,
    );
    if (!trace) return false;
    const sure = study.nodesAround(sink).filter((node) => search.isReached(node));
    const inside = new Set(sure);
    const jumps = sure
      .flatMap((node) => search.flow.leaving(node))
      .filter(({ isJump, to }) => isJump && inside.has(to));
    this.recordTrap(
      sink,
      trace,
      sure.flatMap((node) => stops.get(node) ?? []),
      jumps.map((jump) => jump.address),
    );
    return true;
  }

  /** `stops` and `jumps` hold the addresses of some that play surely passes inside the trap. */
  recordTrap({ anchors }: Sink, trace: Trace, stops: number[], jumps: number[]): void {
    const address = this.model.graph.stops.get(anchors[0]) as number;
    const key = this.verdicts.trapKey(address, anchors[0]);
    const known = this.verdicts.traps.get(key);
    this.verdicts.traps.set(key, {
      address,
      jumps,
      stops: [...new Set([...(known?.stops ?? []), address, ...stops])],
      trace: known && known.trace.choices <= trace.choices ? known.trace : trace,
    });
  }

  /** The states that lead into a sink and to no ending or fault. The first of them shows the fatal move. */
  private doomed(sink: Sink, search: Search): Region {
    const { finals, stops } = this.model.graph;
    const { bdd } = search.abstraction.space;
    const reach = (node: number): number => search.reach[node];
    let canFinish = this.canFinish.get(search);
    if (!canFinish) {
      const ends = regionOf(finals.keys(), reach);
      const jumps = this.all.flatMap((question) => question.jumps.flatMap(({ nodes }) => nodes));
      if (jumps.length > 0) {
        const stopping = leadingInto(search, regionOf([...finals.keys(), ...stops.keys()], reach));
        for (const node of jumps) ends.set(node, bdd.minus(reach(node), stopping.get(node) ?? 0));
      }
      canFinish = leadingInto(search, ends);
      this.canFinish.set(search, canFinish);
    }
    const leading = leadingInto(search, sink.states);
    return regionOf(leading.keys(), (node) => bdd.minus(leading.get(node) ?? 0, canFinish.get(node) ?? 0));
  }

  private wayInto(region: Region, search: Search): Trace | undefined {
    const { space } = search.abstraction;
    const goal = regionOf(region.keys(), (node) => space.bdd.simplify(region.get(node) ?? 0, search.reach[node]));
    const request = { goal, space, search: () => search };
    const trace = this.finder.find(request);
    return trace && this.finder.withoutAssumptions(request, trace);
  }

  /** For each loop, the jumps on its cycles that have no stop and no counter to end them. */
  private livelockJumps(): Map<Loop, Edge[]> {
    const { flow, graph, ranges } = this.model;
    const suspects = new Map<Loop, Edge[]>();
    this.jumpBound = flow.edges.reduce((count, { isJump }) => count + +isJump, 0);
    if (flow.loops.length === 0 && this.jumpBound < JUMP_LIMIT) return suspects;
    const unattended = flow.only((edge) => !leavesStop(edge) && !edge.isAside);
    this.hasUnattended = unattended.loops.length > 0;
    this.jumpBound = this.longestRun(unattended);
    for (const cycle of unattended.loops) {
      const most = mostJumps(graph, ranges, unattended, cycle);
      if (this.jumpBound + most < JUMP_LIMIT) this.jumpBound += most;
      else {
        const loop = flow.loopOf(cycle.nodes[0]) as Loop;
        for (const edge of unattended.edges.slice(cycle.first, cycle.end)) if (edge.isJump) addTo(suspects, loop, edge);
      }
    }
    return suspects;
  }

  /** The most jumps on a way with no stop, leaving out those inside its cycles. */
  private longestRun(unattended: Flow): number {
    const runs = new Int32Array(unattended.nodeCount);
    const keyOf = (node: number): number => unattended.loopOf(node)?.nodes[0] ?? node;
    let longest = 0;
    for (const { from, to, isJump, address } of unattended.edges) {
      if (keyOf(from) === keyOf(to)) continue;
      runs[keyOf(to)] = Math.max(runs[keyOf(to)], runs[keyOf(from)] + +isJump);
      longest = Math.max(longest, runs[keyOf(to)]);
      if (longest >= JUMP_LIMIT) this.longRun ??= address;
    }
    return longest;
  }
}
