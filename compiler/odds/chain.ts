import type { Tick } from "./limits.ts";

/** A loop of states with every decision fixed: a Markov chain, which play leaves sooner or later. */
export interface Chain {
  /** A state's steps within the chain run from `firstStep[state]` up to `firstStep[state + 1]`. */
  firstStep: Int32Array;
  targets: Int32Array;
  chances: Float64Array;
  /** The chance of leaving the chain in one step. */
  leaves: Float64Array;
  /** The chance of leaving in one step and going on to the ending in question. */
  wins: Float64Array;
}

/** Below the twelve digits that are reported. */
const TOLERANCE = 1e-13;
const SMALL_CHAIN = 64;
const QUICK_SWEEPS = 400;
const MOST_ENTRIES = 2_000_000;

/** Takes the states out one by one. Nothing is subtracted, so no digits are lost however rare the way out is. */
function eliminate(chain: Chain, tick: Tick): Float64Array | undefined {
  const { firstStep, targets, chances } = chain;
  if (firstStep[chain.wins.length] > MOST_ENTRIES) return undefined;
  const [leaves, wins] = [chain.leaves.slice(), chain.wins.slice()];
  const rows = Array.from(wins, () => new Map<number, number>());
  const sources = Array.from(wins, (): number[] => []);
  let entries = 0;
  const add = (from: number, to: number, chance: number): void => {
    // A step to itself only delays a state, and is accounted for when the row is scaled to 1.
    if (from === to) return;
    const known = rows[from].get(to);
    if (known === undefined) {
      sources[to].push(from);
      entries++;
    }
    rows[from].set(to, (known ?? 0) + chance);
  };
  for (let state = 0; state < rows.length; state++) {
    for (let step = firstStep[state]; step < firstStep[state + 1]; step++) add(state, targets[step], chances[step]);
  }
  const totals = new Float64Array(rows.length);
  for (const [state, row] of rows.entries()) {
    totals[state] = [...row.values()].reduce((sum, chance) => sum + chance, leaves[state]) || 1;
    for (const source of sources[state]) {
      if (source < state) continue;
      const share = (rows[source].get(state) as number) / totals[state];
      rows[source].delete(state);
      leaves[source] += share * leaves[state];
      wins[source] += share * wins[state];
      for (const [target, chance] of row) add(source, target, share * chance);
      tick(row.size);
      if (entries > MOST_ENTRIES) return undefined;
    }
  }
  for (let state = rows.length - 1; state >= 0; state--) {
    for (const [target, chance] of rows[state]) wins[state] += chance * wins[target];
    wins[state] /= totals[state];
  }
  return wins;
}

/**
 * Sweeps the chances of having left, and of having won, through the chain. Play that has not yet left wins at a rate
 * between the lowest and the highest seen so far, which bounds the error (Quatmann and Katoen's sound value iteration).
 */
function iterate(chain: Chain, sweeps: number, tick: Tick): Float64Array | undefined {
  const { firstStep, targets, chances, leaves, wins } = chain;
  const left = new Float64Array(wins.length);
  const won = new Float64Array(wins.length);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    let [lowest, highest, leastLeft] = [1, 0, 1];
    for (let state = 0; state < wins.length; state++) {
      let hasLeft = leaves[state];
      let hasWon = wins[state];
      for (let step = firstStep[state]; step < firstStep[state + 1]; step++) {
        hasLeft += chances[step] * left[targets[step]];
        hasWon += chances[step] * won[targets[step]];
      }
      left[state] = hasLeft;
      won[state] = hasWon;
      lowest = Math.min(lowest, hasWon / hasLeft);
      highest = Math.max(highest, hasWon / hasLeft);
      leastLeft = Math.min(leastLeft, hasLeft);
    }
    if (leastLeft > 0 && (1 - leastLeft) * (highest - lowest) <= TOLERANCE * highest) {
      return won.map((hasWon, state) => hasWon / left[state]);
    }
    tick(wins.length);
  }
  return undefined;
}

/** Each state's chance of the ending. Sweeps suit a tangled chain, and elimination a long thin one. */
export function solveChain(chain: Chain, tick: Tick): Float64Array {
  const swept = chain.wins.length > SMALL_CHAIN ? iterate(chain, QUICK_SWEEPS, tick) : undefined;
  // The last resort ends with an answer, or when `tick` throws.
  return swept ?? eliminate(chain, tick) ?? (iterate(chain, Infinity, tick) as Float64Array);
}
