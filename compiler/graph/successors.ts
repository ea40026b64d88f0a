import type { Instruction } from "../../runtime/format/code.ts";

/** Where play may go from an instruction, whatever the state. A call leads both to its target and on past itself. */
export function successorsOf(code: readonly Instruction[], address: number): number[] {
  const instruction = code[address];
  switch (instruction[0]) {
    case "jump":
    case "goto":
    case "leave":
      return [instruction[1]];
    case "call":
      return [instruction[1], address + 1];
    case "unless":
      return [address + 1, instruction[2]];
    case "menu":
    case "random":
      return instruction[1].map(({ target }) => target);
    case "play":
      return instruction[2];
    case "return":
    case "end":
      return [];
    default:
      return [address + 1];
  }
}

/** 1 at each address that some chain of jumps leads to from `start`. */
export function reachableFrom(code: readonly Instruction[], start: number): Uint8Array {
  const reached = new Uint8Array(code.length);
  const pending = [start];
  reached[start] = 1;
  for (let address = pending.pop(); address !== undefined; address = pending.pop()) {
    for (const next of successorsOf(code, address)) {
      if (reached[next] !== 0) continue;
      reached[next] = 1;
      pending.push(next);
    }
  }
  return reached;
}
