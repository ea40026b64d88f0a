import { type PlayableBundle, plainText } from "../../runtime/format/bundle.ts";
import type { Expression, InstructionOf } from "../../runtime/format/code.ts";
import type { Machine } from "../../runtime/vm/machine.ts";
import { operationsIn, slotsIn } from "../graph/expressions.ts";
import { readsOf } from "./reads.ts";

function answersFor(bundle: PlayableBundle, slot: number): string[] {
  const holders = new Set([slot]);
  const holds = (expression: Expression): boolean => slotsIn(bundle, [expression]).some((read) => holders.has(read));
  for (let known = 0; known < holders.size; ) {
    known = holders.size;
    for (const [op, copy, value] of bundle.code) {
      if (op === "set" && bundle.slots[copy].type === "text" && holds(value)) holders.add(copy);
    }
  }
  const answers = new Set<string>();
  const everything = bundle.code.flatMap((instruction) => readsOf(bundle, instruction));
  for (const node of operationsIn(bundle, everything)) {
    if ((node[0] !== "==" && node[0] !== "!=") || !holds(node)) continue;
    for (const part of operationsIn(bundle, [node])) if (part[0] === "text") answers.add(plainText(bundle, part[1]));
  }
  let other = "anything else";
  while (answers.has(other)) other += "!";
  // What is typed gets trimmed, so a constant with a space at its end can never be matched.
  return [...answers, other].filter((answer) => answer === answer.trim());
}

function slotAskedFor({ bundle, address }: Machine): number {
  return (bundle.code[address] as InstructionOf<"input">)[1];
}

/** What is worth typing at the waiting `@input`: each text that the story tests it for, and one that it does not. */
export function answerBook(bundle: PlayableBundle): (machine: Machine) => string[] {
  const known: string[][] = [];
  return (machine) => {
    const slot = slotAskedFor(machine);
    known[slot] ??= answersFor(bundle, slot);
    return known[slot];
  };
}

export function typeAnswer(machine: Machine, answer: string): void {
  machine.store(slotAskedFor(machine), answer);
  machine.address++;
}
