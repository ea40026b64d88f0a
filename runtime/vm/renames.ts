import type { PlayableBundle } from "../format/bundle.ts";
import { fold } from "../format/names.ts";
import type { Save } from "../format/save.ts";
import { onceMenus } from "./keys.ts";

/** Finds things by name or, failing that, by a name that they had before. */
export function indexByName(things: ({ name: string; was?: string[] } | false)[]): Map<string, number> {
  const index = new Map<string, number>();
  for (const [i, thing] of things.entries()) if (thing) for (const name of thing.was ?? []) index.set(fold(name), i);
  for (const [i, thing] of things.entries()) if (thing) index.set(fold(thing.name), i);
  return index;
}

/** Carries a save's names across the edits that the story has had since. */
export class Renames {
  readonly #scenes: Map<string, number>;
  readonly #reworded = new Map<string, string>();

  constructor(
    private readonly bundle: PlayableBundle,
    save: Save,
  ) {
    this.#scenes = indexByName(bundle.scenes);
    for (const menu of save.menus) this.#matchMenu(menu);
  }

  scene(name: string): number | undefined {
    return this.#scenes.get(fold(name));
  }

  /** Every key starts with its scene's name, and a call's has its target's after a `>`. */
  key(old: string): string {
    return fold(old.replace(/(?<=^|>)[^.:-]+/g, (name) => this.bundle.scenes[this.scene(name) ?? -1]?.name ?? name));
  }

  /** As `key`, and follows a choice that was reworded. */
  countKey(old: string): string {
    const key = this.key(old);
    return this.#reworded.get(key) ?? key;
  }

  #matchMenu(saved: Save["menus"][number]): void {
    const scene = this.key(saved.scene);
    const before = saved.keys.map((key) => this.key(key));
    const menus = onceMenus(this.bundle).filter((menu) => fold(menu.scene) === scene);
    const sharing = menus.filter(({ keys }) => keys.some((key) => before.includes(fold(key))));
    const candidates = sharing.length > 0 ? sharing : menus.filter(({ place }) => place === saved.place);
    if (candidates.length !== 1) return;
    const after = candidates[0].keys.map(fold);
    const gone = gaps(before, after);
    for (const [neighbour, came] of gaps(after, before)) {
      const went = gone.get(neighbour);
      if (went?.length === came.length) for (const [i, key] of went.entries()) this.#reworded.set(key, came[i]);
    }
  }
}

/** The keys that `others` lacks, grouped by the shared key that they follow. */
function gaps(keys: string[], others: string[]): Map<string, string[]> {
  let run: string[] = [];
  const runs = new Map([["", run]]);
  for (const key of keys) {
    if (others.includes(key)) {
      run = [];
      runs.set(key, run);
    } else run.push(key);
  }
  return runs;
}
