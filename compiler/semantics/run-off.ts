import type { Reporter } from "../diagnostics/reporter.ts";
import type { SceneNode } from "../syntax/tree.ts";
import type { Destination } from "./scope.ts";
import type { Step } from "./steps.ts";

/**
 * Where a path runs off the end of these steps: the offset of its last line, or undefined if none does. `from` is the
 * same for the path that comes in. Conditions are not weighed; that is the checker's work.
 */
function runsOffAt(
  steps: Step[],
  from: number | undefined,
  isEntered: (label: Destination) => boolean,
): number | undefined {
  let last = from;
  for (const step of steps) {
    const entry = last === undefined ? undefined : step.at;
    switch (step.kind) {
      case "label":
        last = isEntered(step.label) ? step.at : entry;
        break;
      case "do":
        last = step.instruction[0] === "end" || step.instruction[0] === "return" ? undefined : entry;
        break;
      case "copy":
        last = runsOffAt(step.steps, entry, isEntered);
        break;
      case "call":
        last = entry;
        break;
      case "if":
      case "menu":
      case "random":
      case "play": {
        const blocks = step.kind === "if" ? step.branches : step.kind === "play" ? step.blocks : step.options;
        const canSkip = step.kind === "if" && step.branches[step.branches.length - 1].condition !== undefined;
        last = undefined;
        for (const block of blocks)
          last ??= runsOffAt(block.steps, entry === undefined ? entry : (block.span?.at ?? entry), isEntered);
        if (canSkip) last ??= entry;
        break;
      }
      default:
        last = undefined;
    }
  }
  return last;
}

/** Finds the scenes that a path runs off. That rests on which labels are jumped to, which is known only at the end. */
export class RunOffs {
  private readonly suspects = new Map<SceneNode, Step[]>();

  constructor(private readonly reporter: Reporter) {}

  note(scene: SceneNode, steps: Step[]): void {
    if (runsOffAt(steps, scene.at, () => true) !== undefined) this.suspects.set(scene, steps);
  }

  report(): void {
    for (const [scene, steps] of this.suspects) {
      const at = runsOffAt(steps, scene.at, (label) => !!label.isJumpedTo);
      if (at !== undefined)
        this.reporter.report("runs-off-end", { at, end: Infinity }, scene.name.text, steps.length === 0);
    }
  }
}
