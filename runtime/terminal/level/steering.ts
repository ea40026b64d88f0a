import type { Input, Point, Seat, Simulation } from "../../arcade/index.ts";
import { RELOAD_TICKS, TICKS_PER_SECOND } from "../../arcade/limits.ts";
import { within } from "../../arcade/maths.ts";

/** A key moves the target as far as the sprite goes in this many seconds. */
const STEP_SECONDS = 0.1;
/** A held key repeats faster than that. Kept this many steps ahead at most, the sprite stops when the key does. */
const LEAD_STEPS = 2;

const DIRECTIONS: Record<string, [seat: Seat, axis: keyof Point, sign: number]> = {
  up: [0, "y", -1],
  down: [0, "y", 1],
  left: [0, "x", -1],
  right: [0, "x", 1],
  w: [1, "y", -1],
  s: [1, "y", 1],
  a: [1, "x", -1],
  d: [1, "x", 1],
};

/** A terminal reports no key releases, so keys and the mouse move a target that the sprite follows. */
export class Steering {
  private readonly targets: (Point | undefined)[] = [];
  /** The tick until which each seat asks to fire. */
  private readonly firingUntil = [0, 0];
  private mouseHeld = false;

  constructor(private readonly simulation: Simulation) {}

  press(key: string): void {
    const { simulation } = this;
    if (key === " " || key === "f") this.fire(key === "f" && simulation.twoPlayers ? 1 : 0);
    if (!Object.hasOwn(DIRECTIONS, key)) return;
    const [wantedSeat, axis, sign] = DIRECTIONS[key];
    const seat = simulation.twoPlayers ? wantedSeat : 0;
    const sprite = simulation.spriteOf(seat);
    if (!sprite) return;
    const step = sprite.speed * TICKS_PER_SECOND * STEP_SECONDS;
    const lead = step * LEAD_STEPS;
    const { x, y } = this.targets[seat] ?? sprite;
    const target = { x: within(x, sprite.x - lead, sprite.x + lead), y: within(y, sprite.y - lead, sprite.y + lead) };
    // A key against the way that it is going turns it round at once.
    const ahead = Math.max(0, (target[axis] - sprite[axis]) * sign);
    target[axis] = sprite[axis] + sign * Math.min(ahead + step, lead);
    this.targets[seat] = target;
  }

  point(target: Point, held: boolean): void {
    this.targets[0] = target;
    if (held && !this.mouseHeld) this.fire(0);
    this.mouseHeld = held;
  }

  letGo(): void {
    this.mouseHeld = false;
  }

  inputs(): Input[] {
    return this.firingUntil.map((until, seat) => ({
      target: this.targets[seat],
      fire: this.simulation.tick < until || (seat === 0 && this.mouseHeld),
    }));
  }

  /** Asking for as long as a reload takes gives exactly one shot, whenever the last one went. */
  private fire(seat: Seat): void {
    this.firingUntil[seat] = this.simulation.tick + RELOAD_TICKS;
  }
}
