import { along } from "../formula.ts";
import { TICKS_PER_SECOND } from "../limits.ts";
import { cosine, lengthOf, sine, within } from "../maths.ts";
import { bearingOf } from "../placement.ts";
import type { Kind, Point, Sprite } from "../state.ts";
import type { World } from "../world.ts";
import { Routes } from "./route.ts";
import type { Sighting } from "./sighting.ts";

/** A bot's sprite, at the place from which its next move will start. */
export class Body implements Point {
  x: number;
  y: number;
  readonly movesX: boolean;
  readonly movesY: boolean;
  readonly speed: number;
  /** Present when there are walls to go round. */
  private readonly routes: Routes | undefined;

  constructor(
    readonly world: World,
    readonly sprite: Sprite,
    walls: readonly Sprite[],
  ) {
    this.x = sprite.x;
    this.y = sprite.y;
    this.movesX = sprite.kind.motion[1] !== "y";
    this.movesY = sprite.kind.motion[1] !== "x";
    this.speed = Math.max(sprite.speed, 1e-3);
    this.routes = walls.length > 0 ? new Routes(world, sprite, walls) : undefined;
  }

  /** The nearest place to (x, y) that it can stand. */
  nearest(x: number, y: number): Point {
    const { world, sprite } = this;
    return {
      x: this.movesX ? within(x, sprite.width / 2, world.width - sprite.width / 2) : this.x,
      y: this.movesY ? within(y, sprite.height / 2, world.height - sprite.height / 2) : this.y,
    };
  }

  ticksTo({ x, y }: Point): number {
    return lengthOf(x - this.x, y - this.y) / this.speed;
  }

  /** Moves on to where its present order will have taken it. */
  walk(target: Point, ticks: number): void {
    const end = this.short(this.nearest(target.x, target.y));
    const share = Math.min(1, ticks / Math.max(this.ticksTo(end), 1e-9));
    this.x += (end.x - this.x) * share;
    this.y += (end.y - this.y) * share;
    this.routes?.startAt(this);
  }

  /** A place, or where a wall would stop it on the straight way there. */
  short(place: Point): Point {
    return this.routes?.stopOn(this, place) ?? place;
  }

  /** The same aim, by way of a corner if a wall is in between. */
  routed(aim: Aim): Aim | undefined {
    if (this.short(aim) === aim) return aim;
    const way = this.movesX && this.movesY ? this.routes?.towards(this, aim) : undefined;
    return way && { ...way.corner, time: Math.max(aim.time, way.length / this.speed) };
  }
}

/** A place to go, and how many ticks it takes to pay off. */
export interface Aim extends Point {
  time: number;
}

/** Nothing is planned further ahead than ten seconds. */
const FURTHEST = 600;

/** Where a bat or a basket on a rail meets a sprite: where that sprite next crosses the rail. */
function meetOnRail(body: Body, seen: Sighting): Aim | undefined {
  const { sprite } = seen;
  const offsetAt = (time: number): number => (body.movesX ? seen.yAt(time) - body.y : seen.xAt(time) - body.x);
  const depth = (body.movesX ? body.sprite.height + sprite.height : body.sprite.width + sprite.width) / 2;
  const breadth = (body.movesX ? body.sprite.width + sprite.width : body.sprite.height + sprite.height) / 2;
  let before = offsetAt(0);
  for (let time = 0, step = 0; time < FURTHEST; step = 3 + time / 8, time += step) {
    const offset = offsetAt(time);
    const side = Math.sign(before);
    if (offset * side < depth) {
      const early = before * side > depth ? (step * (depth - offset * side)) / ((before - offset) * side) : 0;
      const place = body.nearest(seen.xAt(time - early), seen.yAt(time - early));
      const missed = lengthOf(place.x - seen.xAt(time - early), place.y - seen.yAt(time - early)) > depth + breadth;
      if (!missed && body.ticksTo(place) - breadth / body.speed <= time) return { ...place, time: time - early };
    }
    before = offset;
  }
  return undefined;
}

/** The soonest place at which the body can meet a sprite. */
export function meet(body: Body, seen: Sighting): Aim | undefined {
  if (!body.movesX || !body.movesY) return meetOnRail(body, seen);
  const { sprite } = seen;
  const reach = Math.min(body.sprite.width + sprite.width, body.sprite.height + sprite.height) / 2;
  for (let time = 0; time < FURTHEST; time += 3 + time / 8) {
    const x = seen.xAt(time);
    const y = seen.yAt(time);
    const place = body.nearest(x, y);
    const inField = Math.abs(place.x - x) < reach && Math.abs(place.y - y) < reach;
    if (inField && body.ticksTo(place) <= time + reach / 2 / body.speed) return { x: place.x, y: place.y, time };
  }
  return undefined;
}

/** How far along a bat, from -1 to 1, to take a ball at `place` so that it leaves for `mark`. */
export function slantTowards(body: Body, place: Point, mark: Point | undefined): number | undefined {
  if (!mark || (body.movesX && body.movesY)) return undefined;
  const aside = body.movesX ? mark.x - place.x : mark.y - place.y;
  // A bat's range of angles is about a radian each way, where a sine is near enough to its angle.
  return aside / Math.max(lengthOf(mark.x - place.x, mark.y - place.y), 1);
}

/** A kind's usual course: a unit vector, and pixels a tick. */
export interface Course extends Point {
  speed: number;
}

export function courseOf(world: World, shot: Kind): Course {
  const angle = bearingOf(shot) + along(shot.rules.angle, 0.5, world);
  const speed = Math.max(along(shot.rules.speed, 0.5, world) / TICKS_PER_SECOND, 1e-3);
  return { x: sine(angle), y: -cosine(angle), speed };
}

/** Where to stand so that a shot fired on arriving meets a sprite. */
export function lineUp(body: Body, seen: Sighting, course: Course): Aim | undefined {
  let place: Point = body;
  let flight = 0;
  let miss = 0;
  for (let round = 0; round < 4; round++) {
    const time = body.ticksTo(place) + flight;
    const x = seen.xAt(time);
    const y = seen.yAt(time);
    const range = (x - place.x) * course.x + (y - place.y) * course.y;
    if (range < 0) return undefined;
    flight = range / course.speed;
    place = body.nearest(x - course.x * range, y - course.y * range);
    miss = Math.abs((x - place.x) * course.y - (y - place.y) * course.x);
  }
  const inReach = miss < Math.max(seen.sprite.width, seen.sprite.height);
  return inReach ? { x: place.x, y: place.y, time: body.ticksTo(place) + flight / 2 } : undefined;
}
