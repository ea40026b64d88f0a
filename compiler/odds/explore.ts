import type { PlayableBundle } from "../../runtime/format/bundle.ts";
import type { InstructionOf } from "../../runtime/format/code.ts";
import { Machine } from "../../runtime/vm/machine.ts";
import type { Page } from "../../runtime/vm/page.ts";
import { answerBook } from "./answers.ts";
import { IntList } from "./int-list.ts";
import { type Tick, TOO_MANY_STATES, Unsolvable } from "./limits.ts";
import { Points } from "./points.ts";
import { expressionsOf, slotsIn } from "./reads.ts";
import { StateTable } from "./state-table.ts";

/**
 * Every state at which a player or the dice decide, and the moves between them. Nodes below `outcomes` are where play
 * stops: one for each ending, then one for all faults.
 */
export interface StateGraph {
  outcomes: number;
  start: number;
  /** A node's moves run from `firstMove[node]` up to `firstMove[node + 1]`. */
  firstMove: Int32Array;
  targets: Int32Array;
  /** A move's share of its node's total is its chance, in random play. */
  weights: Int32Array;
  /** 1 where the player decides, 0 where the dice do. */
  isChoice: Int32Array;
}

const MOST_MOVES = 2 ** 24;

/** The node or the tally of a page that ends play. */
export function outcomeOf({ bundle, address }: Machine, page: Page): number {
  return page.fault ? bundle.endings.length : (bundle.code[address] as InstructionOf<"end">)[1];
}

function refuseFaultsInSequences(bundle: PlayableBundle): void {
  const expressions = bundle.code.flatMap((instruction) => expressionsOf(bundle, instruction));
  if (slotsIn(bundle, expressions).some((slot) => bundle.slots[slot].kind === "sequence")) {
    throw new Unsolvable("a text sequence decides whether the story divides by zero");
  }
}

/** Runs every move from every state on the VM. Takes a silenced bundle with no levels. */
export function explore(bundle: PlayableBundle, tick: Tick): StateGraph {
  refuseFaultsInSequences(bundle);
  const points = new Points(bundle, tick);
  const table = new StateTable(bundle, points);
  const answersFor = answerBook(bundle);
  const machine = new Machine(bundle, 1, { manualDice: true });
  const { values } = machine.state;
  const outcomes = bundle.endings.length + 1;
  const [firstMove, targets, weights, isChoice] = [new IntList(), new IntList(), new IntList(), new IntList()];

  const arrive = (): number => {
    let page = machine.run();
    while (page.waiting === "pause") {
      machine.address++;
      page = machine.run();
    }
    tick(1 + machine.jumps);
    if (!page.waiting) return outcomeOf(machine, page);
    return outcomes + table.intern(points.at(machine.address, machine.callers), values);
  };
  const enter = (state: number): void => {
    const { address, frame } = table.restore(state, values);
    machine.address = address;
    machine.callers = frame.callers;
    machine.jumps = 0;
  };
  const addMove = (weight: number): void => {
    const target = arrive();
    const last = targets.length - 1;
    // Neighbouring faces of a die mostly lead to the same state.
    const isRepeat = last >= firstMove.items[firstMove.length - 1] && targets.items[last] === target;
    if (isRepeat && weights.items[last] + weight < 2 ** 31) weights.items[last] += weight;
    else {
      if (targets.length >= MOST_MOVES) throw new Unsolvable(TOO_MANY_STATES);
      targets.push(target);
      weights.push(weight);
    }
  };
  const expand = (state: number): void => {
    enter(state);
    const page = machine.run();
    const { listed } = machine;
    const pending = page.throw;
    const move = (weight: number, make: () => void): void => {
      if (weight <= 0) return;
      enter(state);
      make();
      addMove(weight);
    };
    firstMove.push(targets.length);
    isChoice.push(pending ? 0 : 1);
    if (pending?.kind === "die") {
      if (pending.high - pending.low >= MOST_MOVES) throw new Unsolvable(TOO_MANY_STATES);
      for (let face = pending.low; face <= pending.high; face++) move(1, () => machine.settleThrow(pending, face));
    } else if (pending) {
      for (const [face, { weight }] of pending.options.entries())
        move(weight, () => machine.settleThrow(pending, face));
    } else if (page.waiting === "input") {
      const [, slot] = bundle.code[machine.address] as InstructionOf<"input">;
      for (const answer of answersFor(slot)) move(1, () => typeAnswer(machine, answer));
    } else {
      for (const [index, { enabled }] of page.choices.entries()) move(+enabled, () => machine.take(listed[index]));
    }
  };

  for (let outcome = 0; outcome < outcomes; outcome++) {
    firstMove.push(0);
    isChoice.push(0);
  }
  machine.begin();
  const start = arrive();
  for (let state = 0; state < table.size; state++) expand(state);
  firstMove.push(targets.length);
  return {
    outcomes,
    start,
    firstMove: firstMove.toArray(),
    targets: targets.toArray(),
    weights: weights.toArray(),
    isChoice: isChoice.toArray(),
  };
}

export function typeAnswer(machine: Machine, answer: string): void {
  const [, slot] = machine.bundle.code[machine.address++] as InstructionOf<"input">;
  machine.store(slot, answer);
}
