import type { Instruction } from "../../runtime/format/code.ts";
import { descriptionOf } from "../../runtime/format/opcodes.ts";

/** Where play may go from an instruction, whatever the state. A call leads both to its target and on past itself. */
export function successorsOf(code: readonly Instruction[], address: number): number[] {
  const { fallsThrough, targets } = descriptionOf(code[address]);
  if (!targets) return fallsThrough ? [address + 1] : [];
  return fallsThrough ? [address + 1, ...targets(code[address])] : targets(code[address]);
}

/** 1 at each address that some chain of jumps leads to from any of `starts`. */
export function reachableFrom(code: readonly Instruction[], ...starts: number[]): Uint8Array {
  const reached = new Uint8Array(code.length);
  const pending = [...starts];
  const plan = (target: number): void => {
    if (reached[target] === 0) pending.push(target);
  };
  for (let address = pending.pop(); address !== undefined; address = pending.pop()) {
    for (; reached[address] === 0; address++) {
      reached[address] = 1;
      const { fallsThrough, targets } = descriptionOf(code[address]);
      targets?.(code[address]).forEach(plan);
      if (!fallsThrough) break;
    }
  }
  return reached;
}
