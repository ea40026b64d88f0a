import type { PlayableBundle } from "../../format/bundle.ts";
import type { BotSkill } from "../../format/level.ts";
import type { LevelResult, LevelStart } from "../../vm/page.ts";
import { TICKS_PER_SECOND } from "../limits.ts";
import { type Seat, Simulation } from "../simulation.ts";
import type { Input } from "../state.ts";
import { Bot } from "./bot.ts";

export type Skill = "idle" | BotSkill;

/** A bot gives up on a level this long after its clock ran out, or after its start if it has none. */
const GIVE_UP_SECONDS = 300;

/** However long the clock, a bot plays for no more than this. */
const LONGEST_SECONDS = 3600;

/** A bot in a player's seat. Ask it for one input before each tick; it may take over at any time. */
export class Autopilot {
  private readonly bot: Bot;

  constructor(
    private readonly simulation: Simulation,
    private readonly seat: Seat = 0,
    skill: BotSkill = "expert",
    seed = simulation.seed,
  ) {
    this.bot = new Bot(simulation, skill, seed, -1 - seat);
  }

  input(): Input {
    const sprite = this.simulation.spriteOf(this.seat);
    // With nothing to steer there may still be a fixed gun.
    return sprite ? this.bot.steer(sprite) : { fire: true };
  }
}

export interface BotResult extends LevelResult {
  /** The bot gave up. So that a story can go on, `outcome` is then the first that is not the goal, if there is one. */
  unfinished?: true;
}

/**
 * Plays a level to its end. `seed` is for the bot's own slips; the level's chance comes from `start.seed`.
 * An average bot takes the second seat, if there is one.
 */
export function playWithBot(bundle: PlayableBundle, start: LevelStart, skill: Skill, seed: number): BotResult {
  const simulation = new Simulation(bundle, start);
  const first = skill === "idle" ? undefined : new Autopilot(simulation, 0, skill, seed);
  const second = new Autopilot(simulation, 1, "average", seed);
  const lastTick = Math.min(
    (simulation.duration ?? 0) + GIVE_UP_SECONDS * TICKS_PER_SECOND,
    LONGEST_SECONDS * TICKS_PER_SECOND,
  );
  while (simulation.outcome === undefined && simulation.tick < lastTick) {
    simulation.step([first?.input(), second.input()]);
  }
  const { outcomes, rules } = simulation.level;
  const fallback = outcomes.find((_, index) => index !== rules.goal) ?? outcomes[0];
  return simulation.result ?? { ...simulation.resultFor(fallback), unfinished: true };
}
