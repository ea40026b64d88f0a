import type { Edge } from "../../format/level.ts";
import { holds } from "../formula.ts";
import { type Dice, lengthOf } from "../maths.ts";
import type { Kind, Point, Sprite } from "../state.ts";
import type { World } from "../world.ts";
import type { Traits } from "./skills.ts";
import type { Stakes } from "./stakes.ts";

/** Where a centre turns back on one axis; infinite where it does not. */
type Walls = [low: number, high: number];

function rebound(position: number, [low, high]: Walls): number {
  let place = position;
  for (let turns = 0; turns < 4 && (place < low || place > high); turns++)
    place = 2 * (place < low ? low : high) - place;
  return place;
}

function turnsAt(world: World, kind: Kind, edge: Edge): boolean {
  if (kind.motion[0] === "wander" || kind.motion[0] === "flee") return true;
  return world.rules.touches.some(
    (rule) =>
      rule.edges.includes(edge) &&
      rule.sprites.includes(kind.index) &&
      rule.effects.some(([op, target]) => op === "bounce" && target === kind.index) &&
      holds(rule.if, world),
  );
}

/** A sprite as a bot believes it to be. Times count from when the bot's next move will start. */
export class Sighting {
  private readonly vx: number;
  private readonly vy: number;
  private readonly gravity: number;
  private readonly wallsX: Walls;
  private readonly wallsY: Walls;
  private readonly delay: number;

  constructor(
    world: World,
    readonly sprite: Sprite,
    traits: Traits,
    dice: Dice,
  ) {
    const { kind, x, y, width, height } = sprite;
    const error = lengthOf(sprite.vx, sprite.vy) * traits.misjudgement;
    this.vx = sprite.vx + error * dice.bell();
    this.vy = sprite.vy + error * dice.bell();
    this.gravity = kind.motion[0] === "drift" ? sprite.gravity : 0;
    this.delay = traits.reaction;
    const wall = (edge: Edge, place: number, open: number): number => (turnsAt(world, kind, edge) ? place : open);
    this.wallsX = [
      wall("left", Math.min(x, width / 2), -Infinity),
      wall("right", Math.max(x, world.width - width / 2), Infinity),
    ];
    this.wallsY = [
      wall("top", Math.min(y, height / 2), -Infinity),
      wall("bottom", Math.max(y, world.height - height / 2), Infinity),
    ];
  }

  xAt(time: number): number {
    return rebound(this.sprite.x + this.vx * (time + this.delay), this.wallsX);
  }

  yAt(time: number): number {
    const ticks = time + this.delay;
    return rebound(this.sprite.y + (this.vy + (this.gravity * ticks) / 2) * ticks, this.wallsY);
  }
}

/** The sprites that a bot takes in at a glance: the nearest dangers, and the nearest things that it wants. */
export function lookAround(
  world: World,
  own: Sprite,
  at: Point,
  stakes: Stakes,
  traits: Traits,
  dice: Dice,
): Sighting[] {
  type Noticed = { sprite: Sprite; distance: number };
  const dangers: Noticed[] = [];
  const wants: Noticed[] = [];
  const ahead = 2 * traits.reaction;
  for (const { index, sprites } of world.kinds) {
    const touch = stakes.touch[index];
    if (touch === 0 && stakes.shots.every(({ hit }) => hit[index] === 0)) continue;
    const list = touch < 0 ? dangers : wants;
    for (const sprite of sprites) {
      if (sprite === own) continue;
      const distance = lengthOf(sprite.x + sprite.vx * ahead - at.x, sprite.y + sprite.vy * ahead - at.y);
      if (list.length === traits.attention && distance >= list[list.length - 1].distance) continue;
      if (dice.next() < traits.oversight) continue;
      let place = Math.min(list.length, traits.attention - 1);
      for (; place > 0 && list[place - 1].distance > distance; place--) list[place] = list[place - 1];
      list[place] = { sprite, distance };
    }
  }
  return [...dangers, ...wants].map(({ sprite }) => new Sighting(world, sprite, traits, dice));
}
