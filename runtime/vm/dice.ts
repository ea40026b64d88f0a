import type { StoryInfo } from "../format/bundle.ts";
import type { Throw } from "./page.ts";

export const LCG_MODULUS = 65535;
const WORD = 2 ** 32;
const GOLDEN_STEP = 0x9e3779b9;

/** SplitMix32's finaliser. It scatters neighbouring inputs, so small seeds bias nothing. */
export function mix(input: number): number {
  let bits = Math.imul(input ^ (input >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

export function firstDiceState({ lcg }: StoryInfo, seed: number): number {
  return seed % (lcg ? LCG_MODULUS : WORD);
}

export function nextDiceState({ lcg }: StoryInfo, state: number): number {
  return lcg ? (lcg.multiplier * (state % LCG_MODULUS) + lcg.increment) % LCG_MODULUS : (state + GOLDEN_STEP) >>> 0;
}

/** The draw that a state gives, as a face from 0 to `sides - 1`. */
export function faceOf({ lcg }: StoryInfo, state: number, sides: number): number {
  return Math.floor(lcg ? ((state % LCG_MODULUS) * sides) / LCG_MODULUS : (mix(state + GOLDEN_STEP) / WORD) * sides);
}

export function sidesOf(pending: Throw): number {
  if (pending.kind === "die") return pending.high - pending.low + 1;
  return pending.options.reduce((total, option) => total + option.weight, 0);
}

/** A die's number, or the index of the option that a face lands on. */
export function resultOf(pending: Throw, face: number): number {
  if (pending.kind === "die") return pending.low + face;
  let rest = face;
  return pending.options.findIndex(({ weight }) => {
    rest -= weight;
    return rest < 0;
  });
}

/** The text's own stream: a function of the seed, the sequence and a count, so it never shifts the story's dice. */
export function textDraw(seed: number, sequence: string, count: number): number {
  let bits = mix(seed);
  for (let i = 0; i < sequence.length; i++) bits = mix(bits + sequence.charCodeAt(i));
  return mix(bits + Math.imul(count, GOLDEN_STEP));
}
