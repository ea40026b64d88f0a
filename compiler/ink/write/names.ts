import { fold } from "../../../runtime/format/names.ts";
import type { Place, Scene, Variable } from "../model.ts";
import type { Program } from "../program.ts";

const RESERVED = ["and", "or", "not", "true", "false", "it", "where"];

/** A name as `.adv` source can hold it. ink's may start with a digit, and may hold a few signs. */
function spelt(name: string): string {
  if (RESERVED.includes(fold(name))) return `${name}_`;
  return name.replace(/\P{ID_Continue}/gu, "_").replace(/^[^\p{ID_Start}_]/u, "_$&");
}

/** Keeps ink's names wherever they are free, giving the author's own the first pick. */
export class Names {
  /** Those that have been asked for, which are the ones to declare. */
  readonly variables = new Map<Variable, string>();
  private readonly scenes = new Map<Scene, string>();
  private readonly labels = new Map<Place, string>();
  private readonly sceneNames = new Set<string>();
  private readonly valueNames = new Set<string>();
  private readonly labelNames = new Map<Scene, Set<string>>();
  private readonly targets = new Map<Place, string>();
  private readonly targetNames = new Set<string>();

  /** Only a story that is to be printed needs names that we could parse. Any other keeps ink's, as in `knot.stitch`. */
  constructor(
    program: Program,
    private readonly isForPrinting: boolean,
  ) {
    const rank = (scene: Scene): number => (scene.start.name === undefined ? 2 : scene.knot ? 1 : 0);
    const uses = new Map<string, number>();
    for (const { name } of program.scenes) uses.set(fold(name), (uses.get(fold(name)) ?? 0) + 1);
    for (const scene of program.scenes.toSorted((a, b) => rank(a) - rank(b))) {
      const hasPath = scene.knot && (!isForPrinting || (uses.get(fold(scene.name)) as number) > 1);
      this.scenes.set(scene, this.claim(this.sceneNames, [hasPath ? `${scene.knot?.name}.${scene.name}` : scene.name]));
    }
    for (const variable of program.globals) this.ofVariable(variable);
    for (const step of program.steps) {
      if (step.kind === "set" && step.variable.role === "local") this.ofVariable(step.variable);
      if (step.kind === "label" && !step.isMade && step.place !== step.place.scene.start) this.ofLabel(step.place);
    }
  }

  ofScene(scene: Scene): string {
    return this.scenes.get(scene) ?? scene.name;
  }

  ofLabel(place: Place): string {
    const { scene, name = "gather" } = place;
    const taken = this.labelNames.get(scene) ?? new Set();
    this.labelNames.set(scene, taken);
    // A label would hide a scene of the same name, or share its path with a stitch.
    const isScene = (wish: string): boolean =>
      [wish, `${this.ofScene(scene)}.${wish}`].some((path) => this.sceneNames.has(fold(path)));
    const label = this.labels.get(place) ?? this.claim(taken, [name], isScene);
    this.labels.set(place, label);
    return label;
  }

  ofVariable(variable: Variable): string {
    const { name, scene } = variable;
    const wishes = scene ? [name, `${scene.name}_${name}`] : [name];
    const claimed = this.variables.get(variable) ?? this.claim(this.valueNames, wishes);
    this.variables.set(variable, claimed);
    return claimed;
  }

  /** The text that stands for a divert target in a variable. */
  ofTarget(place: Place): string {
    const { scene, name = "" } = place;
    const wishes = place === scene.start ? [this.ofScene(scene)] : [name, `${scene.name}_${name}`];
    const target = this.targets.get(place) ?? this.claim(this.targetNames, wishes);
    this.targets.set(place, target);
    return target;
  }

  /** Takes the first of `wishes` that is free, or else numbers the last. Our names ignore case. */
  private claim(taken: Set<string>, wishes: string[], isBarred?: (name: string) => boolean): string {
    const isFree = (name: string): boolean => !taken.has(fold(name)) && !isBarred?.(name);
    const names = this.isForPrinting ? wishes.map(spelt) : wishes;
    let name = names.find(isFree);
    for (let number = 2; !name || !isFree(name); number++) name = `${names.at(-1)}_${number}`;
    taken.add(fold(name));
    return name;
  }
}
