import type { PlayableBundle } from "../../../runtime/format/bundle.ts";
import type { InstructionOf } from "../../../runtime/format/code.ts";
import { Machine } from "../../../runtime/vm/machine.ts";
import { formatLevelResult } from "../../../runtime/vm/moves.ts";
import type { Page } from "../../../runtime/vm/page.ts";
import { canFault, expressionsOfText } from "../../graph/expressions.ts";
import { type Budget, Exhausted } from "../budget.ts";
import type { Model } from "../model.ts";
import type { Step, Trail } from "./trail.ts";

const SEED = 1;
const INSTRUCTIONS_BETWEEN_CLOCKS = 4096;

/** What the VM made of a trail. */
export interface Replayed {
  witness: string[];
  steps: string[];
  /** Where play stands after the last move. */
  page: Page;
  address: number;
}

/** Plays a trail on the VM. Gives nothing if the VM refuses a move, or is not where the trail is. */
export function replay(model: Model, trail: Trail, isEndless = false): Replayed | undefined {
  const player = new Player(isEndless ? withoutProse(model) : model.bundle, model.translator.texts, model.budget);
  for (const step of trail.steps) if (!player.make(step)) return undefined;
  return player.finish();
}

/** A million laps of prose would take minutes, and prose that cannot fault changes nothing. */
function withoutProse({ bundle, survey }: Model): PlayableBundle {
  const texts = [...bundle.texts];
  for (const [op, text] of bundle.code) {
    if (op !== "say") continue;
    const mayFault = survey.mayDivideByZero && canFault(bundle, expressionsOfText(texts[text]));
    if (!mayFault) texts[text] = "";
  }
  return { ...bundle, texts };
}

class Player {
  private readonly machine: Machine;
  private readonly witness: string[] = [];
  private readonly steps: string[] = [];
  private counters = new Map<number, number>();
  private page: Page;

  constructor(
    private readonly bundle: PlayableBundle,
    private readonly texts: readonly string[],
    budget: Budget,
  ) {
    let count = 0;
    const instruction = (): void => {
      if (++count % INSTRUCTIONS_BETWEEN_CLOCKS !== 0) return;
      this.machine.prose.turnPage();
      this.machine.events = [];
      // The VM turns this into a fault of its own, which confirms nothing.
      if (budget.isOver) throw new Exhausted();
    };
    this.machine = new Machine(bundle, SEED, { manualDice: true, observer: { instruction } });
    this.machine.begin();
    this.page = this.run();
  }

  make({ edge, value }: Step): boolean {
    const { machine, page } = this;
    if (machine.address !== edge.address || page.waiting === null) return false;
    const instruction = this.bundle.code[edge.address];
    if (edge.move === "counter") {
      this.counters.set(edge.option, value);
      return true;
    }
    if (instruction[0] === "menu") {
      const index = machine.listed.indexOf(instruction[1][edge.option]);
      if (!page.choices[index]?.enabled) return false;
      this.note(`choose ${index + 1}`, page.choices[index].text);
      machine.take(machine.listed[index]);
    } else if (instruction[0] === "input") {
      this.note(`type ${this.texts[value]}`.trim());
      machine.store(instruction[1], this.texts[value]);
      machine.address++;
    } else if (instruction[0] === "play") this.finishLevel(instruction, edge.option);
    else if (!this.roll(edge.move === "die" ? value : edge.option)) return false;
    this.page = this.run();
    return true;
  }

  /** Throws are only left over in a loop with no stop. They cannot all be written down, so the dice decide them. */
  finish(): Replayed {
    const { machine } = this;
    while (this.page.throw) {
      machine.prose.turnPage();
      machine.settleThrow(this.page.throw);
      this.page = this.run();
    }
    return { witness: this.witness, steps: this.steps, page: this.page, address: machine.address };
  }

  private roll(result: number): boolean {
    const pending = this.page.throw;
    if (!pending) return false;
    if (pending.kind === "die" ? result < pending.low || result > pending.high : !pending.options[result].weight)
      return false;
    this.note(`roll ${pending.kind === "die" ? result : pending.options[result].value}`);
    this.machine.prose.turnPage();
    this.machine.settleThrow(pending, result);
    return true;
  }

  private finishLevel([, index, targets]: InstructionOf<"play">, outcome: number): void {
    const level = this.bundle.levels[index];
    const moved: [string, number][] = [];
    for (const slot of level.counters) {
      const { name, initial = 0 } = this.bundle.slots[slot];
      const value = this.counters.get(slot) ?? initial;
      if (value !== initial) moved.push([name.slice(level.id.length + 1), value]);
      this.machine.store(slot, value);
    }
    this.note(formatLevelResult({ outcome: level.outcomes[outcome], counters: Object.fromEntries(moved) }));
    this.counters = new Map();
    this.machine.address = targets[outcome];
  }

  private note(move: string, words = move): void {
    this.witness.push(move);
    this.steps.push(words);
  }

  private run(): Page {
    let page = this.machine.run();
    while (page.waiting === "pause") {
      this.machine.address++;
      page = this.machine.run();
    }
    return page;
  }
}
