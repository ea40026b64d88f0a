import { type Budget, Exhausted } from "../budget.ts";

/** A set of states, as a node of a binary decision diagram. Equal sets are the same number. */
export type States = number;

export const NONE: States = 0;
export const ALL: States = 1;

/** Each variable has a block of 64 levels: its bits, highest first, each followed by the same bit after a write. */
export const BLOCK_BITS = 6;

const BOTTOM = 2 ** 31 - 1;
const FIRST_CAPACITY = 1 << 10;
/** With its tables, this many nodes take about 200 MB. */
const NODE_LIMIT = 1 << 23;
const CACHE_LIMIT = 1 << 20;
const STEPS_AT_A_TIME = 1024;

const [AND, OR, MINUS, FORGET, SIMPLIFY, IMAGE] = [1, 2, 3, 4, 5, 6];

function hash(a: number, b: number, c: number): number {
  const bits = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c, 0xc2b2ae35);
  return bits ^ (bits >>> 15);
}

/** Nodes are never freed: a search has a table of its own, and drops it whole. */
export class Bdd {
  size = 2;
  /** Four numbers a node: its level, its low and high children, and the next node in its bucket. */
  private nodes = new Int32Array(FIRST_CAPACITY * 4);
  private buckets = new Int32Array(FIRST_CAPACITY);
  /** Four numbers an entry: the operation, its two operands and its result. */
  private cache = new Int32Array(FIRST_CAPACITY * 4);
  private cacheMask = FIRST_CAPACITY - 1;
  private fuel = STEPS_AT_A_TIME;

  constructor(private readonly budget: Budget) {
    this.nodes[NONE * 4] = this.nodes[ALL * 4] = BOTTOM;
  }

  get isFull(): boolean {
    return this.size >= NODE_LIMIT;
  }

  level(set: States): number {
    return this.nodes[set << 2];
  }

  child(set: States, bit: number): States {
    return this.nodes[(set << 2) + 1 + bit];
  }

  node(level: number, low: States, high: States): States {
    if (low === high) return low;
    const { nodes, buckets } = this;
    const bucket = hash(level, low, high) & (buckets.length - 1);
    for (let found = buckets[bucket]; found !== 0; found = nodes[(found << 2) + 3]) {
      if (this.is(found, level, low, high)) return found;
    }
    if (this.size === buckets.length) {
      this.grow();
      return this.node(level, low, high);
    }
    const at = this.size << 2;
    nodes[at] = level;
    nodes[at + 1] = low;
    nodes[at + 2] = high;
    nodes[at + 3] = buckets[bucket];
    buckets[bucket] = this.size;
    return this.size++;
  }

  and(a: States, b: States): States {
    if (a === b || a === NONE || b === ALL) return a;
    if (b === NONE || a === ALL) return b;
    if (a > b) return this.and(b, a);
    const known = this.recall(AND, a, b);
    if (known >= 0) return known;
    const level = Math.min(this.level(a), this.level(b));
    const low = this.and(this.side(a, level, 0), this.side(b, level, 0));
    const high = this.and(this.side(a, level, 1), this.side(b, level, 1));
    return this.keep(AND, a, b, this.resultOf(a, b, level, low, high));
  }

  or(a: States, b: States): States {
    if (a === b || a === ALL || b === NONE) return a;
    if (b === ALL || a === NONE) return b;
    if (a > b) return this.or(b, a);
    const known = this.recall(OR, a, b);
    if (known >= 0) return known;
    const level = Math.min(this.level(a), this.level(b));
    const low = this.or(this.side(a, level, 0), this.side(b, level, 0));
    const high = this.or(this.side(a, level, 1), this.side(b, level, 1));
    return this.keep(OR, a, b, this.resultOf(a, b, level, low, high));
  }

  minus(a: States, b: States): States {
    if (a === b || a === NONE || b === ALL) return NONE;
    if (b === NONE) return a;
    const known = this.recall(MINUS, a, b);
    if (known >= 0) return known;
    const level = Math.min(this.level(a), this.level(b));
    const low = this.minus(this.side(a, level, 0), this.side(b, level, 0));
    const high = this.minus(this.side(a, level, 1), this.side(b, level, 1));
    return this.keep(MINUS, a, b, this.resultOf(a, b, level, low, high));
  }

  not(set: States): States {
    return this.minus(ALL, set);
  }

  /** Lets some variables have any value. `blocks` is a chain of nodes, one at the first level of each variable. */
  forget(set: States, blocks: States): States {
    if (set <= ALL) return set;
    const level = this.level(set);
    let rest = blocks;
    while (this.level(rest) >> BLOCK_BITS < level >> BLOCK_BITS) rest = this.child(rest, 1);
    if (rest === ALL) return set;
    if (rest === set) return ALL;
    const known = this.recall(FORGET, set, rest);
    if (known >= 0) return known;
    const [low, high] = [this.forget(this.child(set, 0), rest), this.forget(this.child(set, 1), rest)];
    const isForgotten = this.level(rest) >> BLOCK_BITS === level >> BLOCK_BITS;
    return this.keep(FORGET, set, rest, isForgotten ? this.or(low, high) : this.node(level, low, high));
  }

  /** A set that agrees with `set` inside `care`, and is usually simpler (Coudert and Madre's "restrict"). */
  simplify(set: States, care: States): States {
    if (set <= ALL || care <= ALL) return set;
    if (set === care) return ALL;
    const known = this.recall(SIMPLIFY, set, care);
    if (known >= 0) return known;
    const level = Math.min(this.level(set), this.level(care));
    const [careLow, careHigh] = [this.side(care, level, 0), this.side(care, level, 1)];
    const [low, high] = [this.side(set, level, 0), this.side(set, level, 1)];
    let result: States;
    if (low === high) result = this.simplify(set, this.or(careLow, careHigh));
    else if (careLow === NONE) result = this.simplify(high, careHigh);
    else if (careHigh === NONE) result = this.simplify(low, careLow);
    else result = this.node(level, this.simplify(low, careLow), this.simplify(high, careHigh));
    return this.keep(SIMPLIFY, set, care, result);
  }

  /** The states after a write to one block's variable, or with `backward` (0 or 1), those before it. */
  image(set: States, relation: States, block: number, backward: number): States {
    if (set === NONE || relation === NONE) return NONE;
    const top = Math.min(this.level(set), this.level(relation));
    if (top >> BLOCK_BITS > block) return this.and(set, relation);
    const operation = IMAGE + 2 * block + backward;
    const known = this.recall(operation, set, relation);
    if (known >= 0) return known;
    const level = top & ~1;
    const [set0, set1] = [this.side(set, level, 0), this.side(set, level, 1)];
    const [was0, was1] = [this.side(relation, level, 0), this.side(relation, level, 1)];
    let low: States;
    let high: States;
    if (level >> BLOCK_BITS < block) {
      low = this.image(set0, was0, block, backward);
      high = this.image(set1, was1, block, backward);
    } else {
      const [rises, falls] = [this.side(was0, level + 1, 1), this.side(was1, level + 1, 0)];
      const stays0 = this.image(set0, this.side(was0, level + 1, 0), block, backward);
      const stays1 = this.image(set1, this.side(was1, level + 1, 1), block, backward);
      low = this.or(stays0, this.image(set1, backward ? rises : falls, block, backward));
      high = this.or(stays1, this.image(set0, backward ? falls : rises, block, backward));
    }
    return this.keep(operation, set, relation, this.node(level, low, high));
  }

  /** The blocks of the variables that a set depends on. */
  blocksOf(set: States): Set<number> {
    const [seen, blocks] = [new Set([set]), new Set<number>()];
    for (const node of seen) {
      if (node <= ALL) continue;
      blocks.add(this.level(node) >> BLOCK_BITS);
      seen.add(this.child(node, 0)).add(this.child(node, 1));
    }
    return blocks;
  }

  /** A result is often one of its operands. Those are at hand, where the table of nodes is far off in memory. */
  private resultOf(a: States, b: States, level: number, low: States, high: States): States {
    if (this.is(a, level, low, high)) return a;
    return this.is(b, level, low, high) ? b : this.node(level, low, high);
  }

  private is(set: States, level: number, low: States, high: States): boolean {
    const { nodes } = this;
    const at = set << 2;
    return nodes[at + 1] === low && nodes[at + 2] === high && nodes[at] === level;
  }

  private side(set: States, level: number, bit: number): States {
    return this.nodes[set << 2] === level ? this.nodes[(set << 2) + 1 + bit] : set;
  }

  private recall(operation: number, a: States, b: States): States {
    const { cache } = this;
    const at = (hash(operation, a, b) & this.cacheMask) << 2;
    if (cache[at + 1] === a && cache[at + 2] === b && cache[at] === operation) return cache[at + 3];
    if (--this.fuel < 0) {
      this.fuel = STEPS_AT_A_TIME;
      this.budget.spend(STEPS_AT_A_TIME);
    }
    return -1;
  }

  private keep(operation: number, a: States, b: States, result: States): States {
    const { cache } = this;
    const at = (hash(operation, a, b) & this.cacheMask) << 2;
    cache[at] = operation;
    cache[at + 1] = a;
    cache[at + 2] = b;
    cache[at + 3] = result;
    return result;
  }

  private grow(): void {
    if (this.isFull) throw new Exhausted();
    const capacity = Math.min(NODE_LIMIT, this.size * (this.size < 1 << 20 ? 4 : 2));
    const [nodes, buckets] = [new Int32Array(capacity * 4), new Int32Array(capacity)];
    const cache = this.cacheMask + 1 < CACHE_LIMIT ? new Int32Array(Math.min(capacity, CACHE_LIMIT) * 4) : this.cache;
    nodes.set(this.nodes);
    for (let node = 2; node < this.size; node++) {
      const at = node << 2;
      const bucket = hash(nodes[at], nodes[at + 1], nodes[at + 2]) & (capacity - 1);
      nodes[at + 3] = buckets[bucket];
      buckets[bucket] = node;
    }
    this.nodes = nodes;
    this.buckets = buckets;
    this.cache = cache;
    this.cacheMask = cache.length / 4 - 1;
  }
}
