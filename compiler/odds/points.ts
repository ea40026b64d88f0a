import type { PlayableBundle } from "../../runtime/format/bundle.ts";
import type { Instruction } from "../../runtime/format/code.ts";
import type { Callers } from "../../runtime/vm/machine.ts";
import { canFault, slotsIn } from "../graph/expressions.ts";
import { successorsOf } from "../graph/successors.ts";
import { type Tick, TOO_MANY_STATES, Unsolvable } from "./limits.ts";
import { readsOf } from "./reads.ts";

/** An instruction under one stack of callers. Calls never recurse, so there are only so many. */
export interface Point {
  index: number;
  address: number;
  frame: Frame;
  before: Point[];
  /** The slots whose values can still change what happens, as bits. */
  live: bigint;
}

interface Frame {
  callers: Callers;
  outer?: Frame;
  inner: Map<number, Frame>;
  points: Map<number, Point>;
}

/** How an instruction bears on which slots are live. */
interface Effect {
  writes: bigint;
  reads: bigint;
  /** Its reads matter even if what it writes does not. */
  decides: boolean;
}

const MOST_POINTS = 1_000_000;

/** The story's control flow with its calls unfolded, and at each point the state that is still to be read. */
export class Points {
  readonly all: Point[] = [];
  private readonly root: Frame = { callers: null, inner: new Map(), points: new Map() };
  /** Only slots that are read somewhere get a bit. */
  private readonly bits = new Map<number, bigint>();

  constructor(
    private readonly bundle: PlayableBundle,
    tick: Tick,
  ) {
    this.pointIn(this.root, bundle.scenes[bundle.story.start].start);
    for (const point of this.all) for (const next of this.after(point)) next.before.push(point);
    this.findLive(tick);
  }

  at(address: number, callers: Callers): Point {
    return this.frameOf(callers).points.get(address) as Point;
  }

  liveSlots({ live }: Point): number[] {
    const slots: number[] = [];
    for (const [slot, bit] of this.bits) if (live & bit) slots.push(slot);
    return slots;
  }

  private frameOf(callers: Callers): Frame {
    return callers ? (this.frameOf(callers.outer).inner.get(callers.address) as Frame) : this.root;
  }

  private pointIn(frame: Frame, address: number): Point {
    let point = frame.points.get(address);
    if (!point) {
      point = { index: this.all.length, address, frame, before: [], live: 0n };
      if (this.all.push(point) > MOST_POINTS) throw new Unsolvable(TOO_MANY_STATES);
      frame.points.set(address, point);
    }
    return point;
  }

  private after({ address, frame }: Point): Point[] {
    const instruction: Instruction | undefined = this.bundle.code[address];
    switch (instruction?.[0]) {
      case undefined:
        return [];
      case "leave":
        return [this.pointIn(this.root, instruction[1])];
      case "call": {
        const callers = { address, outer: frame.callers };
        const inner: Frame = { callers, outer: frame, inner: new Map(), points: new Map() };
        frame.inner.set(address, inner);
        return [this.pointIn(inner, instruction[1])];
      }
      case "return":
        return frame.outer && frame.callers ? [this.pointIn(frame.outer, frame.callers.address + 1)] : [];
      default:
        return successorsOf(this.bundle.code, address).map((next) => this.pointIn(frame, next));
    }
  }

  private effects(): Effect[] {
    const { bundle, bits } = this;
    const expressions = bundle.code.map((instruction) => readsOf(bundle, instruction));
    const reads = expressions.map((list) => slotsIn(bundle, list));
    for (const slot of reads.flat()) if (!bits.has(slot)) bits.set(slot, 1n << BigInt(bits.size));
    const bitOf = (slot: number): bigint => bits.get(slot) ?? 0n;
    return bundle.code.map((instruction, address) => {
      const [op, slot] = instruction;
      const writes = ["set", "roll", "chance", "draw", "input"].includes(op) ? bitOf(slot as number) : 0n;
      const read = reads[address].reduce((mask, slot) => mask | bitOf(slot), 0n);
      return {
        writes,
        // A draw tries each row in its own slot before it reads it.
        reads: op === "draw" ? read & ~writes : read,
        decides: op !== "set" || canFault(bundle, expressions[address]),
      };
    });
  }

  /** A slot that only feeds slots that are not live, as a score that is only shown, is not live either. */
  private findLive(tick: Tick): void {
    const effects = this.effects();
    const liveAfter = this.all.map(() => 0n);
    const isStale = new Uint8Array(this.all.length).fill(1);
    // Points were numbered outwards from the start, so a sweep from the last runs with the flow of liveness.
    while (isStale.includes(1)) {
      for (let index = isStale.lastIndexOf(1); index >= 0; index--) {
        if (!isStale[index]) continue;
        isStale[index] = 0;
        tick();
        const point = this.all[index];
        const { writes = 0n, reads = 0n, decides = false } = effects[point.address] ?? {};
        const after = liveAfter[index];
        point.live = decides || after & writes ? (after & ~writes) | reads : after;
        for (const earlier of point.before) {
          const merged = liveAfter[earlier.index] | point.live;
          if (merged === liveAfter[earlier.index]) continue;
          liveAfter[earlier.index] = merged;
          isStale[earlier.index] = 1;
        }
      }
    }
  }
}
