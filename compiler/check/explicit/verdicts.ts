import { JUMP_LIMIT } from "../../../runtime/format/code.ts";
import { componentsOf } from "../../graph/components.ts";
import { addTo } from "../../groups.ts";
import type { Workshop } from "../inquiry.ts";
import { costOf, leavesStop, type Step, type Trail, trailOf } from "../play/trail.ts";
import { type State, StateList, type Way } from "./states.ts";

/** The ways with the fewest choices to every state. */
class Routes {
  /** The states that can be reached, nearest first. */
  readonly order: number[] = [];
  private readonly arrivals = new Map<number, { from: number; way?: Way }>();

  constructor(
    private readonly states: readonly State[],
    allows: (way: Way) => boolean,
  ) {
    for (let layer: { from: number; way?: Way }[] = [{ from: -1 }]; layer.length > 0; ) {
      const later: typeof layer = [];
      for (const arrival of layer) {
        const from = arrival.way?.to ?? 0;
        if (this.arrivals.has(from)) continue;
        this.arrivals.set(from, arrival);
        this.order.push(from);
        for (const way of states[from].ways) if (allows(way)) (costOf(way.edge) ? later : layer).push({ from, way });
      }
      layer = later;
    }
  }

  to(state: number): Trail {
    const steps: Step[] = [];
    for (let at = this.arrivals.get(state); at?.way; at = this.arrivals.get(at.from)) steps.push(at.way);
    return { ...trailOf(steps.reverse(), this.states[state].node), isShortest: true };
  }
}

/** Lists a story's states, if they are few enough, and then answers every question from the list. */
export function decideByListing(workshop: Workshop, steps: number): void {
  const { model, ledger } = workshop;
  const list = new StateList(model, ledger);
  model.budget.doing = "Listing states one by one";
  if (model.budget.attempt(steps, () => list.run())) new Verdicts(workshop, list).record();
}

class Verdicts {
  private readonly states: State[];
  private readonly sources: number[][];
  private readonly routes: Routes;
  /** With every level's counters at their start values. */
  private readonly plainRoutes: Routes;

  constructor(
    private readonly workshop: Workshop,
    private readonly list: StateList,
  ) {
    const { variables } = workshop.model.graph;
    this.states = list.states;
    this.sources = this.states.map(() => []);
    for (const [from, { ways }] of this.states.entries()) for (const { to } of ways) this.sources[to].push(from);
    this.routes = new Routes(this.states, () => true);
    this.plainRoutes =
      workshop.model.bundle.levels.length === 0
        ? this.routes
        : new Routes(
            this.states,
            ({ edge, value }) => edge.move !== "counter" || value === variables[edge.target].initial,
          );
  }

  record(): void {
    const { ledger, loops } = this.workshop;
    for (const [node, isPassed] of this.list.passed.entries()) if (!isPassed) ledger.overrule(node);
    ledger.spins.clear();
    ledger.traps.clear();
    this.recordOutcomes();
    this.recordLoops();
    // Dice can chain runs that are each short enough.
    let [afterStop, afterThrows] = [0, 0];
    for (const { to, edge, jumps } of this.states.flatMap(({ ways }) => ways)) {
      if (this.states[to].spinsAt !== undefined) continue;
      if (leavesStop(edge)) afterStop = Math.max(afterStop, jumps);
      else afterThrows += jumps;
    }
    const isShort = afterThrows === 0 || Math.max(afterStop, this.list.firstJumps) + afterThrows < JUMP_LIMIT;
    for (const question of loops.all) {
      question.mayTrap = false;
      if (isShort) question.maySpin = false;
    }
  }

  private recordOutcomes(): void {
    const { ledger, model } = this.workshop;
    const done = new Set<string>();
    for (const routes of new Set([this.plainRoutes, this.routes])) {
      for (const index of routes.order) {
        const { node, spinsAt } = this.states[index];
        const mark = spinsAt === undefined ? ledger.outcomeAt.get(node) : undefined;
        const isFinding = mark === undefined || model.graph.outcomes.get(mark)?.kind === "fault";
        const key = `${mark} ${spinsAt}`;
        if (done.has(key) || (!isFinding && routes !== this.routes)) continue;
        done.add(key);
        if (spinsAt !== undefined) {
          ledger.spins.set(spinsAt, routes.to(index));
          ledger.cutShort.add(model.flow.loopOf(node));
        } else if (mark !== undefined) ledger.trails.set(mark, routes.to(index));
      }
    }
  }

  /** A set of states that play can go round in and cannot leave is a trap, or with no stop in it, an infinite loop. */
  private recordLoops(): void {
    const { states } = this;
    const { ledger, model } = this.workshop;
    const { stops } = model.graph;
    const component = componentsOf(states.length, (index) => states[index].ways.map(({ to }) => to));
    const isLeft = new Set(
      component.filter((own, index) => states[index].ways.some(({ to }) => component[to] !== own)),
    );
    const sinks = new Map<number, number[]>();
    for (const [index, own] of component.entries()) if (!isLeft.has(own)) addTo(sinks, own, index);
    const finals: number[] = [];
    const [spins, traps] = [0, 1].map(() => new Map<string, { address: number; members: number[] }>());
    for (const members of sinks.values()) {
      const addresses = members.flatMap((index) => stops.get(states[index].node) ?? []);
      const menus = addresses.filter((address) => model.bundle.code[address][0] === "menu");
      if (states[members[0]].ways.length === 0) finals.push(members[0]);
      else {
        const throws = members.map((index) => states[index].ways[0].edge.address);
        const first =
          [menus, addresses, throws].find(({ length }) => length > 0)?.reduce((a, b) => Math.min(a, b)) ?? 0;
        const group = addresses.length > 0 ? traps : spins;
        const key = ledger.trapKey(first, states[members[0]].node);
        if (!group.has(key)) group.set(key, { address: first, members: [] });
        for (const index of members) group.get(key)?.members.push(index);
      }
    }
    for (const { address, members } of spins.values()) ledger.spins.set(address, this.wayInto(new Set(members)));
    if (model.bundle.endings.length === 0) return;
    const hopeful = this.leadingTo([...finals, ...[...spins.values()].flatMap(({ members }) => members)]);
    for (const [key, { address, members }] of traps) {
      const lost = [...this.leadingTo(members)].filter((index) => !hopeful.has(index) && stops.has(states[index].node));
      const around = new Set(members.flatMap((index) => stops.get(states[index].node) ?? []));
      ledger.traps.set(key, { address, stops: [...around], jumps: [], trail: this.wayInto(new Set(lost)) });
    }
  }

  private leadingTo(goal: number[]): Set<number> {
    const found = new Set(goal);
    for (const index of found) for (const source of this.sources[index]) found.add(source);
    return found;
  }

  private wayInto(goal: Set<number>): Trail {
    const plain = this.plainRoutes.order.find((index) => goal.has(index));
    if (plain !== undefined) return this.plainRoutes.to(plain);
    return this.routes.to(this.routes.order.find((index) => goal.has(index)) as number);
  }
}
