import type { BotSkill } from "../../format/level.ts";

/** How a bot falls short of perfect play, as a person does. */
export interface Traits {
  /** It looks this many ticks apart, and acts on a look this many ticks later. */
  reaction: number;
  /** How far its hand strays, in pixels: a standard deviation. */
  tremor: number;
  /** How far it misjudges a sprite's velocity, as a share of that sprite's speed: a standard deviation. */
  misjudgement: number;
  /** The chance that a look misses a given sprite. */
  oversight: number;
  /** How many sprites it can keep in mind. */
  attention: number;
  /** How many ticks ahead it sees danger. */
  foresight: number;
  /** The berth that it gives danger, in pixels. */
  caution: number;
}

export const TRAITS: Record<BotSkill, Traits> = {
  novice: { reaction: 18, tremor: 18, misjudgement: 0.25, oversight: 0.2, attention: 5, foresight: 45, caution: 8 },
  average: { reaction: 12, tremor: 10, misjudgement: 0.14, oversight: 0.08, attention: 9, foresight: 50, caution: 12 },
  expert: { reaction: 7, tremor: 3, misjudgement: 0.04, oversight: 0.01, attention: 16, foresight: 55, caution: 12 },
};
