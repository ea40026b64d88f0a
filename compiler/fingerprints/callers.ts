import { NO_CALLER, type PlayableBundle, sceneAt } from "../../runtime/format/bundle.ts";
import { descriptionOf } from "../../runtime/format/opcodes.ts";
import { addTo } from "../groups.ts";

/** A scene that runs under more calls than this lists none, and a loader then trusts the save's. */
const MOST_CALLERS = 200;

/** The scenes that play can reach from these addresses, without going into a further call. */
function scenesFrom(bundle: PlayableBundle, origins: number[]): Set<number> {
  const { code } = bundle;
  const reached = new Set(origins);
  const scenes = new Set(origins.map((origin) => sceneAt(bundle, origin)));
  for (const address of reached) {
    if (address >= code.length) continue;
    const { fallsThrough, targets, stack, enters } = descriptionOf(code[address]);
    if (fallsThrough) reached.add(address + 1);
    for (const target of (!stack && targets?.(code[address])) || []) {
      reached.add(target);
      if (enters) scenes.add(sceneAt(bundle, target));
    }
  }
  return scenes;
}

/** Lists the calls that each scene runs under. Lines that move into a called scene gain a caller that no save has. */
export function addCallers(bundle: PlayableBundle): void {
  const { code, scenes, story } = bundle;
  const callsByTarget = new Map<number, number[]>();
  const roots = scenes.filter(({ entry }, index) => entry || index === story.start).map(({ start }) => start);
  for (let address = 0; address < code.length; address++) {
    const instruction = code[address];
    if (instruction[0] === "call") addTo(callsByTarget, instruction[1], address);
    if (instruction[0] === "leave") roots.push(instruction[1]);
  }
  if (callsByTarget.size === 0) return;
  const callers = new Map<number, number[]>();
  for (const scene of scenesFrom(bundle, roots)) callers.set(scene, [NO_CALLER]);
  for (const [target, calls] of callsByTarget) {
    for (const scene of scenesFrom(bundle, [target])) {
      const known = callers.get(scene) ?? [];
      if (known.length <= MOST_CALLERS) callers.set(scene, known.concat(calls));
    }
  }
  for (const [scene, calls] of callers)
    if (calls.length <= MOST_CALLERS && scenes[scene].landmarks) scenes[scene].callers = calls;
}
