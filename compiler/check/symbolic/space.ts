import type { Budget } from "../budget.ts";
import { between, type Interval } from "../ranges/interval.ts";
import { ALL, Bdd, BLOCK_BITS, NONE, type States } from "./bdd.ts";

/** How variables become bits. */
export interface Layout {
  /** Variables, by block. */
  order: readonly number[];
  /** Blocks, by variable. */
  blocks: readonly number[];
  overall: readonly Interval[];
  /** The lowest value in each of a variable's cells. */
  cellsOf(variable: number): readonly number[];
}

/** Sets of states. A variable's bits hold the number of its cell; numbers past the last cell mean the last cell. */
export class Space {
  readonly bdd: Bdd;

  constructor(
    readonly layout: Layout,
    readonly budget: Budget,
  ) {
    this.bdd = new Bdd(budget);
  }

  cellCount(variable: number): number {
    return this.layout.cellsOf(variable).length;
  }

  cell(variable: number, index: number): Interval {
    const starts = this.layout.cellsOf(variable);
    return between(
      starts[index],
      index + 1 < starts.length ? starts[index + 1] - 1 : this.layout.overall[variable].high,
    );
  }

  cellOf(variable: number, value: number): number {
    const starts = this.layout.cellsOf(variable);
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= value) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The states where a variable is in one of a run of cells; with `after` 1, where it is after a write. */
  inCells(variable: number, first: number, last: number, after = 0): States {
    const bits = this.bitsOf(variable);
    const top = (this.layout.blocks[variable] << BLOCK_BITS) + after;
    const end = last === this.cellCount(variable) - 1 ? Infinity : last;
    const build = (bit: number, base: number): States => {
      const size = 1 << (bits - bit);
      if (base > end || base + size <= first) return NONE;
      if (base >= first && base + size - 1 <= end) return ALL;
      return this.bdd.node(top + 2 * bit, build(bit + 1, base), build(bit + 1, base + size / 2));
    };
    return build(0, 0);
  }

  /** A list of variables, in the form that `Bdd.forget` takes. `and` joins two such lists. */
  listOf(variables: readonly number[]): States {
    const blocks = variables.map((variable) => this.layout.blocks[variable]).sort((a, b) => b - a);
    return [...new Set(blocks)].reduce((rest, block) => this.bdd.node(block << BLOCK_BITS, NONE, rest), ALL);
  }

  variablesOf(set: States): number[] {
    return [...this.bdd.blocksOf(set)].map((block) => this.layout.order[block]);
  }

  contains(set: States, values: ArrayLike<number>): boolean {
    const { bdd } = this;
    let node = set;
    while (node > ALL) {
      this.budget.spend(1);
      const block = bdd.level(node) >> BLOCK_BITS;
      const variable = this.layout.order[block];
      const [cell, bits] = [this.cellOf(variable, values[variable]), this.bitsOf(variable)];
      while (bdd.level(node) >> BLOCK_BITS === block) {
        const bit = (bdd.level(node) - (block << BLOCK_BITS)) >> 1;
        node = bdd.child(node, (cell >> (bits - 1 - bit)) & 1);
      }
    }
    return node === ALL;
  }

  private bitsOf(variable: number): number {
    return 32 - Math.clz32(this.cellCount(variable) - 1);
  }
}
