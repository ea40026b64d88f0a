import { Escapes } from "./escapes.ts";
import { decideByListing } from "./explicit/decide.ts";
import { LoopQuestions } from "./loop-questions.ts";
import type { Model } from "./model.ts";
import { Exploration } from "./play/exploration.ts";
import { Playouts } from "./play/playouts.ts";
import { Runner } from "./play/runner.ts";
import { sweep } from "./play/sweep.ts";
import { WitnessFinder } from "./play/witness-finder.ts";
import { Pursuits } from "./pursuits.ts";
import type { CheckContext, Questions } from "./query.ts";
import { isCostly } from "./regression.ts";
import { shorten } from "./shorten.ts";
import { Slices } from "./slices.ts";
import type { Script } from "./subject.ts";
import { windowOf } from "./symbolic/cells.ts";
import type { Space } from "./symbolic/space.ts";
import { Verdicts } from "./verdicts.ts";
import { WholeSearch } from "./whole-search.ts";

/** Turns layers off or on, so that tests can hold each of the others against the oracle. */
export interface Layers {
  play?: boolean;
  explore?: boolean;
  regress?: boolean;
  turns?: boolean;
  escapes?: boolean;
  slices?: boolean;
  whole?: boolean;
  /** On, the states are listed before anything else is tried. */
  list?: boolean;
  /** Off, even a small range starts out in a few coarse cells. */
  fineCells?: boolean;
}

const FIRST_STEPS = 400_000;
const STEP_GROWTH = 2;
/** Enough for a hub with a door that is always open. A harder loop waits until the whole search has had a turn. */
const PLAIN_ESCAPE_STEPS = 5000;
/** For real play, once nothing more can be proved. */
const LAST_STEPS = 3_000_000;
const LAST_STEPS_AN_EDGE = 5000;
const FEW_NUMBERS = 2;
const FLAGS_HEAD_START = 10;
const LISTING_STEPS = 12_000_000;
/** A run of this many jumps is quicker to play out than to follow in sets. */
const LONG_RUN = 2000;
const FIRST_DETAIL = 32;
const DETAIL_GROWTH = 8;
const DETAIL_LIMIT = 16_384;
/** A table of sets is shared by small searches until it has this many nodes. */
const SHARED_NODES = 500_000;

/** Runs the layers, cheapest first, for as long as any question is open. */
export class Prover implements CheckContext {
  readonly verdicts: Verdicts;
  readonly finder: WitnessFinder;
  readonly loops: LoopQuestions;
  readonly runner: Runner;
  private readonly whole = new WholeSearch(this);
  private readonly pursuits = new Pursuits(this);
  private readonly escapes = new Escapes(this);
  private readonly exploration: Exploration;
  private readonly playouts: Playouts;
  private readonly slices = new Slices(this);
  private detail: number;
  private space?: Space;
  private isEnough?: () => boolean;
  private hasListed = false;
  /** Plain play was not enough, and no search of the whole story has finished. */
  private isLarge = false;

  constructor(
    readonly model: Model,
    private readonly layers: Layers = {},
    private readonly scripts: Iterable<Script> = [],
  ) {
    this.verdicts = new Verdicts(model);
    this.finder = new WitnessFinder(model, this.verdicts);
    this.loops = new LoopQuestions(model, this.verdicts, this.finder);
    this.playouts = new Playouts(model, this.verdicts);
    this.runner = new Runner(model, this.verdicts);
    this.exploration = new Exploration(this.runner);
    this.detail = layers.fineCells === false ? 2 : FIRST_DETAIL;
  }

  /** The variables whose wide ranges made the latest search of the whole story inexact. */
  get tooWide(): number[] {
    return this.whole.tooWide;
  }

  /** With `isEnough`, it stops once that holds, whatever is still open. */
  decide(isEnough?: () => boolean): void {
    this.isEnough = isEnough;
    const { budget, flow } = this.model;
    const size = flow.edges.length;
    if (this.layers.list) this.list();
    budget.doing = "Playing the story";
    if (this.layers.play !== false) budget.attempt(20 * size + 20_000, () => sweep(this.model, this.verdicts));
    this.play(30 * size + 20_000, 2 * size);
    if (this.open()?.nodes.length) this.isLarge = this.exploration.play(this.scripts);
    if (this.loops.hasUnattended && this.model.seen.some(Boolean)) this.runLongLoops();
    this.escape(PLAIN_ESCAPE_STEPS, false);
    for (let [steps, round] = [FIRST_STEPS, 0]; this.open() && !budget.isOver; round++) {
      const outcome = this.searchWhole(steps * this.forwardShare(round));
      if (round === 1) this.listIfPromising();
      const canSharpen = outcome === "finished" && this.sharpen();
      this.play(steps >> 3, steps >> 5);
      this.explore(steps);
      if (canSharpen) continue;
      if (outcome === "finished") break;
      const hasMore = [
        this.regress(steps),
        this.ration(round > 0 ? steps : steps >> 2),
        this.escape(steps, true),
        this.searchSlices(this.loops.open.length > 0 && round < 1 ? steps : steps >> (round < 3 ? 2 : 3)),
      ];
      if (outcome === "too large" && !hasMore.includes(true)) break;
      steps = Math.min(steps * STEP_GROWTH, 2 ** 30);
    }
    this.explore(Math.min(LAST_STEPS, LAST_STEPS_AN_EDGE * size));
  }

  /** Makes the ways to endings, faults and levels as short as it can. */
  shorten(): void {
    shorten(this, this.isLarge);
  }

  /** Sets of states suit flags, however many. Where numbers are many, they seldom do later what they have not done soon. */
  private forwardShare(round: number): number {
    const { uses, ranges } = this.model;
    const windows = uses.map((use, variable) => windowOf(use, ranges.overall[variable], ranges.overall));
    if (windows.filter(({ low, high }) => high - low > 1).length <= FEW_NUMBERS)
      return round === 0 ? FLAGS_HEAD_START : 1;
    return round === 0 || this.open()?.nodes.length === 0 ? 1 : 1 / (round < 3 ? 4 : 8);
  }

  private searchWhole(steps: number): ReturnType<WholeSearch["run"]> {
    const open = this.open();
    if (!open || this.layers.whole === false) return "too large";
    const outcome = this.whole.run(open, steps, this.detail < DETAIL_LIMIT);
    this.isLarge = outcome !== "finished";
    return outcome;
  }

  private explore(steps: number): void {
    const goals = this.open()?.nodes ?? [];
    if (this.layers.explore === false || goals.length === 0) return;
    this.model.budget.doing = "Looking for rare states";
    // Climbing suits a guard on a stat, and novelty one on flags.
    const reads = goals.flatMap((node) => this.model.flow.entering(node)).flatMap(({ guard }) => guard.reads);
    const climbing = reads.some((variable) => isCostly(this.model, variable)) ? 0.9 : 0.1;
    this.model.budget.attempt(steps * (1 - climbing), () => this.exploration.run(goals));
    this.pursuits.run("climb", steps * climbing, () => this.open()?.nodes ?? []);
  }

  /** Says whether there is more to try. */
  private regress(steps: number): boolean {
    if (this.layers.regress === false) return false;
    this.model.budget.doing = "Working back from each open question";
    return !this.pursuits.run("regress", steps, () => this.open()?.nodes ?? []);
  }

  private ration(steps: number): boolean {
    if (this.layers.turns === false || !this.model.flow.loops.length) return false;
    this.model.budget.doing = "Counting the turns that each open question needs";
    return !this.pursuits.run("ration", steps, () => this.open()?.nodes ?? []);
  }

  private escape(steps: number, mayHunt: boolean): boolean {
    if (this.layers.escapes === false || !this.open()) return false;
    this.model.budget.doing = "Looking for a way out of each loop";
    return this.escapes.run(steps, mayHunt);
  }

  private listIfPromising(): void {
    if (this.tooWide.length > 0) this.list();
    if (this.loops.open.some(({ mayLivelock }) => mayLivelock)) this.runLongLoops();
  }

  private open(): Questions | undefined {
    if (this.isEnough?.()) return undefined;
    const questions = { nodes: this.verdicts.openNodes(), loops: this.loops.open };
    return questions.nodes.length + questions.loops.length > 0 ? questions : undefined;
  }

  private play(steps: number, patience: number): void {
    if (this.layers.play === false || !this.open()) return;
    this.model.budget.doing = "Playing the story at random";
    this.model.budget.attempt(steps, () => this.playouts.run(patience));
    if (this.open()) this.model.budget.attempt(steps, () => this.playouts.sweeps());
  }

  /** Once is enough: it has a cap of its own, for the sake of memory. */
  private list(): void {
    if (this.hasListed || this.layers.list === false || !this.open()) return;
    this.hasListed = true;
    decideByListing(this, LISTING_STEPS);
  }

  /** A loop with no stop may count a long way before it ends, even past the VM's limit. Real play shows which. */
  private runLongLoops(): void {
    const { playouts } = this;
    if (this.layers.play === false || !this.open()) return;
    const { budget, flow, hasAssumptions } = this.model;
    // A finding that assumes nothing is the stronger one, so it is looked for first.
    for (const assumesNothing of hasAssumptions ? [true, false] : [false]) {
      budget.attempt(LISTING_STEPS, () => playouts.run(flow.edges.length, true, assumesNothing));
    }
    if (playouts.longestRun > LONG_RUN) this.list();
  }

  newSpace(asked?: readonly number[]): Space {
    return this.model.newSpace(this.detail, this.layers.fineCells === false, asked);
  }

  sharedSpace(): Space {
    if (!this.space || this.space.bdd.size > SHARED_NODES) this.space = this.newSpace();
    return this.space;
  }

  private get canSharpen(): boolean {
    return this.detail < DETAIL_LIMIT && this.tooWide.length > 0;
  }

  private sharpen(): boolean {
    if (!this.canSharpen) return false;
    if (this.open()) {
      this.detail *= DETAIL_GROWTH;
      this.space = undefined;
    }
    return true;
  }

  /** Says whether there is more to try. */
  private searchSlices(steps: number): boolean {
    const { verdicts } = this;
    const { budget } = this.model;
    let hasMore = this.layers.slices !== false;
    budget.doing = "Searching a few variables at a time";
    budget.attempt(steps, () => {
      for (let idle = 0, open = this.open(); open && hasMore && idle < 2; open = this.open()) {
        const before = verdicts.progress;
        hasMore = this.slices.pass(open, steps);
        idle = verdicts.progress === before ? idle + 1 : 0;
      }
    });
    return hasMore;
  }
}
