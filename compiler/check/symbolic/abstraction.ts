import type { Edge, Graph } from "../graph/graph.ts";
import { type Term, TRUE } from "../graph/terms.ts";
import { absolute, between, clamped, combine, type Interval, rangeOfTerm } from "../ranges/interval.ts";
import { ALL, NONE, type States } from "./bdd.ts";
import type { Space } from "./space.ts";

/** `may` errs towards more states, and so proves things impossible. `must` errs towards fewer, and proves them possible. */
export type Mode = "may" | "must";

export type Bounds = Record<Mode, States>;

/** In these states, a term's value is within this range. A term's cases cover all states and do not overlap. */
interface Case extends Interval {
  when: States;
}

/** How an edge changes its variable, between the bits before and the bits after. */
interface Write extends Bounds {
  /** The states for which `may` and `must` differ. */
  unsure: States;
}

const ALWAYS: Bounds = { may: ALL, must: ALL };

/** What edges do to sets of states, when only some variables are tracked. The others may be anything in their range. */
export class Abstraction {
  private readonly truths = new Map<Term, Bounds>();
  private readonly caseLists = new Map<Term, Case[]>();
  private readonly writes = new Map<string, Write>();
  private readonly edgeWrites = new Map<Edge, Write>();

  constructor(
    readonly graph: Graph,
    readonly space: Space,
    /** All of them, when left out. */
    readonly tracked?: ReadonlySet<number>,
    /** Levels give back their counters at their start values. */
    readonly assumesNothing = false,
  ) {}

  tracks(variable: number): boolean {
    return variable >= 0 && (this.tracked?.has(variable) ?? true) && this.space.cellCount(variable) > 1;
  }

  truth(term: Term): Bounds {
    if (term === TRUE) return ALWAYS;
    let bounds = this.truths.get(term);
    if (!bounds) {
      bounds = this.findTruth(term);
      this.truths.set(term, bounds);
    }
    return bounds;
  }

  /** Where the edge leads from a set. Without `writes`, its write is ignored, as nothing will read it. */
  after(edge: Edge, set: States, mode: Mode, writes: boolean): States {
    const { bdd, layout } = this.space;
    const passing = bdd.and(set, this.guardOf(edge)[mode]);
    if (!writes || passing === NONE) return passing;
    return bdd.image(passing, this.write(edge)[mode], layout.blocks[edge.target], 0);
  }

  /** From where in `within` the edge leads into a set. */
  before(edge: Edge, set: States, mode: Mode, writes: boolean, within: States): States {
    const { bdd, layout } = this.space;
    if (set === NONE || within === NONE) return NONE;
    const passing = bdd.and(within, this.guardOf(edge)[mode]);
    if (!writes || set === ALL) return bdd.and(set, passing);
    const [write, block] = [this.write(edge), layout.blocks[edge.target]];
    if (mode === "may" || edge.upTo || write.unsure === NONE) {
      return bdd.and(bdd.image(set, write[mode], block, 1), passing);
    }
    // It is not known which result the write has, so all of them must lie in the set.
    const astray = bdd.minus(bdd.image(passing, write.may, block, 0), set);
    return bdd.minus(passing, bdd.image(astray, write.may, block, 1));
  }

  /** From where in `few` the edge may lead into a set. It takes one pass over the set, so `few` must be a small diagram. */
  preimage(edge: Edge, set: States, few: States): States {
    const { bdd, layout } = this.space;
    const passing = bdd.and(this.guardOf(edge).may, few);
    if (!this.tracks(edge.target) || set === ALL) return bdd.and(set, passing);
    return bdd.image(set, bdd.and(this.write(edge).may, passing), layout.blocks[edge.target], 1);
  }

  /** Whether what is tracked fails to settle what the edge does, for some state of a set. */
  isUnsure(edge: Edge, set: States, writes: boolean): boolean {
    const { bdd } = this.space;
    const { may, must } = this.guardOf(edge);
    if (may !== must && bdd.and(set, bdd.minus(may, must)) !== NONE) return true;
    return writes && bdd.and(set, bdd.and(may, this.write(edge).unsure)) !== NONE;
  }

  private guardOf({ guard, isUnknown, move }: Edge): Bounds {
    if (move === "host" && this.assumesNothing) return { may: NONE, must: NONE };
    return isUnknown ? { may: this.truth(guard).may, must: NONE } : this.truth(guard);
  }

  private findTruth(term: Term): Bounds {
    const { bdd } = this.space;
    if (term.op === "not") {
      const { may, must } = this.truth(term.parts[0]);
      return { may: bdd.not(must), must: bdd.not(may) };
    }
    if (term.op === "and" || term.op === "or") {
      const [a, b] = term.parts.map((part) => this.truth(part));
      return { may: bdd[term.op](a.may, b.may), must: bdd[term.op](a.must, b.must) };
    }
    const bounds = { may: NONE, must: NONE };
    for (const { when, low, high } of this.cases(term)) {
      if (high > 0) bounds.may = bdd.or(bounds.may, when);
      if (low > 0) bounds.must = bdd.or(bounds.must, when);
    }
    return bounds;
  }

  private cases(term: Term): Case[] {
    const known = this.caseLists.get(term);
    if (known) return known;
    const { bdd, budget } = this.space;
    const found = new Map<number | string, Case>();
    this.findCases(term, (when, { low, high }) => {
      budget.spend(2);
      if (when === NONE) return;
      const key = low === high ? low : `${low} ${high}`;
      found.set(key, { low, high, when: bdd.or(found.get(key)?.when ?? NONE, when) });
    });
    const cases = [...found.values()];
    this.caseLists.set(term, cases);
    return cases;
  }

  private findCases(term: Term, add: (when: States, range: Interval) => void): void {
    const { bdd } = this.space;
    const { op, parts } = term;
    const tracked = term.reads.filter((variable) => this.tracks(variable));
    if (op === "not" || op === "and" || op === "or") {
      const { may, must } = this.truth(term);
      add(must, between(1));
      add(bdd.minus(may, must), between(0, 1));
      add(bdd.not(may), between(0));
    } else if (tracked.length <= 1 || op === "constant" || op === "variable") this.tabulate(term, tracked[0], add);
    else if (op === "abs") for (const inner of this.cases(parts[0])) add(inner.when, absolute(inner));
    else if (op === "at") {
      for (const index of this.cases(parts[0])) {
        const { low, high } = clamped(index, 0, parts.length - 2);
        if (low < high) add(index.when, this.looseRange(term));
        else for (const entry of this.cases(parts[low + 1])) add(bdd.and(index.when, entry.when), entry);
      }
    } else {
      const rights = this.cases(parts[1]);
      for (const a of this.cases(parts[0])) for (const b of rights) add(bdd.and(a.when, b.when), combine(op, a, b));
    }
  }

  private looseRange(term: Term): Interval {
    return rangeOfTerm(term, (variable) => this.space.layout.overall[variable]);
  }

  /** Works out a term of at most one tracked variable, cell by cell. */
  private tabulate(term: Term, variable: number | undefined, add: (when: States, range: Interval) => void): void {
    const { space } = this;
    if (variable === undefined) {
      add(ALL, this.looseRange(term));
      return;
    }
    const count = space.cellCount(variable);
    space.budget.spend(count);
    const ranges = Array.from({ length: count }, (_, index) => {
      const cell = space.cell(variable, index);
      return rangeOfTerm(term, (read) => (read === variable ? cell : space.layout.overall[read]));
    });
    for (let first = 0, next = 1; first < count; next++) {
      if (ranges[next]?.low === ranges[first].low && ranges[next].high === ranges[first].high) continue;
      add(space.inCells(variable, first, next - 1), ranges[first]);
      first = next;
    }
  }

  private write(edge: Edge): Write {
    let write = this.edgeWrites.get(edge);
    if (write) return write;
    const key = `${edge.target} ${edge.value.id} ${edge.upTo?.id}`;
    write = this.writes.get(key) ?? this.findWrite(edge);
    this.writes.set(key, write);
    this.edgeWrites.set(edge, write);
    return write;
  }

  private findWrite({ target, value, upTo, move }: Edge): Write {
    const { space } = this;
    const { bdd } = space;
    const write = { may: NONE, must: NONE, unsure: NONE };
    const cellOf = (number: number): number => space.cellOf(target, number);
    const into = (when: States, low: number, high: number): States =>
      bdd.and(when, space.inCells(target, cellOf(low), cellOf(high), 1));
    /** Some value within `possible` is written; each value within `certain` can be. */
    const add = (when: States, possible: Interval, certain: Interval | undefined): void => {
      const may = into(when, possible.low, possible.high);
      const must = certain ? into(when, certain.low, certain.high) : NONE;
      write.may = bdd.or(write.may, may);
      write.must = bdd.or(write.must, must);
      if (may !== must) write.unsure = bdd.or(write.unsure, when);
    };
    const start = between(this.graph.variables[target].initial);
    if (move === "counter" && this.assumesNothing) add(ALL, start, start);
    else if (!upTo) {
      for (const result of this.cases(value)) {
        add(result.when, result, cellOf(result.low) === cellOf(result.high) ? result : undefined);
      }
    } else {
      for (const from of this.cases(value)) {
        for (const to of this.cases(upTo).filter(({ high }) => high >= from.low)) {
          const certain = from.high <= to.low ? between(from.high, to.low) : undefined;
          add(bdd.and(from.when, to.when), between(from.low, to.high), certain);
        }
      }
    }
    return write;
  }
}
