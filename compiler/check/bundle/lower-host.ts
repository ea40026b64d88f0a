import type { PlayableBundle } from "../../../runtime/format/bundle.ts";
import { clamp } from "../../../runtime/vm/arithmetic.ts";
import { type Graph, settledBy, type Variable, write } from "../graph/graph.ts";
import { type Term, TRUE } from "../graph/terms.ts";
import { between, type Interval } from "../ranges/interval.ts";
import type { Survey } from "./survey.ts";
import type { Translator } from "./translate.ts";

/** The values that each lasting slot is known to take, if it has any but its first. They include that, and are in order. */
export type Storable = ReadonlyMap<number, readonly Interval[]>;

/** A mark that is reached if play stores a value that its slot is not yet known to take. */
export interface Probe {
  slot: number;
  value: number;
  mark: number;
}

/** Where values can change from outside. It is the `option` of a `host` move. */
export const AT_START = 0;
export const AT_STOP = 1;
export const AT_PAUSE = 2;

/** A number with more values than this is taken to fill its range, once it is set to something that is worked out. */
const MOST_PROBES = 16;

/**
 * What comes from outside a playthrough: the host's moves, and lasting values that an undo or a load puts out of step.
 * None of that is a way out of a trap. So the outside may fall silent for good wherever it may act, and then the only
 * sets of states that cannot be left are those that the player alone cannot leave.
 */
export class HostLowering {
  readonly probes: Probe[] = [];
  /** The lasting numbers that are too wide to probe value by value. */
  readonly wide = new Set<Variable>();
  /** Every way to an `@entry` scene passes here. */
  readonly lobby?: number;
  private readonly slots: number[];
  private readonly isSilent?: Variable;

  constructor(
    private readonly bundle: PlayableBundle,
    survey: Survey,
    private readonly graph: Graph,
    private readonly translator: Translator,
    private readonly storable: Storable,
  ) {
    this.slots = bundle.slots.flatMap(({ host, lasting }, slot) =>
      survey.isRead[slot] && (host || (lasting && storable.has(slot))) ? slot : [],
    );
    if (bundle.scenes.some(({ entry }) => entry)) this.lobby = graph.node();
    if (this.slots.length > 0 || this.lobby !== undefined) this.isSilent = graph.variable(0, 1, 0, true);
  }

  get redraws(): boolean {
    return this.slots.length > 0;
  }

  /** If so, a trace has a `pause` move for each pause that it passes. */
  get actsAtPauses(): boolean {
    return this.slots.some((slot) => this.bundle.slots[slot].lasting);
  }

  /** Lets the outside act, and returns the node where it has done so. `redraw` lowers what a change reads again. */
  visit(from: number, where: number, redraw = (node: number): number => node): number {
    const { graph, isSilent } = this;
    if (!isSilent) return from;
    const slots = this.slots.filter((slot) => where !== AT_PAUSE || this.bundle.slots[slot].lasting);
    const lobby = where === AT_STOP ? this.lobby : undefined;
    if (slots.length === 0 && lobby === undefined) return from;
    const mayAct = graph.terms.not(isSilent.term);
    const open = graph.step(from).to;
    const done = graph.step(open).to;
    write(graph.link(open, done, mayAct), isSilent, TRUE);
    if (slots.length > 0) {
      const first = settledBy(graph.step(open, mayAct), "host", where).to;
      graph.link(redraw(slots.reduce((node, slot) => this.change(node, slot), first)), open);
    }
    if (lobby !== undefined) graph.link(open, lobby, mayAct);
    return where === AT_PAUSE ? settledBy(graph.step(done), "pause").to : done;
  }

  /** Follows a store, with the term that was stored if there is just one. */
  stored(node: number, slot: number, value?: Term): void {
    const { graph } = this;
    const { lasting, host, type } = this.bundle.slots[slot];
    if (!lasting || host) return;
    const variable = this.translator.variable(slot);
    const { min, max, initial, term } = variable;
    const constant = value?.op === "constant" ? clamp(value.value, min, max) : undefined;
    if (constant === undefined && (type ?? "int") === "int" && max - min >= MOST_PROBES) {
      this.wide.add(variable);
      return;
    }
    const known = this.storable.get(slot) ?? [];
    for (let probed = constant ?? min; probed <= (constant ?? max); probed++) {
      if (probed === initial || known.some(({ low, high }) => low <= probed && probed <= high)) continue;
      const probe = { slot, value: probed, mark: graph.mark() };
      const isStored = graph.terms.binary("==", term, graph.terms.constant(probed));
      graph.aside(() => graph.place(probe.mark, graph.step(node, isStored).to));
      this.probes.push(probe);
    }
  }

  private change(from: number, slot: number): number {
    const { graph } = this;
    const variable = this.translator.variable(slot);
    const to = graph.node();
    const values = this.bundle.slots[slot].host ? [between(variable.min, variable.max)] : this.storable.get(slot);
    for (const { low, high } of values ?? [])
      settledBy(
        write(graph.link(from, to), variable, graph.terms.constant(low), graph.terms.constant(high)),
        "set",
        slot,
      );
    return to;
  }
}
