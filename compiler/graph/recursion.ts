import type { Instruction } from "../../runtime/format/code.ts";
import { componentsOf } from "./components.ts";
import { successorsOf } from "./successors.ts";

/** Where play may go while the present caller is still waiting. */
function withinCall(code: readonly Instruction[], address: number): number[] {
  return code[address][0] === "leave" ? [] : successorsOf(code, address).filter((next) => next < code.length);
}

/** 1 at each address from which the present call may return. */
function mayReturn(code: readonly Instruction[]): Uint8Array {
  const returns = new Uint8Array(code.length);
  const predecessors: number[][] = code.map(() => []);
  const pending: number[] = [];
  for (const [address, [op]] of code.entries()) {
    for (const next of withinCall(code, address)) predecessors[next].push(address);
    if (op === "return") pending.push(address);
  }
  for (let address = pending.pop(); address !== undefined; address = pending.pop()) {
    const isBlocked = code[address][0] === "call" && !withinCall(code, address).every((next) => returns[next]);
    if (returns[address] || isBlocked) continue;
    returns[address] = 1;
    for (const previous of predecessors[address]) pending.push(previous);
  }
  return returns;
}

/** The addresses of the calls that can be reached again before they have returned. */
export function recursiveCalls(code: readonly Instruction[]): number[] {
  if (!code.some(([op]) => op === "call")) return [];
  const returns = mayReturn(code);
  const component = componentsOf(code.length, (address) => {
    const instruction = code[address];
    return instruction[0] === "call" && !returns[instruction[1]] ? [instruction[1]] : withinCall(code, address);
  });
  return code.flatMap((instruction, address) =>
    instruction[0] === "call" && component[instruction[1]] === component[address] ? address : [],
  );
}
