import type { PlayableBundle } from "../../runtime/format/bundle.ts";
import type { Expression, Instruction, Option } from "../../runtime/format/code.ts";
import { expressionsOf, expressionsOfText } from "../graph/expressions.ts";

function onceTests(options: Option[]): Expression[] {
  return options.flatMap(({ once }): Expression[] => (once === undefined ? [] : [[">", ["get", once], 0]]));
}

/** What an instruction evaluates besides the expressions that it holds. */
function indirectReads(bundle: PlayableBundle, instruction: Instruction): Expression[] {
  const text = (index?: number): Expression[] => (index === undefined ? [] : expressionsOfText(bundle.texts[index]));
  const status = (): Expression[] => bundle.status.flatMap((row) => [row.if ?? 1, row.value, row.max ?? 1]);
  switch (instruction[0]) {
    case "say":
      return text(instruction[1]);
    case "give": {
      const { slot, gained, lost } = bundle.items[instruction[1]];
      return [["get", slot], ...text(gained), ...text(lost)];
    }
    case "random":
      return onceTests(instruction[1]);
    case "menu":
      return [...onceTests(instruction[1]), ...instruction[1].flatMap((choice) => text(choice.text)), ...status()];
    case "play":
      return [...bundle.levels[instruction[1]].parameters, ...status()];
    case "input":
    case "pause":
    case "end":
      return status();
    default:
      return [];
  }
}

/** All that running an instruction may evaluate. A `@once` counts as a test of its slot. */
export function readsOf(bundle: PlayableBundle, instruction: Instruction): Expression[] {
  return [...expressionsOf(instruction), ...indirectReads(bundle, instruction)];
}
