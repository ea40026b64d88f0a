import type { PlayableBundle } from "../../runtime/format/bundle.ts";
import { INT_MAX, INT_MIN, type Value } from "../../runtime/format/code.ts";
import { type Folding, findFoldings, folded } from "./counters.ts";
import { IntList } from "./int-list.ts";
import { TOO_MANY_STATES, Unsolvable } from "./limits.ts";
import type { Point, Points } from "./points.ts";

/** Where a live slot sits in a packed state. */
interface Field {
  slot: number;
  word: number;
  shift: number;
  mask: number;
  min: number;
  isText: boolean;
  folding?: Folding;
}

interface Layout {
  fields: Field[];
  words: number;
}

// Together with the limit on moves, these keep the whole search under about 600 MB.
const MOST_STATES = 3_000_000;
const MOST_WORDS = 2 ** 25;

/** Numbers the distinct states. A state is a point and its live slots, packed into words. */
export class StateTable {
  private readonly words = new IntList();
  private readonly starts = new IntList();
  private readonly hashes = new IntList();
  /** Open addressing; each bucket holds a state's number plus 1. */
  private buckets = new Int32Array(1024);
  private readonly layouts: Layout[] = [];
  private readonly foldings: (Folding | undefined)[];
  private readonly texts: Value[] = [];
  private readonly packed: Int32Array;

  constructor(
    private readonly bundle: PlayableBundle,
    private readonly points: Points,
  ) {
    this.foldings = findFoldings(bundle);
    this.packed = new Int32Array(bundle.slots.length + 1);
  }

  get size(): number {
    return this.starts.length;
  }

  /** The state's number. A new one takes the next. */
  intern(point: Point, values: Value[]): number {
    const length = this.pack(point, values);
    const { packed, buckets } = this;
    let hash = 0;
    for (let word = 0; word < length; word++) {
      hash = Math.imul(hash ^ packed[word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    let bucket = hash & (buckets.length - 1);
    for (; buckets[bucket]; bucket = (bucket + 1) & (buckets.length - 1)) {
      const state = buckets[bucket] - 1;
      if (this.hashes.items[state] === hash && this.isPacked(state, length)) return state;
    }
    if (this.size >= MOST_STATES || this.words.length > MOST_WORDS) throw new Unsolvable(TOO_MANY_STATES);
    this.starts.push(this.words.length);
    this.hashes.push(hash);
    for (let word = 0; word < length; word++) this.words.push(packed[word]);
    buckets[bucket] = this.size;
    if (this.size * 2 > buckets.length) this.grow();
    return this.size - 1;
  }

  /** Writes a state's live slots into `values`. Whatever the others hold, it changes nothing. */
  restore(state: number, values: Value[]): Point {
    const start = this.starts.items[state];
    const words = this.words.items;
    for (const { slot, word, shift, mask, min, isText } of this.layouts[words[start]].fields) {
      const value = (((words[start + word] >>> shift) & mask) + min) | 0;
      values[slot] = isText ? this.texts[value] : value;
    }
    return this.points.all[words[start]];
  }

  private pack(point: Point, values: Value[]): number {
    this.layouts[point.index] ??= this.layOut(point);
    const { fields, words } = this.layouts[point.index];
    const { packed } = this;
    packed[0] = point.index;
    for (let word = 1; word < words; word++) packed[word] = 0;
    for (const { slot, word, shift, min, isText, folding } of fields) {
      const value = isText ? this.textNumber(values[slot]) : (values[slot] as number);
      packed[word] |= ((folding ? folded(value, folding) : value) - min) << shift;
    }
    return words;
  }

  private textNumber(text: Value): number {
    const known = this.texts.indexOf(text);
    return known < 0 ? this.texts.push(text) - 1 : known;
  }

  private rangeOf(slot: number): [min: number, max: number] {
    const { kind, type, values, min = kind === "visits" ? 0 : INT_MIN, max = INT_MAX } = this.bundle.slots[slot];
    if (type === "bool") return [0, 1];
    if (type === "text") return [0, INT_MAX];
    if (values) return [0, values.length - 1];
    const folding = this.foldings[slot];
    return [min, folding ? Math.min(max, folding.top + folding.period - 1) : max];
  }

  private layOut(point: Point): Layout {
    let word = 0;
    let used = 32;
    const fields = this.points.liveSlots(point).map((slot): Field => {
      const folding = this.foldings[slot];
      const [min, max] = this.rangeOf(slot);
      const bits = 32 - Math.clz32(Math.max(1, max - min));
      if (used + bits > 32) [word, used] = [word + 1, 0];
      used += bits;
      const isText = this.bundle.slots[slot].type === "text";
      return { slot, word, shift: used - bits, mask: -1 >>> (32 - bits), min, isText, folding };
    });
    return { fields, words: word + 1 };
  }

  private isPacked(state: number, length: number): boolean {
    const start = this.starts.items[state];
    for (let word = 0; word < length; word++) if (this.words.items[start + word] !== this.packed[word]) return false;
    return true;
  }

  private grow(): void {
    const buckets = new Int32Array(this.buckets.length * 4);
    for (let state = 0; state < this.size; state++) {
      let bucket = this.hashes.items[state] & (buckets.length - 1);
      while (buckets[bucket]) bucket = (bucket + 1) & (buckets.length - 1);
      buckets[bucket] = state + 1;
    }
    this.buckets = buckets;
  }
}
