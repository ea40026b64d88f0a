import type { Instruction } from "../../runtime/format/code.ts";
import { descriptionOf } from "../../runtime/format/opcodes.ts";
import type { Callers } from "../../runtime/vm/machine.ts";
import { successorsOf } from "./successors.ts";

/**
 * One stack of callers. Calls never recurse, so an analysis can unfold them: the same address is another `Node` in each
 * frame. `new Frame()` is the root, where no caller waits.
 */
export class Frame<Node> {
  /** The analysis's own nodes, by address. */
  readonly nodes = new Map<number, Node>();
  readonly root: Frame<Node>;
  private inner?: Map<number, Frame<Node>>;

  constructor(
    readonly outer?: Frame<Node>,
    /** The stack as the VM holds it. */
    readonly callers: Callers = null,
  ) {
    this.root = outer?.root ?? this;
  }

  /** The frame inside the call at an address. */
  called(address: number): Frame<Node> {
    this.inner ??= new Map();
    const frame = this.inner.get(address) ?? new Frame(this, { address, outer: this.callers });
    this.inner.set(address, frame);
    return frame;
  }

  /** The frame of a stack that the VM holds. */
  of(callers: Callers): Frame<Node> {
    return callers ? this.of(callers.outer).called(callers.address) : this.root;
  }

  /** The frame that the targets of an instruction are in. */
  after(code: readonly Instruction[], address: number): Frame<Node> {
    const { stack } = descriptionOf(code[address]);
    return stack === "push" ? this.called(address) : stack === "clear" ? this.root : this;
  }

  /** Where play may go from an instruction in this frame. A return with no caller goes nowhere: it is a fault. */
  successors(code: readonly Instruction[], address: number): [address: number, frame: Frame<Node>][] {
    const { stack, targets } = descriptionOf(code[address]);
    if (stack === "pop") return this.outer && this.callers ? [[this.callers.address + 1, this.outer]] : [];
    const frame = this.after(code, address);
    return (stack ? (targets?.(code[address]) ?? []) : successorsOf(code, address)).map((next) => [next, frame]);
  }
}
