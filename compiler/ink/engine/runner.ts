import type { Choice } from "inkjs/engine/Choice";
import { ChoicePoint } from "inkjs/engine/ChoicePoint";
import type { ControlCommand } from "inkjs/engine/ControlCommand";
import { NativeFunctionCall } from "inkjs/engine/NativeFunctionCall";
import type { InkObject } from "inkjs/engine/Object";
import { BoolValue, FloatValue, IntValue, ListValue, StringValue } from "inkjs/engine/Value";
import { VariableAssignment } from "inkjs/engine/VariableAssignment";
import { JUMP_LIMIT } from "../../../runtime/format/code.ts";
import type { Throw } from "../../../runtime/vm/page.ts";
import { HookedStory } from "./hooked.ts";
import { codeOf, type Incident, type IncidentCode } from "./incidents.ts";
import { LoopWatch } from "./loop-watch.ts";
import { begin, goBackTo, type Moment, momentOf, type Opening, unwrapVariables } from "./moments.ts";
import { Command, type InkProgram, isCommand, NOWHERE } from "./program.ts";
import { type Answer, type Answerer, drawsFrom, type Question, typedValue, Unanswered } from "./questions.ts";

/** A moment, with what the hook on the dice must remember. */
export interface RunnerMoment extends Moment {
  /** The alternatives that each shuffle has shown in this round, by its address. */
  dealt: ReadonlyMap<number, readonly number[]>;
  /** The story has called `SEED_RANDOM`, so its dice are no longer free. */
  isSeeded: boolean;
}

/** Play from one move to the next stop. */
export interface Turn {
  opening: Opening;
  answers: Answer[];
  incidents: Incident[];
  /** After a `fault`, it is the last of the incidents. */
  end: "menu" | "ending" | "fault" | Question;
  /** Where play stopped. */
  address: number;
  steps: number;
  /** The length of the longest text that was stored. */
  longestText: number;
}

const STEPS_A_CHARGE = 256;
/** inkjs splits each new text into an array, so a long one takes time, and one that keeps doubling kills the process. */
const LONGEST_TEXT = 4_000_000;
const LETTERS_A_STEP = 64;

function numberIn(object: InkObject | undefined): number | undefined {
  const isNumber = object instanceof IntValue || object instanceof FloatValue || object instanceof BoolValue;
  return isNumber ? Number(object.value) : undefined;
}

/** Plays on inkjs step by step. It keeps no text, so it needs none of the looking ahead that makes `Continue` slow. */
export class Runner extends HookedStory {
  readonly start: RunnerMoment;
  /** 1 at each address that play has run. For a choice, that is once it could be picked. */
  readonly covered: Uint8Array;
  coveredCount = 0;
  /** Hears of the steps that are taken. What it throws ends the turn, and passes through. */
  charge?: (steps: number) => void;
  private dealt: RunnerMoment["dealt"] = new Map();
  private isSeeded = false;
  private readonly points = new WeakMap<Choice, number>();
  private turn?: Turn;
  private answerer: Answerer = () => undefined;
  private jumps = 0;
  private lastText = NOWHERE;

  constructor(program: InkProgram, seed: number) {
    super(program);
    this.covered = new Uint8Array(program.objects.length);
    this.ResetState();
    unwrapVariables(this);
    const { state } = this;
    const show = state.PushToOutputStream.bind(state);
    state.PushToOutputStream = (object): void => {
      if (state.outputStream.length > 0 || isCommand(object ?? undefined, Command.BeginString)) show(object);
      else if (object instanceof StringValue && object.isNonWhitespace) this.lastText = this.address;
    };
    state.storySeed = seed;
    state.ForceEnd();
    this.start = this.save();
  }

  save(): RunnerMoment {
    return { ...momentOf(this), dealt: this.dealt, isSeeded: this.isSeeded };
  }

  restore(moment: RunnerMoment): void {
    goBackTo(this, moment);
    ({ dealt: this.dealt, isSeeded: this.isSeeded } = moment);
  }

  /** The address of the line that offered a choice. */
  pointOf(choice: Choice): number {
    return this.points.get(choice) ?? NOWHERE;
  }

  play(opening: Opening, answerer: Answerer, jumpLimit = JUMP_LIMIT): Turn {
    [this.jumps, this.lastText] = [0, NOWHERE];
    begin(this, opening);
    return this.resume(
      { opening, answers: [], incidents: [], end: "fault", address: 0, steps: 0, longestText: 0 },
      answerer,
      jumpLimit,
    );
  }

  /** Goes on with the last turn, which stopped at a question. */
  resume(sofar: Turn, answerer: Answerer, jumpLimit = JUMP_LIMIT): Turn {
    const turn: Turn = { ...sofar, answers: [...sofar.answers], incidents: [...sofar.incidents], end: "fault" };
    [this.turn, this.answerer] = [turn, answerer];
    const watch = new LoopWatch(this, jumpLimit);
    try {
      while (this.canContinue) {
        const { jumps } = this;
        this.Step();
        if (!this.canContinue) this.followFallback();
        if (++turn.steps % STEPS_A_CHARGE === 0) this.charge?.(STEPS_A_CHARGE);
        if (this.jumps > jumps && watch.isEndless(this.jumps, this.address, turn.answers.length)) {
          this.note("infinite-loop", "The story goes round and round with no stop.");
          return this.finish(turn);
        }
      }
      turn.end = this.stop();
    } catch (error) {
      if (error instanceof Unanswered) turn.end = error.question;
      else if (!(error instanceof Error)) throw error;
      else if (turn.incidents.at(-1)?.address !== this.address || turn.incidents.at(-1)?.code !== "division-by-zero")
        this.note(codeOf(error.message), error.message);
    }
    return this.finish(turn);
  }

  protected override stepping(object: InkObject | null): void {
    const { address } = this;
    if (!(object instanceof ChoicePoint)) this.cover(address);
    if (this.program.labelSteps[address]) this.jumps++;
    if (object instanceof NativeFunctionCall) this.watchDivision(object.name);
    else if (object instanceof VariableAssignment) this.watchText();
    else if (isCommand(object ?? undefined, Command.SeedRandom)) this.isSeeded = true;
  }

  override ProcessChoice(point: ChoicePoint): Choice | null {
    const choice = super.ProcessChoice(point);
    if (choice) this.points.set(choice, this.address);
    return choice;
  }

  override Warning(message: string): void {
    this.note(codeOf(message), message);
  }

  protected thrown(command: ControlCommand.CommandType, operands: InkObject[], natural: InkObject): InkObject {
    if (this.isSeeded) return natural;
    const [low = 0, high = 0] = operands.map(numberIn);
    if (command === Command.Random)
      return this.settle({ kind: "die", low, high }, `${natural}`, (text) => new IntValue(Number(text)));
    if (command === Command.SequenceShuffleIndex) return this.deal(low % high, high, numberIn(natural) ?? 0);
    const list = operands.at(-1);
    if (!(list instanceof ListValue && list.value?.size)) return natural;
    const draws = drawsFrom(list.value);
    const options = [...draws.keys()].map((value) => ({ value, weight: 1 }));
    const [[key]] = (natural as ListValue).value ?? [];
    const name = options.find(({ value }) => draws.get(value)?.value?.has(key))?.value ?? "";
    return this.settle({ kind: "row", options }, name, (text) => draws.get(text) ?? natural);
  }

  protected called(name: string, args: InkObject[]): InkObject {
    const spelt = args.map((arg) => (arg instanceof StringValue ? `"${arg}"` : `${arg}`));
    const question = { address: this.address, call: `${name}(${spelt.join(", ")})` };
    const text = this.answerer(question);
    if (text === undefined) throw new Unanswered(question);
    const value = typedValue(this, text);
    this.turn?.answers.push({ question, text, value });
    return value;
  }

  /** A shuffle shows each alternative once before it shows any again, whatever is forced. */
  private deal(showing: number, count: number, natural: number): InkObject {
    const dealt = (showing > 0 && this.dealt.get(this.address)) || [];
    const options = Array.from({ length: count }, (_, at) => ({ value: `${at + 1}`, weight: +!dealt.includes(at) }));
    const free = options[natural].weight ? natural : options.findIndex(({ weight }) => weight);
    const card = this.settle({ kind: "branch", options }, `${free + 1}`, (text) => new IntValue(Number(text) - 1));
    this.dealt = new Map(this.dealt).set(this.address, [...dealt, numberIn(card) ?? 0]);
    return card;
  }

  private settle(pending: Throw, natural: string, valueFor: (text: string) => InkObject): InkObject {
    const question = { address: this.address, throw: pending, natural };
    const text = this.answerer(question) ?? natural;
    const value = valueFor(text);
    this.turn?.answers.push({ question, text, value });
    return value;
  }

  private watchDivision(operator: string): void {
    if (operator !== "/" && operator !== "%") return;
    const operands = this.state.evaluationStack.slice(-2);
    const [left, right] = operands.map(numberIn);
    if (left === undefined || right === undefined) return;
    const isWhole = !operands.some((operand) => operand instanceof FloatValue);
    if (right === 0) this.note("division-by-zero", "The story divided by zero.");
    else if (operator === "/" && isWhole && Math.floor(left / right) !== Math.trunc(left / right))
      this.note(
        "ink-division",
        `\`${left} / ${right}\` is ${Math.floor(left / right)} on inkjs, and ${Math.trunc(left / right)} in Inky and Unity.`,
      );
  }

  private watchText(): void {
    const stored = this.state.evaluationStack.at(-1);
    const length = stored instanceof StringValue ? (stored.value?.length ?? 0) : 0;
    if (length < LETTERS_A_STEP || !this.turn) return;
    if (length > LONGEST_TEXT) throw new Error("A text has grown past 4 million characters, which is advc's limit.");
    this.turn.longestText = Math.max(this.turn.longestText, length);
    this.charge?.(Math.floor(length / LETTERS_A_STEP));
  }

  private followFallback(): void {
    const [first] = this.state.generatedChoices;
    if (!this.TryFollowDefaultInvisibleChoice()) return;
    this.cover(this.pointOf(first));
    this.state.didSafeExit = false;
  }

  private stop(): Turn["end"] {
    const { state, currentChoices } = this;
    for (const choice of currentChoices) this.cover(this.pointOf(choice));
    if (currentChoices.length > 0) return "menu";
    if (state.didSafeExit) return "ending";
    this.address = this.program.addressOf(state.previousPointer.Resolve());
    const caller = state.callStack.elements.at(-2)?.currentPointer.Resolve();
    const via = caller ? this.program.addressOf(caller) : this.lastText;
    this.turn?.incidents.push({ code: "dead-end", address: this.address, message: "ink ran out of content.", via });
    return "fault";
  }

  private finish(turn: Turn): Turn {
    turn.address = this.address;
    if (turn.end === "fault" || turn.end === "ending") this.state.ForceEnd();
    this.charge?.(turn.steps % STEPS_A_CHARGE);
    return turn;
  }

  private cover(address: number): void {
    if (this.covered[address] !== 0) return;
    this.covered[address] = 1;
    this.coveredCount++;
  }

  private note(code: IncidentCode, message: string): void {
    const { address, turn } = this;
    const isKnown = turn?.incidents.some((known) => known.code === code && known.address === address);
    if (!isKnown) turn?.incidents.push({ code, address, message });
  }
}
