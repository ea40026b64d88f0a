import type { InkObject } from "inkjs/engine/Object";
import { ListValue } from "inkjs/engine/Value";
import type { Budget } from "../../check/budget.ts";
import { NoveltySearch, type Simulator } from "../../check/play/novelty.ts";
import type { Rng } from "../../check/play/rng.ts";
import { globalsOf, visitsOf } from "../engine/moments.ts";
import type { Question } from "../engine/questions.ts";
import type { RunnerMoment } from "../engine/runner.ts";
import type { Evidence } from "./evidence.ts";
import { guessesFor } from "./guesses.ts";
import { legsOf, type Route, type Router } from "./routes.ts";

/** Counts above this are alike to the search. */
const MOST_COUNTED = 3;
/** A walk gives up on a playthrough after this many moves, or once it has stored so long a text. */
const LONGEST_ROUTE = 2000;
const LONGEST_TEXT = 20_000;

/** Where play stopped, what is on offer, and how many tunnels it is in. */
const PLACE_FEATURES = 3;

interface Saved {
  moment: RunnerMoment;
  route?: Route;
}

function hashOf(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash, 31) + text.charCodeAt(index);
  return hash | 0;
}

/** Searches by playing on inkjs. It proves nothing impossible, but it works on every story. */
export class Explorer implements Simulator<Saved> {
  private route?: Route;
  private search: NoveltySearch<Saved>;
  private readonly guesses = new Map<number, string[]>();
  private readonly hashes = new WeakMap<InkObject, number>();
  /** The place of each read count among the features. The count of a sequence that only shows text has none. */
  private readonly counts = new Map<string, number>();
  private readonly picks = new Set<number>();

  constructor(
    private readonly router: Router,
    private readonly evidence: Evidence,
    private readonly budget: Budget,
  ) {
    const { program, runner } = router;
    for (const [address, container] of program.countedContainers())
      if (!program.sequences.get(address)?.isPlain) this.counts.set(`${container.path}`, this.counts.size);
    this.search = new NoveltySearch(this, [{ moment: runner.start }], budget);
  }

  /** Begins again, from the start and from every stop on some routes. */
  seed(routes: readonly Route[]): void {
    const seeds: Saved[] = [{ moment: this.router.runner.start }];
    const keep = (route: Route): boolean => {
      if (route.turn.end === "menu") seeds.push({ moment: this.router.runner.save(), route });
      return false;
    };
    for (const route of routes) this.router.follow(legsOf(route), { isThere: keep });
    this.search = new NoveltySearch(this, seeds, this.budget);
  }

  /** Plays for at most this many steps, or until `isDone`. A later call goes on from there. */
  run(steps: number, isDone: () => boolean): void {
    this.budget.doing = "Playing the story on inkjs";
    this.budget.attempt(steps, () => this.search.run(isDone));
  }

  save(): Saved {
    return { moment: this.router.runner.save(), route: this.route };
  }

  restore({ moment, route }: Saved): void {
    this.router.runner.restore(moment);
    this.route = route;
  }

  move(rng: Rng): boolean {
    const { router } = this;
    const starts = router.startsAfter(this.route);
    const opening = starts.length > 0 ? starts[rng.below(starts.length)] : this.pick(rng);
    const route = router.extend(this.route, opening, (question) => this.answer(question, rng));
    this.route = route;
    this.evidence.record({ route });
    if (route.length >= LONGEST_ROUTE || route.turn.longestText > LONGEST_TEXT) return false;
    return route.turn.end === "menu" || router.startsAfter(route).length > 0;
  }

  features(): Int32Array {
    const { runner } = this.router;
    const globals = globalsOf(runner);
    const features = new Int32Array(PLACE_FEATURES + this.counts.size + globals.size);
    for (const [path, count] of visitsOf(runner)) {
      const index = this.counts.get(path);
      if (index !== undefined) features[PLACE_FEATURES + index] = Math.min(count, MOST_COUNTED);
    }
    let index = PLACE_FEATURES + this.counts.size;
    for (const value of globals.values()) features[index++] = this.hash(value);
    features[0] = this.route?.turn.address ?? -1;
    for (const choice of runner.currentChoices) features[1] = Math.imul(features[1], 31) + runner.pointOf(choice);
    features[2] = Math.min(runner.currentChoices[0]?.threadAtGeneration?.callstack.length ?? 0, MOST_COUNTED);
    this.budget.spend(features.length >> 2);
    return features;
  }

  /** A choice that has never been picked, if there is one. */
  private pick(rng: Rng): number {
    const { runner } = this.router;
    const points = runner.currentChoices.map((choice) => runner.pointOf(choice));
    const fresh = [...points.keys()].filter((index) => !this.picks.has(points[index]));
    const index = fresh.length > 0 ? fresh[rng.below(fresh.length)] : rng.below(points.length);
    this.picks.add(points[index]);
    return index;
  }

  private answer({ address, throw: pending }: Question, rng: Rng): string {
    if (pending?.kind === "die") {
      const lean = rng.below(6);
      return `${lean === 0 ? pending.low : lean === 1 ? pending.high : pending.low + rng.below(pending.high - pending.low + 1)}`;
    }
    if (!pending && !this.guesses.has(address)) this.guesses.set(address, guessesFor(this.router.program, address));
    const faces = pending
      ? pending.options.flatMap(({ value, weight }) => (weight ? value : []))
      : (this.guesses.get(address) as string[]);
    return faces[rng.below(faces.length)];
  }

  private hash(value: InkObject): number {
    let hash = this.hashes.get(value);
    if (hash === undefined) {
      const keys = value instanceof ListValue ? [...(value.value?.keys() ?? [])] : [`${value}`];
      hash = keys.reduce((sum, key) => (sum + Math.imul(hashOf(key), hashOf(key) | 1)) | 0, 0);
      this.hashes.set(value, hash);
    }
    return hash;
  }
}
