import { mix } from "../../runtime/vm/dice.ts";
import type { StateSpace } from "./state-space.ts";

/**
 * With no more states than can be solved, 3 million, two of this many walks would end in the same one more than
 * 9,999 times in 10,000, however the states are weighted: it is the birthday problem.
 */
const WALKS = 8000;
const LENGTHS = [16, 32, 64, 128, 256];

/** Whether random walks show far too many states to solve. It spares the wait of finding that out one by one. */
export function isHopeless(space: StateSpace): boolean {
  let draws = 0;
  const walk = (length: number): number => {
    let node = space.start;
    for (let step = 0; step < length && node >= space.outcomes; step++) {
      const moves = space.open(node);
      let move = mix(++draws) % moves;
      while (space.weightOf(move) === 0) move = (move + 1) % moves;
      node = space.make(move);
    }
    return node;
  };
  return LENGTHS.some((length) => {
    const ends = new Set<number>();
    for (let tries = 0; tries < 4 * ends.size + 100; tries++) {
      const node = walk(length);
      if (node < space.outcomes) continue;
      if (ends.has(node)) return false;
      if (ends.add(node).size === WALKS) return true;
    }
    return false;
  });
}
