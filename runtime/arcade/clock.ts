import { TICKS_PER_SECOND } from "./limits.ts";

/** After a longer stall the level slows down instead of leaping ahead of the player. */
const LONGEST_FRAME_MS = 250;

/** Turns a display's frames, at any rate, into a steady 60 ticks a second. */
export class TickClock {
  private last: number | undefined;
  private owed = 0;

  /** How many ticks to run for the frame at `now`, in milliseconds. A `pace` of 0.5 is slow motion. */
  advance(now: number, pace = 1): number {
    const elapsed = Math.min(Math.max(now - (this.last ?? now), 0), LONGEST_FRAME_MS);
    this.last = now;
    this.owed += (elapsed * pace * TICKS_PER_SECOND) / 1000;
    // Rounding must not hold back a tick that is due.
    const ticks = Math.floor(this.owed + 1e-6);
    this.owed -= ticks;
    return ticks;
  }

  /** How far the frame is into the next tick, from 0 to 1: draw a sprite at `fromX + (x - fromX) * blend`. */
  get blend(): number {
    return Math.max(this.owed, 0);
  }

  /** Forgets the time since the last frame. Call it on a pause. */
  rest(): void {
    this.last = undefined;
  }
}
