import type { BuiltInSound, Effect, TouchRule } from "../format/level.ts";
import { type Contact, placeOf } from "./contact.ts";
import { numberOf } from "./formula.ts";
import { spawnOne } from "./placement.ts";
import { block, bounce } from "./rebound.ts";
import type { Sprite } from "./state.ts";
import type { World } from "./world.ts";

export interface Touch {
  rule: TouchRule;
  contact: Contact;
}

/** In a rule that names a kind, an effect on it means the one that touched. Elsewhere it means them all. */
function spritesMeant(world: World, kind: number, touch: Touch | undefined): Sprite[] {
  if (!touch || !(touch.rule.sprites.includes(kind) || touch.rule.others.includes(kind))) {
    return world.kinds[kind].count > 0 ? world.kinds[kind].sprites : [];
  }
  const { sprite, other } = touch.contact;
  return (other ? [sprite, other] : [sprite]).filter((party) => party.kind.index === kind);
}

/** `bounce` and `block`, which go on holding a sprite back for as long as a touch lasts. */
export function applyPhysics(world: World, effect: Effect, contact: Contact): void {
  if (effect[0] !== "bounce" && effect[0] !== "block") return;
  const act = effect[0] === "bounce" ? bounce : block;
  if (contact.sprite.kind.index === effect[1]) act(world, contact.sprite, contact);
  if (contact.other?.kind.index === effect[1]) act(world, contact.other, contact);
}

function play({ events }: World, sound: number | BuiltInSound): void {
  if (!events.some((event) => event.type === "sound" && event.sound === sound))
    events.unshift({ type: "sound", sound });
}

export function applyEffects(world: World, effects: readonly Effect[], touch?: Touch): void {
  const place = touch && placeOf(touch.contact);
  for (const effect of effects) {
    switch (effect[0]) {
      case "set": {
        const change = world.setCounter(effect[1], numberOf(effect[2], world));
        if (change && place) world.events.push({ type: "count", counter: effect[1], change, ...place });
        break;
      }
      case "remove":
        for (const sprite of spritesMeant(world, effect[1], touch)) {
          if (!sprite.alive) continue;
          world.remove(sprite);
          world.events.push({ type: "remove", sprite });
        }
        break;
      case "spawn":
        spawnOne(world, world.kinds[effect[1]], place);
        break;
      case "sound": {
        const sound = numberOf(effect[1], world);
        if (world.bundle.sounds[sound]) play(world, sound);
        break;
      }
      case "beep":
        play(world, effect[1]);
        break;
      case "finish":
        world.outcome ??= world.level.outcomes[effect[1]];
        break;
      default:
        if (touch) applyPhysics(world, effect, touch.contact);
    }
  }
}
