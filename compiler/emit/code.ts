import type { Instruction, InstructionOf, Option } from "../../runtime/format/code.ts";
import { BLOCK_KINDS, type BlockKind, type Copy } from "../../runtime/format/outline.ts";
import type { Destination } from "../semantics/scope.ts";
import type { Step, StepBlock } from "../semantics/steps.ts";
import type { Sources, Span } from "../source/sources.ts";

type Jump = InstructionOf<"jump">;

/** Lays steps out as instructions. */
export class CodeWriter {
  readonly code: Instruction[] = [];
  readonly positions: number[] = [];
  readonly blocks: number[] = [];
  readonly elses: number[] = [];
  readonly rankings: number[][] = [];
  readonly copies: Copy[] = [];
  /** The source of each `call`, by address. */
  readonly calls = new Map<number, Span>();
  /** Whether a line that could not be read may have hidden a jump. */
  hasGaps = false;
  private readonly transfers: Instruction[] = [];
  private readonly destinations: Destination[] = [];

  constructor(private readonly sources: Sources) {}

  scene(symbol: Destination, span: Span, steps: Step[]): void {
    symbol.address = this.code.length;
    const close = this.openBlock("scene", span);
    // No path runs off a scene, but dead lines may seem to; they are given somewhere to stop.
    if (this.steps(steps)) this.write(["menu", []], steps.at(-1)?.at ?? span.at);
    this.blocks[close] = this.code.length;
  }

  /** Fills in the jumps, once every scene and label has an address. */
  link(): void {
    this.transfers.forEach((instruction, index) => {
      instruction[1] = this.destinations[index].address ?? 0;
    });
  }

  /** Says whether play could go on after the last step. */
  private steps(steps: Step[]): boolean {
    let goesOn = true;
    for (const step of steps) goesOn = this.step(step);
    return goesOn;
  }

  private step(step: Step): boolean {
    const { at } = step;
    switch (step.kind) {
      case "do":
        this.write(step.instruction, at);
        return step.instruction[0] !== "end" && step.instruction[0] !== "return";
      case "copy": {
        const copy = this.openCopy(step.copy, at);
        const goesOn = this.steps(step.steps);
        if (copy) copy.end = this.code.length;
        return goesOn;
      }
      case "label":
        step.label.address = this.code.length;
        this.write(["visit", step.label.visits], at);
        return true;
      case "goto":
      case "leave":
      case "call":
        if (step.kind === "call") this.calls.set(this.code.length, step.span);
        this.destinations.push(step.to);
        this.transfers.push(
          this.write(step.kind === "call" ? ["call", 0, step.enters, step.key] : [step.kind, 0, step.enters], at),
        );
        return step.kind === "call";
      case "invalid":
        this.hasGaps = true;
        this.write(["menu", []], at);
        return false;
      case "if":
        return this.branches(step);
      case "menu":
      case "random":
        return this.options(step);
      case "play":
        return this.play(step);
    }
  }

  private branches(step: Step & { kind: "if" }): boolean {
    const { at } = step;
    const exits: Jump[] = [];
    let goesOn = false;
    const tests: number[] = [];
    if (step.isRanking) this.rankings.push(tests);
    for (const branch of step.branches) {
      if (branch.before) this.steps(branch.before);
      if (branch.condition !== undefined) tests.push(this.code.length);
      const test =
        branch.condition === undefined ? undefined : this.write(["unless", branch.condition, 0], branch.span?.at ?? at);
      if (branch.span && branch !== step.branches[0]) this.elses.push(this.code.length);
      const isLast = branch === step.branches.at(-1);
      goesOn = this.block("branch", branch, isLast, exits, at) || goesOn || (isLast && !!test);
      if (test) test[2] = this.code.length;
    }
    return this.land(exits) || goesOn;
  }

  private options(step: Step & { kind: "menu" | "random" }): boolean {
    const { at } = step;
    const exits: Jump[] = [];
    const { kind, options } = step;
    let goesOn = false;
    const all: Option[] = [];
    for (const block of options) all.push(...block.options);
    const menu = this.code.length;
    // A copy has no spare room, and the bundle keeps it.
    this.write([kind, all.slice()], at);
    for (const block of options) {
      for (const option of block.options) option.target = this.code.length;
      const copy = this.openCopy(block.copy, block.span?.at ?? at);
      if (copy && block.isListed) copy.listedBy = menu;
      goesOn = this.block(kind === "menu" ? "choice" : "random", block, block === options.at(-1), exits, at);
      if (copy) copy.end = this.code.length;
    }
    return this.land(exits) || goesOn;
  }

  private play(step: Step & { kind: "play" }): boolean {
    const { at } = step;
    const exits: Jump[] = [];
    const instruction: InstructionOf<"play"> = this.write(["play", step.level, [], step.key], at);
    let goesOn = false;
    const starts = step.blocks.map((block) => {
      const start = this.code.length;
      goesOn = this.block("outcome", block, block === step.blocks.at(-1), exits, at);
      return start;
    });
    instruction[2] = step.blockOfOutcome.flatMap((index) => starts[index] ?? []);
    return this.land(exits) || goesOn;
  }

  /** Writes one of several sibling blocks. Says whether play runs on from its end, with no jump. */
  private block(kind: BlockKind, { steps, span }: StepBlock, isLast: boolean, exits: Jump[], at: number): boolean {
    const start = this.code.length;
    const close = span && this.openBlock(kind, span);
    const goesOn = this.steps(steps);
    const needsJump = goesOn && (!isLast || this.code.length === start);
    if (needsJump) exits.push(this.write(["jump", 0], span?.at ?? at));
    if (close !== undefined) this.blocks[close] = this.code.length;
    return goesOn && !needsJump;
  }

  private openCopy(key: string | undefined, at: number): Copy | undefined {
    if (!key) return undefined;
    this.copies.push({ start: this.code.length, end: 0, key, at: this.sources.position(at) });
    return this.copies.at(-1);
  }

  private land(exits: Jump[]): boolean {
    for (const exit of exits) exit[1] = this.code.length;
    return exits.length > 0;
  }

  /** Returns the place in `blocks` that is to hold its end. */
  private openBlock(kind: BlockKind, { at, end }: Span): number {
    const file = this.sources.fileAt(at);
    const line = file.lineAt(at);
    const column = file.columnAt(at, line);
    const endLine = file.lineAt(end);
    return this.blocks.push(BLOCK_KINDS.indexOf(kind), this.code.length, 0, line, column, Math.max(line, endLine)) - 4;
  }

  private write<Written extends Instruction>(instruction: Written, at: number): Written {
    const index = this.sources.indexAt(at);
    const file = this.sources.files[index];
    const line = file.lineAt(at);
    this.code.push(instruction);
    this.positions.push(index, line, file.columnAt(at, line));
    return instruction;
  }
}
