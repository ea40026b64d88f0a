import type { Ledger } from "../ledger.ts";
import type { Model } from "../model.ts";
import { Abstraction } from "../symbolic/abstraction.ts";
import { ALL } from "../symbolic/bdd.ts";
import { type Region, regionOf } from "../symbolic/loops.ts";
import type { Search } from "../symbolic/search.ts";
import type { Space } from "../symbolic/space.ts";
import { Compass } from "./compass.ts";
import { Shortcuts } from "./shortcuts.ts";
import { movesCounter, type Trail } from "./trail.ts";
import { Walk } from "./walk.ts";

/** Steps for each search for the fewest choices, besides those for the size of the story. */
const QUICK_STEPS = 800_000;
const SLOW_STEPS = 8_000_000;

export interface Errand {
  goal: Region;
  /** The space of the goal's sets. Unless they are all `ALL`, it is the search's too. */
  space: Space;
  /** A forward search that holds the goal. It is only asked for if it is needed. */
  search: () => Search;
  known?: Trail;
  /** Levels must give back their counters at their start values. */
  pinsCounters?: boolean;
}

export function wholeNodes(nodes: Iterable<number>): Region {
  return regionOf(nodes, () => ALL);
}

/** Finds ways to goals. */
export class Guide {
  private shortcuts?: Shortcuts;

  constructor(
    private readonly model: Model,
    private readonly ledger: Ledger,
  ) {}

  /** A way with the fewest choices, if there is one that takes no search. */
  shortcut(nodes: readonly number[], known?: Trail): Trail | undefined {
    this.shortcuts ??= new Shortcuts(this.model);
    return this.shortcuts.shortestTo(nodes, known);
  }

  /** The best way that the budget allows. Each of the two searches for the shortest is quick where the other is slow. */
  find(errand: Errand): Trail | undefined {
    const { budget, flow } = this.model;
    const { goal, search, pinsCounters } = errand;
    const refined = (): Trail | null | undefined => this.refine(errand);
    const withinReach = (): Trail | undefined => {
      const compass = search().isFinished ? this.compass(goal, search(), pinsCounters) : undefined;
      return compass && new Walk(compass.spreadByChoices(), this.ledger).run(true);
    };
    const tries = [
      [refined, QUICK_STEPS] as const,
      [withinReach, SLOW_STEPS] as const,
      [refined, SLOW_STEPS / 2] as const,
    ];
    let trail: Trail | null | undefined;
    for (const [seek, steps] of tries) {
      budget.attempt(steps + 20 * flow.edges.length, () => {
        trail = seek();
      });
      if (trail !== undefined) return trail ?? undefined;
    }
    const { known } = errand;
    budget.attempt(known ? SLOW_STEPS : Infinity, () => {
      trail = this.steer(goal, search(), undefined, pinsCounters);
    });
    return trail && (!known || trail.choices < known.choices) ? trail : known;
  }

  /** For a finding, a way that assumes nothing about levels is better than a short one. */
  withoutAssumptions(errand: Errand, trail: Trail): Trail {
    if (!movesCounter(this.model.graph, trail)) return trail;
    return this.find({ ...errand, known: undefined, pinsCounters: true }) ?? trail;
  }

  /** Any way at all. The variables that were in the way go into `obstacles`. */
  steer(goal: Region, search: Search, obstacles?: Set<number>, pinsCounters = false): Trail | undefined {
    const walk = new Walk(this.compass(goal, search, pinsCounters).spread(), this.ledger);
    const trail = walk.run(false);
    if (!trail) for (const variable of walk.obstacles) obstacles?.add(variable);
    return trail;
  }

  private compass(goal: Region, search: Search, pinsCounters = false): Compass {
    const { graph, space, tracked } = search.abstraction;
    const abstraction = pinsCounters ? new Abstraction(graph, space, tracked, true) : search.abstraction;
    return new Compass(abstraction, search.flow, goal, search);
  }

  /**
   * Counts choices with as few variables as it can, and adds those that get in the way. The count is never too high,
   * so a real way that meets it is a shortest one. Null means that there is no way.
   */
  private refine({ goal, space, pinsCounters }: Errand): Trail | null | undefined {
    const { graph, flow } = this.model;
    const tracked = new Set(graph.variables.flatMap(({ isTemporary }, index) => (isTemporary ? [index] : [])));
    let obstacles = new Set([...goal.values()].flatMap((states) => space.variablesOf(states)));
    do {
      for (const variable of obstacles) tracked.add(variable);
      const compass = new Compass(new Abstraction(graph, space, tracked, pinsCounters), flow, goal).spreadByChoices();
      if (!compass.fromStart) return null;
      const walk = new Walk(compass, this.ledger);
      const trail = walk.run(true);
      if (trail) return trail;
      obstacles = walk.obstacles;
    } while (obstacles.size > 0);
    return undefined;
  }
}
