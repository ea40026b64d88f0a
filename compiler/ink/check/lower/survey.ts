import { ChoicePoint } from "inkjs/engine/ChoicePoint";
import { Container } from "inkjs/engine/Container";
import { Divert } from "inkjs/engine/Divert";
import type { InkObject } from "inkjs/engine/Object";
import { PushPopType } from "inkjs/engine/PushPop";
import { DivertTargetValue, VariablePointerValue } from "inkjs/engine/Value";
import { VariableAssignment } from "inkjs/engine/VariableAssignment";
import { VariableReference } from "inkjs/engine/VariableReference";
import { addTo } from "../../../groups.ts";
import { Command, type InkProgram, isCommand, NOWHERE, type Scene } from "../../engine/program.ts";

/** The variable through which inkjs comes back from the part of a choice's text that is shown twice. */
const CHOICE_RETURN = "$r";

const WITH_MEMORY = [Command.Random, Command.ListRandom, Command.SeedRandom, Command.End, Command.Done];
const LEAVES = [Command.Done, Command.End, Command.PopFunction, Command.PopTunnel];

/** What a function may change, with all that it calls. */
export interface Effects {
  globals: Set<string>;
  /** It assigns to a parameter or a temporary, which may stand for a variable of its caller's. */
  setsLocals: boolean;
  /** It throws dice, counts visits, loops, or does anything else but work with variables and show text. */
  hasMemory: boolean;
  addresses: number[];
}

function isWrite(object: InkObject): object is VariablePointerValue | VariableAssignment {
  return object instanceof VariablePointerValue || (object instanceof VariableAssignment && !object.isNewDeclaration);
}

export function isFunctionCall(divert: Divert): boolean {
  return divert.isExternal || (divert.pushesToStack && divert.stackPushType === PushPopType.Function);
}

/** What the program's jumps alone can tell. */
export class Survey {
  /** The globals that some line may change. */
  readonly written = new Set<string>();
  readonly tunnelCalls: number[] = [];
  /** The strings that are the texts of choices, by the address of their start. */
  readonly choiceTexts = new Set<number>();
  /** The functions that can call themselves. */
  readonly recursive = new Set<Scene>();
  /** Those, and all that they call. Any of these may run where it is not followed. */
  readonly inRecursion = new Set<Scene>();
  /** Stands for every place that a variable can send play to. */
  private readonly anyTarget: number;
  private readonly targets: number[] = [];
  /** Where play goes on after the part of a choice's text that is shown twice, by that part's start. */
  private readonly choiceReturns = new Map<number, number[]>();
  private readonly sources = new Map<number, number[]>();
  private readonly liveNames = new Map<number, string[]>();
  private readonly returning: Set<number>;
  private readonly callees = new Map<Scene, Set<Scene>>();
  private readonly labelled = new Set<Scene>();
  private readonly hasOnwards: boolean;

  constructor(
    private readonly program: InkProgram,
    private readonly globals: ReadonlyMap<string, unknown>,
  ) {
    const { objects } = program;
    this.anyTarget = objects.length;
    const returns = [...objects.keys()].filter((address) => isCommand(objects[address], Command.PopTunnel));
    this.hasOnwards = returns.some(
      (at) => objects[at - 2] instanceof DivertTargetValue || objects[at - 2] instanceof VariableReference,
    );
    const reads = this.scan();
    for (let address = 0; address <= this.anyTarget; address++)
      for (const next of this.successorsOf(address)) addTo(this.sources, next, address);
    this.returning = this.leadingTo(returns);
    for (const [name, addresses] of reads) {
      const declares = (address: number): boolean => {
        const object = objects[address];
        return object instanceof VariableAssignment && object.isNewDeclaration && object.variableName === name;
      };
      for (const address of this.leadingTo(addresses, declares)) addTo(this.liveNames, address, name);
    }
    for (const scene of this.callees.keys()) if (this.calledBy(scene).has(scene)) this.recursive.add(scene);
    for (const scene of this.recursive) for (const callee of this.calledBy(scene)) this.inRecursion.add(callee);
  }

  /** Whether play from an address can read a temporary before it declares it afresh. */
  isLive(name: string, address: number): boolean {
    return this.liveNames.get(address)?.includes(name) ?? false;
  }

  /** Whether branches may meet at an address. */
  isJoin(address: number): boolean {
    const [first, second] = this.sources.get(address) ?? [];
    return (
      second !== undefined || this.program.objects[first] instanceof Divert || this.program.next[first] !== address
    );
  }

  /** Whether play from an address can meet a `->->` that leaves the tunnel that it is in now. */
  canReturn(address: number): boolean {
    return this.returning.has(address);
  }

  /** Whether the function around an address has a gather, and so may run a line twice. */
  hasLabels(address: number): boolean {
    return this.labelled.has(this.program.sceneAt(address));
  }

  /** Every address that some chain of jumps and calls leads to. */
  reachableFrom(roots: Iterable<number>): Set<number> {
    const found = new Set(roots);
    for (const address of found)
      for (const next of [...this.successorsOf(address), ...this.calleesAt(address)]) found.add(next);
    return found;
  }

  effectsOf(scene: Scene): Effects {
    const { program, globals } = this;
    const effects: Effects = { globals: new Set(), setsLocals: false, hasMemory: false, addresses: [] };
    for (const { container } of new Set([scene, ...this.calledBy(scene)])) {
      for (let address = program.addressOf(container); address < program.endOf(container); address++) {
        const object = program.objects[address];
        effects.addresses.push(address);
        effects.hasMemory ||= this.remembers(address);
        if (!isWrite(object)) continue;
        if (globals.has(`${object.variableName}`)) effects.globals.add(`${object.variableName}`);
        else effects.setsLocals = true;
      }
    }
    return effects;
  }

  private remembers(address: number): boolean {
    const { objects, sequences, labelNames } = this.program;
    const object = objects[address];
    if (!(object instanceof Container)) return WITH_MEMORY.some((command) => isCommand(object, command));
    const isCounted = object.visitsShouldBeCounted || object.turnIndexShouldBeCounted;
    return labelNames.has(object) || (isCounted && !sequences.get(address)?.isPlain);
  }

  /** Gives the places that read each temporary. */
  private scan(): Map<string, number[]> {
    const { program, globals } = this;
    const reads = new Map<string, number[]>();
    for (const [address, object] of program.objects.entries()) {
      const name = isWrite(object)
        ? object.variableName
        : object instanceof VariableReference
          ? object.name
          : object instanceof Divert
            ? object.variableDivertName
            : null;
      if (name !== null && !globals.has(name)) addTo(reads, name, address);
      else if (name !== null && isWrite(object)) this.written.add(name);
      if (object instanceof Divert && object.pushesToStack && !isFunctionCall(object)) this.tunnelCalls.push(address);
      if (object instanceof ChoicePoint) this.findTexts(object);
      if (object instanceof Container && object.name?.startsWith(CHOICE_RETURN))
        addTo(this.choiceReturns, program.targetOf(program.objects[address - 1] as Divert), address);
      if (object instanceof Container && program.labelNames.has(object)) this.labelled.add(program.sceneAt(address));
    }
    for (const object of [...program.objects, ...globals.values()]) {
      const target = object instanceof DivertTargetValue ? program.containerAt(object.value) : undefined;
      if (target && !target.name?.startsWith(CHOICE_RETURN)) this.targets.push(program.addressOf(target));
    }
    for (const address of program.objects.keys()) {
      const caller = program.sceneAt(address);
      if (!caller.node.isFunction) continue;
      const callees = this.callees.get(caller) ?? new Set();
      this.callees.set(caller, callees);
      for (const start of this.calleesAt(address)) callees.add(program.sceneAt(start));
    }
    return reads;
  }

  /** inkjs builds a choice's texts in the steps before it, back to where it starts to evaluate. */
  private findTexts(point: ChoicePoint): void {
    const { content } = point.parent as Container;
    const wanted = +point.hasStartContent + +point.hasChoiceOnlyContent;
    const starts: number[] = [];
    let [depth, index] = [0, content.indexOf(point) - 1];
    for (; wanted > 0 && index >= 0 && (depth > 0 || !isCommand(content[index], Command.EvalStart)); index--) {
      if (isCommand(content[index], Command.EndString)) depth++;
      if (isCommand(content[index], Command.BeginString) && --depth === 0)
        starts.unshift(this.program.addressOf(content[index]));
    }
    for (const start of starts.slice(0, wanted)) this.choiceTexts.add(start);
  }

  private calledBy(scene: Scene): Set<Scene> {
    const found = new Set(this.callees.get(scene));
    for (const callee of found) for (const next of this.callees.get(callee) ?? []) found.add(next);
    return found;
  }

  private calleesAt(address: number): number[] {
    const { program } = this;
    const object = program.objects[address];
    if (!(object instanceof Divert) || !(object.pushesToStack || object.isExternal)) return [];
    if (object.hasVariableTarget)
      return this.targets.filter((target) => !isFunctionCall(object) || program.sceneAt(target).node.isFunction);
    const fallback = object.isExternal ? program.fallbackOf(object) : undefined;
    const start = fallback ? program.startOf(fallback) : object.isExternal ? NOWHERE : program.targetOf(object);
    return start === NOWHERE ? [] : [start];
  }

  /** Where play can go next with the same temporaries. */
  private successorsOf(address: number): number[] {
    if (address === this.anyTarget) return this.targets;
    const { program } = this;
    const object = program.objects[address];
    const found = LEAVES.some((command) => isCommand(object, command)) ? [] : [program.next[address]];
    if (object instanceof ChoicePoint) found.push(program.targetOf(object));
    else if (object instanceof Divert && !isFunctionCall(object)) {
      if (object.pushesToStack) found.push(this.hasOnwards ? this.anyTarget : NOWHERE);
      else if (object.variableDivertName === CHOICE_RETURN)
        return this.choiceReturns.get(program.startOf(object.parent as Container)) ?? [];
      else {
        if (!object.isConditional && !isCommand(program.objects[address - 1], Command.StartThread)) found.pop();
        found.push(object.hasVariableTarget ? this.anyTarget : program.targetOf(object));
      }
    }
    return found.filter((next) => next !== NOWHERE);
  }

  private leadingTo(goals: number[], isBarrier?: (address: number) => boolean): Set<number> {
    const found = new Set(goals);
    for (const address of found)
      for (const source of this.sources.get(address) ?? []) if (!isBarrier?.(source)) found.add(source);
    return found;
  }
}
