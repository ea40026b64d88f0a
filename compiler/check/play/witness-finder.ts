import { movesCounter, setsFromOutside, type Trace } from "../graph/trace.ts";
import type { Model } from "../model.ts";
import { Abstraction } from "../symbolic/abstraction.ts";
import { BackwardSearch } from "../symbolic/backward.ts";
import { ALL } from "../symbolic/bdd.ts";
import { type Region, regionOf } from "../symbolic/loops.ts";
import type { Search } from "../symbolic/search.ts";
import type { Space } from "../symbolic/space.ts";
import type { Verdicts } from "../verdicts.ts";
import { GuidedWalk } from "./guided-walk.ts";
import { RelaxedPaths } from "./relaxed-paths.ts";

/** Steps for each search for the fewest choices, besides those for the size of the story. */
const QUICK_STEPS = 800_000;
const SLOW_STEPS = 8_000_000;

export interface WitnessRequest {
  goal: Region;
  /** The space of the goal's sets. Unless they are all `ALL`, it is the search's too. */
  space: Space;
  /** A forward search that holds the goal. It is only asked for if it is needed. */
  search: () => Search;
  known?: Trace;
  /** Levels must give back their counters at their start values, and no value may be changed from outside. */
  assumesNothing?: boolean;
}

export function wholeNodes(nodes: Iterable<number>): Region {
  return regionOf(nodes, () => ALL);
}

/** Finds ways to goals. */
export class WitnessFinder {
  private relaxed?: RelaxedPaths;

  constructor(
    private readonly model: Model,
    private readonly verdicts: Verdicts,
  ) {}

  /** A way with the fewest choices, if there is one that takes no search. */
  shortcut(nodes: readonly number[], known?: Trace): Trace | undefined {
    this.relaxed ??= new RelaxedPaths(this.model);
    return this.relaxed.shortestTo(nodes, known);
  }

  /** The best way that the budget allows. Each of the two searches for the shortest is quick where the other is slow. */
  find(request: WitnessRequest): Trace | undefined {
    const { budget, flow } = this.model;
    const { goal, search, assumesNothing } = request;
    const refined = (): Trace | null | undefined => this.refine(request);
    const withinReach = (): Trace | undefined => {
      const backward = search().isFinished ? this.backward(goal, search(), assumesNothing) : undefined;
      return backward && new GuidedWalk(backward.spreadByChoices(), this.verdicts).run(true);
    };
    const tries = [
      [refined, QUICK_STEPS] as const,
      [withinReach, SLOW_STEPS] as const,
      [refined, SLOW_STEPS / 2] as const,
    ];
    let trace: Trace | null | undefined;
    for (const [seek, steps] of tries) {
      budget.attempt(steps + 20 * flow.edges.length, () => {
        trace = seek();
      });
      if (trace !== undefined) return trace ?? undefined;
    }
    const { known } = request;
    budget.attempt(known ? SLOW_STEPS : Infinity, () => {
      trace = this.steer(goal, search(), undefined, assumesNothing);
    });
    return trace && (!known || trace.choices < known.choices) ? trace : known;
  }

  /** For a finding, a way that assumes nothing about levels or the host is better than a short one. */
  withoutAssumptions(request: WitnessRequest, trace: Trace): Trace {
    if (!movesCounter(this.model.graph, trace) && !setsFromOutside(trace)) return trace;
    return this.find({ ...request, known: undefined, assumesNothing: true }) ?? trace;
  }

  /** Any way to a goal that a search of every variable has reached. If that search was dear, a few are tried first. */
  toReached(goal: Region, search: Search, space: Space): Trace | undefined {
    const { budget, flow, hasAssumptions } = this.model;
    const steps = QUICK_STEPS + 20 * flow.edges.length;
    let trace: Trace | null | undefined;
    if (search.isFinished && search.steps > QUICK_STEPS / 4) {
      budget.attempt(steps, () => {
        trace = this.refine({ goal, space, assumesNothing: hasAssumptions });
      });
    }
    return trace ?? this.steer(goal, search);
  }

  /** Any way at all. The variables that were in the way go into `obstacles`. */
  steer(goal: Region, search: Search, obstacles?: Set<number>, assumesNothing = false): Trace | undefined {
    const walk = new GuidedWalk(this.backward(goal, search, assumesNothing).spread(), this.verdicts);
    const trace = walk.run(false);
    if (!trace) for (const variable of walk.obstacles) obstacles?.add(variable);
    return trace;
  }

  private backward(goal: Region, search: Search, assumesNothing = false): BackwardSearch {
    const { graph, space, tracked } = search.abstraction;
    const abstraction = assumesNothing ? new Abstraction(graph, space, tracked, true) : search.abstraction;
    return new BackwardSearch(abstraction, search.flow, goal, search);
  }

  /**
   * Counts choices with as few variables as it can, and adds those that get in the way. The count is never too high,
   * so a real way that meets it is a shortest one. Null means that there is no way.
   */
  private refine({ goal, space, assumesNothing }: Omit<WitnessRequest, "search">): Trace | null | undefined {
    const { graph, flow } = this.model;
    const tracked = new Set(this.model.temporaries);
    let obstacles = new Set([...goal.values()].flatMap((states) => space.variablesOf(states)));
    do {
      for (const variable of obstacles) tracked.add(variable);
      const backward = new BackwardSearch(
        new Abstraction(graph, space, tracked, assumesNothing),
        flow,
        goal,
      ).spreadByChoices();
      if (!backward.fromStart) return null;
      const walk = new GuidedWalk(backward, this.verdicts);
      const trace = walk.run(true);
      if (trace) return trace;
      obstacles = walk.obstacles;
    } while (obstacles.size > 0);
    return undefined;
  }
}
