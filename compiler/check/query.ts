import type { Flow } from "./graph/flow.ts";
import { TRUE } from "./graph/terms.ts";
import type { LoopQuestion, LoopQuestions } from "./loop-questions.ts";
import type { Model } from "./model.ts";
import type { Runner } from "./play/runner.ts";
import { type WitnessFinder, wholeNodes } from "./play/witness-finder.ts";
import { Abstraction } from "./symbolic/abstraction.ts";
import { NONE } from "./symbolic/bdd.ts";
import { Search, STEPS_AN_EDGE } from "./symbolic/search.ts";
import type { Space } from "./symbolic/space.ts";
import { DEAD, OPEN, REACHED, type Verdicts } from "./verdicts.ts";

/** What finding the way into a trap may take, however small the search was. */
const WITNESS_STEPS = 20_000_000;

/** The parts of a check that every query shares. */
export interface CheckContext {
  model: Model;
  verdicts: Verdicts;
  finder: WitnessFinder;
  loops: LoopQuestions;
  runner: Runner;
  /** An empty table of sets, at the present level of detail. */
  newSpace(asked?: readonly number[]): Space;
  /** One that small searches share, so that each finds the work of the last. */
  sharedSpace(): Space;
}

export interface Questions {
  nodes: number[];
  loops: LoopQuestion[];
}

/** One search, over the part of the story that some questions rest on, and all that can be learnt from it. */
export class Query {
  /** The untracked variables that kept real play from following the search. */
  readonly obstacles = new Set<number>();
  readonly search: Search;
  /** Real play had the time to try for all that the search could not rule out. */
  isPursued = false;
  private readonly isWhole: boolean;

  constructor(
    private readonly context: CheckContext,
    private readonly questions: Questions,
    space: Space,
    private readonly tracked?: ReadonlySet<number>,
  ) {
    const { graph, flow, budget } = context.model;
    this.isWhole = !tracked && questions.loops.some(({ mayTrap }) => mayTrap);
    const ends = this.isWhole ? [...graph.finals.keys(), ...flow.loops.map(({ nodes }) => nodes[0])] : [];
    const view = flow.towards([...goalsOf(questions), ...ends]);
    budget.spend((flow.edges.length >> 4) + view.edges.length);
    this.search = new Search(new Abstraction(graph, space, tracked), view);
  }

  /** The search, and then the work on its results, each get this many steps. Says whether its proofs finished. */
  run(steps: number): boolean {
    const { budget } = this.context.model;
    const { search } = this;
    const isSearched = budget.attempt(steps, () => search.run());
    this.record(search);
    const isStudied = budget.attempt(isSearched ? steps * 4 + WITNESS_STEPS : steps >> 2, () => {
      this.explain(search.flow);
      for (const question of this.questions.loops) this.context.loops.study(question, search, this.isWhole);
      for (const node of this.questions.nodes) if (search.isReached(node)) this.steerTo(node, true);
    });
    this.isPursued = budget.attempt(isSearched ? steps + STEPS_AN_EDGE * search.flow.edges.length : steps >> 2, () =>
      this.pursue(),
    );
    return isSearched && isStudied;
  }

  private record(search: Search): void {
    const { verdicts } = this.context;
    for (const { to } of search.flow.edges) {
      if (verdicts.nodes[to] !== OPEN) continue;
      if (search.isReached(to)) verdicts.decide(to, REACHED);
      else if (search.mode === "may" && search.reach[to] === NONE && search.isSettled(to)) verdicts.decide(to, DEAD);
    }
  }

  private explain({ edges }: Flow): void {
    const { search } = this;
    const { verdicts } = this.context;
    for (const edge of edges) {
      if (edge.guard === TRUE || search.reach[edge.to] !== NONE || search.reach[edge.from] === NONE) continue;
      if (search.isSettled(edge.to) && !verdicts.conflicts.has(edge))
        verdicts.conflicts.set(edge, search.conflictOf(edge));
    }
  }

  /** Looks for real ways to what the search could not rule out. */
  private pursue(): void {
    const { search } = this;
    const { verdicts } = this.context;
    const unsure = this.questions.nodes.filter(
      (node) => !verdicts.isAnswered(node) && search.reach[node] !== NONE && search.isSettled(node),
    );
    if (unsure.length > 1 && search.isFinished) {
      const sure = new Search(search.abstraction, search.flow.towards(unsure), "must");
      sure.run();
      this.record(sure);
    }
    for (const node of unsure) this.steerTo(node);
  }

  private steerTo(node: number, isReached = false): void {
    const { verdicts, finder } = this.context;
    if (verdicts.isAnswered(node)) return;
    const goal = wholeNodes([node]);
    const trace =
      isReached && !this.tracked
        ? finder.toReached(goal, this.search, this.context.sharedSpace())
        : finder.steer(goal, this.search, this.obstacles);
    if (trace) this.context.runner.follow(trace.steps);
    const mark = verdicts.outcomeAt.get(node);
    if (trace && mark !== undefined) verdicts.offer(mark, trace.choices, () => trace);
  }
}

export function goalsOf({ nodes, loops }: Questions): number[] {
  return [...nodes, ...loops.flatMap((loop) => [loop.nodes[0], ...loop.beyond])];
}
