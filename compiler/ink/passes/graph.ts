import { addTo } from "../../groups.ts";
import type { Place, Scene, Step, StepOf } from "../model.ts";
import type { Program } from "../program.ts";
import { branchesOf } from "../walk.ts";

/** Every step that can be reached from `from`. `next` gives the steps to go on to. */
export function search(from: Step[], next: (step: Step) => Step[]): Set<Step> {
  const seen = new Set(from);
  for (const step of seen) for (const following of next(step)) seen.add(following);
  return seen;
}

/** How play can move between the steps as they stand. A pass that changes them makes a new one. */
export class Graph {
  readonly start: Step;
  readonly steps: Step[] = [];
  private readonly labels = new Map<Place, Step>();
  private readonly links = new Map<Step, { scene: Scene; after: Step[]; inner: Step[] }>();
  private readonly frames = new Map<Place, Set<Step>>();
  private previous?: Map<Step, Step[]>;
  private callers?: Map<Step, Step[]>;

  constructor({ scenes }: Program) {
    this.start = scenes[0].steps[0];
    for (const scene of scenes) this.link(scene.steps, [], scene);
  }

  sceneOf(step: Step): Scene {
    return this.links.get(step)?.scene as Scene;
  }

  /** The step that follows this one and all that is nested in it, if there is one. */
  after(step: Step): Step[] {
    return this.links.get(step)?.after ?? [];
  }

  labelOf(place: Place): Step[] {
    const label = this.labels.get(place);
    return label ? [label] : [];
  }

  /** Where play goes next, passing over a call. */
  readonly next = (step: Step): Step[] => {
    if (step.kind === "goto") return this.labelOf(step.place);
    if (["return", "end", "done", "stuck"].includes(step.kind)) return [];
    const inner = this.links.get(step)?.inner ?? [];
    if (step.kind === "menu" || step.kind === "sequence") return inner;
    if (step.kind !== "if") return this.after(step);
    return step.branches.every(({ condition }) => condition) ? [...inner, ...this.after(step)] : inner;
  };

  readonly before = (step: Step): Step[] => {
    this.previous ??= invert(this.steps, this.next);
    return this.previous.get(step) ?? [];
  };

  /** All that can run after a call to this place and before it returns, leaving out the insides of further calls. */
  frameOf(place: Place): Set<Step> {
    const frame = this.frames.get(place) ?? search(this.labelOf(place), this.next);
    this.frames.set(place, frame);
    return frame;
  }

  returnsOf(place: Place): StepOf<"return">[] {
    return [...this.frameOf(place)].filter((step) => step.kind === "return");
  }

  /** The calls that a `return` can go back to. */
  callersOf(step: Step): Step[] {
    const returns = new Map<Place, Step[]>();
    this.callers ??= invert(this.steps, (call) => {
      if (call.kind !== "call") return [];
      if (!returns.has(call.place)) returns.set(call.place, this.returnsOf(call.place));
      return returns.get(call.place) ?? [];
    });
    return this.callers.get(step) ?? [];
  }

  /** All that can run during a call to this place. */
  during(place: Place): Set<Step> {
    return search(this.labelOf(place), (step) =>
      step.kind === "call" ? [...this.labelOf(step.place), ...this.next(step)] : this.next(step),
    );
  }

  private link(steps: Step[], last: Step[], scene: Scene): Step[] {
    for (const [index, step] of steps.entries()) {
      const after = index + 1 < steps.length ? [steps[index + 1]] : last;
      this.steps.push(step);
      if (step.kind === "label") this.labels.set(step.place, step);
      const inner = branchesOf(step).flatMap((branch) => this.link(branch.steps, after, scene));
      this.links.set(step, { scene, after, inner });
    }
    return steps.length > 0 ? [steps[0]] : last;
  }
}

function invert(steps: Step[], targetsOf: (step: Step) => Step[]): Map<Step, Step[]> {
  const sources = new Map<Step, Step[]>();
  for (const step of steps) {
    for (const target of targetsOf(step)) addTo(sources, target, step);
  }
  return sources;
}
