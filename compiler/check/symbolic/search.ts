import { settle } from "../graph/fixpoint.ts";
import type { Flow } from "../graph/flow.ts";
import { type Edge, START, sourcesOf } from "../graph/graph.ts";
import { type Claim, claimsOf, type Term } from "../graph/terms.ts";
import type { Abstraction, Mode } from "./abstraction.ts";
import { ALL, NONE, type States } from "./bdd.ts";

/** A long story may take more steps than a short one, but only as it gets through its edges. */
export const STEPS_AN_EDGE = 60;
const LIVENESS_STEPS = 3;

/** The forward search: the set of states at each node. A variable is dropped wherever nothing will read it again. */
export class Search {
  readonly reach: Int32Array;
  /** How many of the flow's edges, from the first, are done with. */
  settled = 0;
  /** The steps that it has taken, which tell how dear it is to work back through its sets. */
  steps = 0;
  /** The edges at which its sets first took in states that no playthrough may have. */
  readonly inexactEdges: Edge[] = [];
  /** 1 where a set may hold such states. */
  private readonly inexact: Uint8Array;
  /** At each node, a list of the variables still to be read. The empty list is `ALL`; an entry left at 0 means it too. */
  private readonly live: Int32Array;
  private readonly lists = new Map<Term, States>();
  private readonly singles: States[] = [];

  constructor(
    readonly abstraction: Abstraction,
    readonly flow: Flow,
    readonly mode: Mode = "may",
  ) {
    this.reach = new Int32Array(flow.nodeCount);
    this.inexact = new Uint8Array(flow.nodeCount);
    this.live = new Int32Array(flow.nodeCount);
  }

  get isFinished(): boolean {
    return this.settled === this.flow.edges.length;
  }

  /** What it has found stands even if the budget cuts it short, and a later call goes on from there. */
  run(): void {
    const { budget } = this.abstraction.space;
    const before = budget.spent;
    const onSettled = (count: number): void => {
      budget.grant((count - this.settled) * STEPS_AN_EDGE);
      this.settled = count;
    };
    try {
      if (this.reach[START] === NONE) this.begin();
      settle(this.flow, "forward", (edge) => this.carry(edge), onSettled, this.settled);
    } finally {
      this.steps += budget.spent - before;
    }
  }

  /** In place of a search: every node may have any state. */
  assumeAnything(): void {
    settle(this.flow, "backward", (edge) => this.carryLiveness(edge));
    for (const { from, to } of this.flow.edges) {
      this.reach[from] = this.reach[to] = ALL;
      this.inexact[from] = this.inexact[to] = 1;
    }
    this.settled = this.flow.edges.length;
  }

  private begin(): void {
    const { abstraction, reach } = this;
    const { space, graph } = abstraction;
    space.budget.grant(this.flow.edges.length * LIVENESS_STEPS);
    settle(this.flow, "backward", (edge) => this.carryLiveness(edge));
    reach[START] = space
      .variablesOf(this.liveAt(START))
      .reverse()
      .reduce((set, variable) => {
        const cell = space.cellOf(variable, graph.variables[variable].initial);
        return space.bdd.and(set, space.inCells(variable, cell, cell));
      }, ALL);
  }

  isSettled(node: number): boolean {
    const { ins } = this.flow;
    for (let p = ins.first(node); p >= 0; p = ins.next(p)) if (p >= this.settled) return false;
    return ins.first(node) >= 0;
  }

  /** Whether a playthrough surely gets there. */
  isReached(node: number): boolean {
    return this.reach[node] !== NONE && !this.inexact[node];
  }

  /** Whether the search follows what the edge writes. */
  writes({ target, to }: Edge): boolean {
    if (!this.abstraction.tracks(target)) return false;
    const live = this.liveAt(to);
    return this.abstraction.space.bdd.and(live, this.single(target)) === live;
  }

  /** For an edge that is never taken: as few of its guard's claims as are never true together. */
  conflictOf(edge: Edge): Claim[] {
    const { abstraction } = this;
    const { bdd } = abstraction.space;
    const statesOf = ({ term, holds }: Claim): States =>
      holds ? abstraction.truth(term).may : bdd.not(abstraction.truth(term).must);
    const isImpossible = (claims: Claim[]): boolean =>
      bdd.and(
        this.reach[edge.from],
        claims.map(statesOf).reduce((a, b) => bdd.and(a, b), ALL),
      ) === NONE;
    let claims = claimsOf(edge.guard);
    for (const claim of claims.length > 1 ? claims : []) {
      const rest = claims.filter((other) => other !== claim);
      if (isImpossible(rest)) claims = rest;
    }
    return claims;
  }

  private liveAt(node: number): States {
    return this.live[node] || ALL;
  }

  private single(variable: number): States {
    this.singles[variable] ??= this.abstraction.space.listOf([variable]);
    return this.singles[variable];
  }

  private listOf(variables: readonly number[]): States {
    const { abstraction } = this;
    return variables.length === 0 ? ALL : abstraction.space.listOf(variables.filter((v) => abstraction.tracks(v)));
  }

  private readBy(term: Term): States {
    if (term.reads.length === 0) return ALL;
    const list = this.lists.get(term) ?? this.listOf(term.reads);
    this.lists.set(term, list);
    return list;
  }

  private carryLiveness(edge: Edge): boolean {
    const { bdd, budget } = this.abstraction.space;
    budget.spend(1);
    let live = this.liveAt(edge.to);
    if (this.writes(edge)) {
      const sources = edge.upTo ? this.listOf(sourcesOf(edge)) : this.readBy(edge.value);
      live = bdd.and(bdd.forget(live, this.single(edge.target)), sources);
    }
    const before = this.liveAt(edge.from);
    this.live[edge.from] = bdd.and(before, bdd.and(live, this.readBy(edge.guard)));
    return this.live[edge.from] !== before;
  }

  private carry(edge: Edge): boolean {
    const { abstraction, reach, inexact, mode } = this;
    const { bdd, budget } = abstraction.space;
    const { from, to } = edge;
    budget.spend(1);
    if (reach[from] === NONE) return false;
    const writes = this.writes(edge);
    let set = abstraction.after(edge, reach[from], mode, writes);
    if (set === NONE) return false;
    const [liveBefore, liveAfter] = [this.liveAt(from), this.liveAt(to)];
    if (liveAfter === ALL) set = ALL;
    else if (liveBefore !== liveAfter) set = bdd.forget(set, bdd.forget(liveBefore, liveAfter));
    const losesPrecision =
      mode === "may" && !inexact[to] && (inexact[from] > 0 || abstraction.isUnsure(edge, reach[from], writes));
    if (losesPrecision && !inexact[from]) this.inexactEdges.push(edge);
    if (losesPrecision) inexact[to] = 1;
    const before = reach[to];
    reach[to] = bdd.or(before, set);
    return reach[to] !== before || losesPrecision;
  }
}
