import { type PlayableBundle, positionOf, sceneAt } from "../../runtime/format/bundle.ts";
import type { Instruction } from "../../runtime/format/code.ts";
import { descriptionOf } from "../../runtime/format/opcodes.ts";
import { diagnose } from "../diagnostics/catalogue/index.ts";
import type { Diagnostic, Place } from "../diagnostics/diagnostic.ts";
import { reachableFrom } from "./successors.ts";

export function upgradeStarts({ scenes }: PlayableBundle): number[] {
  return scenes.filter(({ upgrade }) => upgrade).map(({ start }) => start);
}

/** Whether play would wait at it, or never come back from it. A menu of `@auto` choices does neither. */
function breaksOff(instruction: Instruction): boolean {
  if (instruction[0] === "menu") return instruction[1].some(({ text }) => text !== undefined);
  const { stops, stack } = descriptionOf(instruction);
  return stops || stack === "clear";
}

/** An `@upgrade` scene runs only while a save loads, and runs straight through. */
export function upgradeFaults(bundle: PlayableBundle): Diagnostic[] {
  const { code, scenes, story, files } = bundle;
  const placeOf = (address: number): Place => {
    const [file, line, column] = positionOf(bundle, address);
    return { file: files[file], line, column };
  };
  const faults = new Map<number, Diagnostic>();
  for (const start of upgradeStarts(bundle)) {
    const index = sceneAt(bundle, start);
    const { name } = scenes[index];
    const reached = reachableFrom(code, start);
    for (const [address, instruction] of code.entries()) {
      if (reached[address] && breaksOff(instruction))
        faults.set(address, diagnose("upgrade-stops", placeOf(address), name));
      else if (descriptionOf(instruction).enters?.(instruction) === index && sceneAt(bundle, address) !== index)
        faults.set(address, diagnose("upgrade-entered", placeOf(address), name));
    }
    if (index === story.start) faults.set(start, diagnose("upgrade-entered", placeOf(start), name));
  }
  return [...faults.values()];
}
