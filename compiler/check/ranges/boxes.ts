import { type Comparison, isComparison, MIRRORED, OPPOSITE, type Term } from "../graph/terms.ts";
import { between, hull, type Interval, rangeOfTerm } from "./interval.ts";

/** A range for every variable, as a tree that shares what it does not change: a story may have thousands. */
export type Box = Interval | readonly Box[];

const BITS = 3;
const WIDTH = 1 << BITS;

export type Merge = (older: Interval, newer: Interval, variable: number) => Interval;

export class Boxes {
  /** How many parts of trees have been made or compared. */
  steps = 0;
  private readonly topShift: number;

  constructor(variableCount: number) {
    let shift = 0;
    while (WIDTH << shift < variableCount) shift += BITS;
    this.topShift = shift;
  }

  of(ranges: readonly Interval[]): Box {
    let level: readonly Box[] = ranges;
    for (let shift = 0; shift < this.topShift; shift += BITS) {
      const below = level;
      level = Array.from({ length: Math.ceil(below.length / WIDTH) }, (_, i) =>
        below.slice(i * WIDTH, (i + 1) * WIDTH),
      );
    }
    return level;
  }

  get(box: Box, variable: number): Interval {
    let part = box;
    for (let shift = this.topShift; shift >= 0; shift -= BITS) part = (part as Box[])[(variable >> shift) % WIDTH];
    return part as Interval;
  }

  set(box: Box, variable: number, range: Interval): Box {
    const { low, high } = this.get(box, variable);
    return low === range.low && high === range.high ? box : this.replace(box, variable, range, this.topShift);
  }

  rangeOf(term: Term, box: Box): Interval {
    return rangeOfTerm(term, (variable) => this.get(box, variable));
  }

  /** Gives back `older` itself if it already holds `newer`. */
  join(older: Box, newer: Box, merge: Merge = hull, shift = this.topShift, base = 0): Box {
    if (older === newer) return older;
    if (shift < 0) return merge(older as Interval, newer as Interval, base);
    this.steps++;
    const olds = older as Box[];
    const news = newer as Box[];
    let joined = olds;
    let isNewer = true;
    for (let i = 0; i < olds.length; i++) {
      if (olds[i] === news[i]) continue;
      const part = this.join(olds[i], news[i], merge, shift - BITS, base + (i << shift));
      isNewer &&= part === news[i];
      if (part === olds[i]) continue;
      if (joined === olds) joined = olds.slice();
      joined[i] = part;
    }
    return joined !== olds && isNewer ? newer : joined;
  }

  /** Narrows a box to where a condition holds, or does not. Gives nothing if that is nowhere. */
  assume(box: Box | undefined, term: Term, holds: boolean): Box | undefined {
    if (!box) return undefined;
    this.steps++;
    const { op, parts } = term;
    if (op === "not") return this.assume(box, parts[0], !holds);
    if (op === "and" || op === "or") {
      const first = this.assume(box, parts[0], holds);
      if (holds === (op === "and")) return this.assume(first, parts[1], holds);
      if (first === box) return box;
      const second = this.assume(box, parts[1], holds);
      return first && second ? this.join(first, second) : (first ?? second);
    }
    const { low, high } = this.rangeOf(term, box);
    if (low === high) return low === +holds ? box : undefined;
    if (op === "variable") return this.set(box, term.value, between(+holds));
    if (!isComparison(op)) return box;
    const relation = holds ? op : OPPOSITE[op];
    return this.bound(this.bound(box, parts[0], relation, parts[1]), parts[1], MIRRORED[relation], parts[0]);
  }

  private bound(box: Box | undefined, subject: Term, relation: Comparison, other: Term): Box | undefined {
    if (!box || subject.op !== "variable") return box;
    let { low, high } = this.get(box, subject.value);
    const limit = this.rangeOf(other, box);
    if (relation === "!=") {
      if (limit.low === low && limit.high === low) low++;
      if (limit.low === high && limit.high === high) high--;
    } else {
      if (relation[0] !== ">") high = Math.min(high, limit.high - +(relation === "<"));
      if (relation[0] !== "<") low = Math.max(low, limit.low + +(relation === ">"));
    }
    return low > high ? undefined : this.set(box, subject.value, between(low, high));
  }

  private replace(box: Box, variable: number, range: Interval, shift: number): Box {
    if (shift < 0) return range;
    const copy = (box as Box[]).slice();
    const index = (variable >> shift) % WIDTH;
    copy[index] = this.replace(copy[index], variable, range, shift - BITS);
    return copy;
  }
}
