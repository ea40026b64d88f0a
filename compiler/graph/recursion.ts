import type { Instruction } from "../../runtime/format/code.ts";
import { descriptionOf } from "../../runtime/format/opcodes.ts";
import { componentsOf } from "./components.ts";
import { successorsOf } from "./successors.ts";

/** Where play may go while the present caller is still waiting. */
function withinCall(code: readonly Instruction[], address: number): number[] {
  if (descriptionOf(code[address]).stack === "clear") return [];
  return successorsOf(code, address).filter((next) => next < code.length);
}

/** Where a call leads. Any other instruction gives nothing. */
function calleesOf(instruction: Instruction): number[] {
  const { stack, targets } = descriptionOf(instruction);
  return (stack === "push" && targets?.(instruction)) || [];
}

function isCall(instruction: Instruction): boolean {
  return descriptionOf(instruction).stack === "push";
}

/** 1 at each address from which the present call may return. */
function mayReturn(code: readonly Instruction[]): Uint8Array {
  const returns = new Uint8Array(code.length);
  const predecessors: number[][] = code.map(() => []);
  const pending: number[] = [];
  for (const [address, instruction] of code.entries()) {
    for (const next of withinCall(code, address)) predecessors[next].push(address);
    if (descriptionOf(instruction).stack === "pop") pending.push(address);
  }
  for (let address = pending.pop(); address !== undefined; address = pending.pop()) {
    const isBlocked = isCall(code[address]) && !withinCall(code, address).every((next) => returns[next]);
    if (returns[address] || isBlocked) continue;
    returns[address] = 1;
    for (const previous of predecessors[address]) pending.push(previous);
  }
  return returns;
}

/** The addresses of the calls that can be reached again before they have returned. */
export function recursiveCalls(code: readonly Instruction[]): number[] {
  const returns = mayReturn(code);
  const component = componentsOf(code.length, (address) => {
    const callees = calleesOf(code[address]);
    return callees.some((callee) => !returns[callee]) ? callees : withinCall(code, address);
  });
  return code.flatMap((instruction, address) =>
    calleesOf(instruction).some((callee) => component[callee] === component[address]) ? address : [],
  );
}
