import type { Bundle } from "../../runtime/format/bundle.ts";
import type { Opcode } from "../../runtime/format/code.ts";
import { descriptionOf } from "../../runtime/format/opcodes.ts";
import { BLOCK_KINDS, BLOCK_SIZE, type BlockKind } from "../../runtime/format/outline.ts";
import { successorsOf } from "../graph/successors.ts";
import { Loops } from "./loops.ts";

export const NONE = -1;

/** No walk takes more steps than this, so none can go round a loop for ever. */
const LONGEST_WALK = 40;

/** A nested block, by its place in the outline's `blocks`. */
export type Nest = number;

function storesOnly(op: Opcode): boolean {
  return op === "set" || op === "roll" || op === "chance" || op === "draw";
}

/**
 * The story as an author reads it: which line comes before and after which, and what each lies under. A menu or an `@if`
 * is one line, whatever it holds. A scene with only one way in is read as if it stood at that jump or call, so splitting
 * a scene, or moving lines into a called one, changes nothing here.
 */
export class Layout {
  readonly loops: Loops;
  private readonly blocks: number[];
  /** By address: the instruction before and after it in its block, its scene, and its innermost block. */
  private readonly previous: Int32Array;
  private readonly following: Int32Array;
  private readonly sceneOf: Int32Array;
  private readonly nests: Int32Array;
  /** Where a jump, a call or a return that is no line of its own leads. */
  private readonly shortcuts: Int32Array;
  /** For a call that is read in place, the `return` that ends it. */
  private readonly returns: Int32Array;
  /** For each scene, its one way in. */
  private readonly doors: Int32Array;

  constructor(private readonly bundle: Bundle) {
    const byAddress = (): Int32Array => new Int32Array(bundle.code.length + 1).fill(NONE);
    this.blocks = bundle.outline.blocks;
    this.previous = byAddress();
    this.following = byAddress();
    this.sceneOf = byAddress();
    this.nests = byAddress();
    this.shortcuts = byAddress();
    this.returns = byAddress();
    this.doors = new Int32Array(bundle.scenes.length).fill(NONE);
    this.readBlocks();
    this.findShortcuts();
    this.loops = new Loops(bundle, ({ start, end }) => {
      const nest = this.nestAt(start);
      return nest !== NONE && this.endOf(nest) === end && ["choice", "random"].includes(this.kindOf(nest));
    });
  }

  kindOf(nest: Nest): BlockKind {
    return BLOCK_KINDS[this.blocks[nest]];
  }

  startOf(nest: Nest): number {
    return this.blocks[nest + 1];
  }

  /** The instruction that leads into a block. */
  openerOf(nest: Nest): number {
    return this.previous[this.startOf(nest)];
  }

  /** The block that starts at an address. */
  nestAt(start: number): Nest {
    const nest = this.nests[start];
    return nest !== NONE && this.startOf(nest) === start ? nest : NONE;
  }

  /** The innermost block that holds an instruction, or the way into its scene. */
  nestOf(address: number): Nest {
    for (let at = address, steps = 0; at !== NONE && steps < LONGEST_WALK; steps++) {
      if (this.nests[at] !== NONE) return this.nests[at];
      at = this.doors[this.sceneOf[at]];
    }
    return NONE;
  }

  /** How far into its innermost block an instruction is, if it is in one. */
  offsetInBlock(address: number): number {
    return this.nests[address] === NONE ? NONE : address - this.startOf(this.nests[address]);
  }

  lineBefore(address: number): number {
    for (let at = address, steps = 0; steps < LONGEST_WALK; steps++) {
      const previous = this.previous[at];
      if (previous !== NONE) at = this.returns[previous] === NONE ? previous : this.returns[previous];
      else {
        at = this.doors[this.sceneOf[at]];
        if (at === NONE || this.shortcuts[at] === NONE) return NONE;
      }
      if (this.isLine(at)) return at;
    }
    return NONE;
  }

  lineAfter(address: number): number {
    for (let at = this.following[address], steps = 0; at !== NONE && steps < LONGEST_WALK; steps++) {
      if (this.isLine(at)) return at;
      at = this.shortcuts[at] === NONE ? this.following[at] : this.shortcuts[at];
    }
    return NONE;
  }

  /** The instruction after another in the block that begins at `start`, with those of the calls that are read in place. */
  nextInside(start: number, address = start - 1): number {
    const { code } = this.bundle;
    const nest = this.nestAt(start);
    const end = nest === NONE ? start + 1 : this.endOf(nest);
    for (let at = address + 1, steps = 0; at !== end && at < code.length && steps < LONGEST_WALK; steps++) {
      if (this.shortcuts[at] === NONE || (at >= start && at < end && code[at][0] !== "call")) return at;
      at = this.shortcuts[at];
    }
    return NONE;
  }

  /** Whether an instruction only makes ready for the next on its line, as a throw or an argument does. */
  isPreamble(address: number): boolean {
    const { code, positions } = this.bundle;
    return (
      address >= 0 &&
      positions[address * 3 + 1] === positions[address * 3 + 4] &&
      this.following[address] === address + 1 &&
      storesOnly(code[address][0]) &&
      code[address + 1][0] !== "jump" &&
      this.loops.turnAt(address) === this.loops.turnAt(address + 1)
    );
  }

  private endOf(nest: Nest): number {
    return this.blocks[nest + 2];
  }

  private isLine(address: number): boolean {
    const op = this.bundle.code[address][0];
    return op !== "jump" && op !== "visit" && this.shortcuts[address] === NONE && !this.isPreamble(address);
  }

  private readBlocks(): void {
    const { blocks, previous, following } = this;
    const { code } = this.bundle;
    /** The open blocks, each with the latest instruction that stands directly in it. */
    const [open, lasts]: number[][] = [[], []];
    let [next, scene] = [0, -1];
    for (let address = 0; address < code.length; address++) {
      while (open.length > 0 && this.endOf(open[open.length - 1]) <= address) {
        const start = this.startOf(open.pop() as Nest);
        const last = lasts.pop() as number;
        if (open.length > 0 && last >= start && this.runsOn(last, address)) following[last] = address;
      }
      for (; next < blocks.length && blocks[next + 1] === address; next += BLOCK_SIZE) {
        if (open.length === 0) scene++;
        lasts.push(open.length > 0 ? lasts[lasts.length - 1] : NONE);
        open.push(next);
      }
      const top = open.length - 1;
      const last = lasts[top];
      previous[address] = last;
      if (last >= this.startOf(open[top]) && this.runsOn(last, address)) following[last] = address;
      const instruction = code[address];
      if (instruction[0] === "jump") following[address] = instruction[1];
      this.sceneOf[address] = scene;
      if (top > 0) this.nests[address] = open[top];
      lasts[top] = address;
    }
  }

  /** Whether play can get from a line, with all that is nested in it, to where it ends. */
  private runsOn(line: number, end: number): boolean {
    const { code } = this.bundle;
    if (end === line + 1) return descriptionOf(code[line]).fallsThrough;
    for (let address = end - 1; address >= line; address--) {
      const op = code[address][0];
      if (op !== "goto" && op !== "leave" && successorsOf(code, address).includes(end)) return true;
    }
    return false;
  }

  private findShortcuts(): void {
    const { doors, sceneOf, shortcuts } = this;
    const { code, scenes, story } = this.bundle;
    const ways = new Int32Array(scenes.length);
    const returns: number[] = [];
    ways[story.start] = 2;
    for (let address = 0; address < code.length; address++) {
      const instruction = code[address];
      if (instruction[0] === "return") returns.push(address);
      if (instruction[0] !== "goto" && instruction[0] !== "leave" && instruction[0] !== "call") continue;
      const scene = sceneOf[instruction[1]];
      if (scene !== sceneOf[address] && instruction[1] === scenes[scene].start)
        doors[scene] = ++ways[scene] === 1 ? address : NONE;
    }
    for (const door of doors) if (door !== NONE && code[door][0] !== "call") shortcuts[door] = code[door][1] as number;
    for (const address of returns) {
      const call = this.nests[address] === NONE ? this.callInto(address) : NONE;
      if (call === NONE) continue;
      this.returns[call] = address;
      shortcuts[call] = code[call][1] as number;
    }
    for (const address of returns) {
      const call = this.callInto(address);
      if (call !== NONE && this.returns[call] !== NONE) shortcuts[address] = call + 1;
    }
  }

  /** The call that is the only way to an address. */
  private callInto(address: number): number {
    let door = this.doors[this.sceneOf[address]];
    for (let steps = 0; door !== NONE && this.bundle.code[door][0] === "goto" && steps < LONGEST_WALK; steps++)
      door = this.doors[this.sceneOf[door]];
    return door !== NONE && this.bundle.code[door][0] === "call" ? door : NONE;
  }
}
