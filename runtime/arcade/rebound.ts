import { type Contact, positionAt } from "./contact.ts";
import { cosine, lengthOf, sine, within } from "./maths.ts";
import { isSteered, type Sprite } from "./state.ts";
import type { World } from "./world.ts";

/** How far from straight back a ball leaves the very end of a bat, in degrees. */
const BAT_ANGLE = 60;

interface Surface {
  /** What `sprite` met; undefined for an edge. */
  body: Sprite | undefined;
  normalX: number;
  normalY: number;
}

function surfaceFor(sprite: Sprite, contact: Contact): Surface {
  if (sprite === contact.sprite) return { body: contact.other, normalX: contact.normalX, normalY: contact.normalY };
  return { body: contact.sprite, normalX: -contact.normalX, normalY: -contact.normalY };
}

/** A push may not take a sprite further out of the field than it went by itself. */
function pushed(to: number, centre: number, from: number, size: number, field: number): number {
  return within(to, Math.min(centre, from, size / 2), Math.max(centre, from, field - size / 2));
}

/** Sets a sprite flush against a surface, if it has gone past it. */
function setFlush(world: World, sprite: Sprite, { body, normalX, normalY }: Surface): void {
  if (normalX) {
    const face = body ? body.x + (normalX * body.width) / 2 : normalX > 0 ? 0 : world.width;
    const flush = face + (normalX * sprite.width) / 2;
    if ((flush - sprite.x) * normalX > 0) sprite.x = pushed(flush, sprite.x, sprite.fromX, sprite.width, world.width);
  } else {
    const face = body ? body.y + (normalY * body.height) / 2 : normalY > 0 ? 0 : world.height;
    const flush = face + (normalY * sprite.height) / 2;
    if ((flush - sprite.y) * normalY > 0) sprite.y = pushed(flush, sprite.y, sprite.fromY, sprite.height, world.height);
    sprite.fall = 0;
  }
}

/** Stops a sprite at a surface, and lets it slide along. */
export function block(world: World, sprite: Sprite, contact: Contact): void {
  const surface = surfaceFor(sprite, contact);
  setFlush(world, sprite, surface);
  if (sprite.vx * surface.normalX < 0) sprite.vx = 0;
  if (sprite.vy * surface.normalY < 0) sprite.vy = 0;
  sprite.blockedAt = world.tick;
  sprite.blocker = surface.body;
}

/** A bat that slides one way sends the ball the other way, even from its end. */
function leaveBat(ball: Sprite, bat: Sprite, surface: Surface, time: number): void {
  const axes = bat.kind.motion[1];
  const upright = axes === "y" || (axes === "xy" && surface.normalX !== 0);
  const from = positionAt(ball, time);
  const to = positionAt(bat, time);
  const across = (2 * (from.x - to.x)) / (bat.width + ball.width);
  const down = (2 * (from.y - to.y)) / (bat.height + ball.height);
  const angle = BAT_ANGLE * within(upright ? down : across, -1, 1);
  const speed = lengthOf(ball.vx, ball.vy);
  const away = (Math.sign(upright ? across : down) || -1) * speed * cosine(angle);
  const aside = speed * sine(angle);
  ball.vx = upright ? away : aside;
  ball.vy = upright ? aside : away;
}

export function bounce(world: World, sprite: Sprite, contact: Contact): void {
  if (isSteered(sprite.kind.motion)) {
    block(world, sprite, contact);
    return;
  }
  const surface = surfaceFor(sprite, contact);
  const { body, normalX, normalY } = surface;
  if (sprite.bouncedAt === world.tick) {
    // It has had its one bounce, but a bat must not press it through an edge.
    if (!body) setFlush(world, sprite, surface);
    return;
  }
  const approaching = sprite.vx * normalX + sprite.vy * normalY < 0;
  if (body && isSteered(body.kind.motion)) leaveBat(sprite, body, surface, contact.enter);
  else if (approaching && normalX) sprite.vx = -sprite.vx;
  else if (approaching) sprite.vy = -sprite.vy;
  // The rest of its move was never checked for touches in the new direction, so it is not made.
  const stop = approaching || contact.enter > 0 ? contact.enter : contact.exit;
  if (stop < 1) Object.assign(sprite, positionAt(sprite, stop));
  if (approaching || body) sprite.bouncedAt = world.tick;
  setFlush(world, sprite, surface);
}
