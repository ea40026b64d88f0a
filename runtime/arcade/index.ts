export type { BotSkill, BuiltInSound } from "../format/level.ts";
export { Autopilot, type BotResult, GIVE_UP_SECONDS, playWithBot, type Skill } from "./bots/autopilot.ts";
export { TickClock } from "./clock.ts";
export { MAX_SPRITES, TICKS_PER_SECOND } from "./limits.ts";
export { Dice } from "./maths.ts";
export { type Seat, Simulation, skipLevel } from "./simulation.ts";
export type { HudRow, Input, Kind, LevelEvent, Look, Point, Sprite } from "./state.ts";
export { validateLevels } from "./validate.ts";
