export { Autopilot, playWithBot } from "./bots/autopilot.ts";
export { TickClock } from "./clock.ts";
export { MAX_SPRITES } from "./limits.ts";
export { type Seat, Simulation, skipLevel } from "./simulation.ts";
export type { Input, Kind, Point, Sprite } from "./state.ts";
export { validateLevels } from "./validate.ts";
