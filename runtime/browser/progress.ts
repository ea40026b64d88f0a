import type { Save } from "../format/save.ts";
import type { Story } from "../vm/story.ts";
import { messageOf } from "./dom.ts";
import type { Shelf } from "./storage.ts";

export const CANNOT_STORE = "This browser's storage is blocked or full";

const SET_ASIDE_SLOT = "Before the last load or restart";

/** What is remembered between visits: the place in the story, and the endings found. */
export class Progress {
  private readonly found = new Set<string>();
  private hasWarned = false;
  /** The save just after the last restart. */
  private opening = "";

  /** With no `autosaveKey`, the place is not remembered. */
  constructor(
    private readonly story: Story,
    private readonly shelf: Shelf,
    private autosaveKey: string | undefined,
    private readonly tell: (message: string) => void,
  ) {}

  /** Loads the autosave, and says whether there was one that could be. */
  resume(): boolean {
    const saved = this.autosaveKey ? this.shelf.read(this.autosaveKey) : null;
    if (saved === null) return false;
    try {
      for (const notice of this.story.load(saved)) this.tell(notice);
      return true;
    } catch (error) {
      const name = this.shelf.freeSlotName("Earlier game");
      const isKept = this.shelf.writeSlot(name, saved);
      // With no room for a copy, the only way to keep it is never to write over it.
      if (!isKept) this.autosaveKey = undefined;
      const fate = isKept
        ? `It is kept in the menu as “${name}”.`
        : "It is left as it was, so this game is not saved automatically.";
      this.tell(`Your last game could not be resumed. ${messageOf(error)} ${fate}`);
      return false;
    }
  }

  record(): void {
    const { ending } = this.story.page;
    if (ending) {
      this.found.add(ending.id);
      this.shelf.write(`ending:${ending.id}`, "1");
    }
    if (!this.autosaveKey) return;
    const isSaved = this.shelf.write(this.autosaveKey, this.snapshot());
    if (!isSaved && !this.hasWarned) {
      this.tell(`${CANNOT_STORE}, so your place is not being saved. To keep it, export a save from the menu.`);
    }
    this.hasWarned = !isSaved;
  }

  restart(seed: number): void {
    this.replaceGame(() => this.story.restart(seed));
    this.opening = this.snapshot();
  }

  /** Throws a `FormatError`, and changes nothing, if the save cannot load. */
  load(save: Save | string): void {
    for (const notice of this.replaceGame(() => this.story.load(save))) this.tell(notice);
  }

  hasFound(ending: string): boolean {
    return this.found.has(ending) || this.shelf.read(`ending:${ending}`) !== null;
  }

  tally(): string {
    const { endings } = this.story.bundle;
    return `${endings.filter(({ id }) => this.hasFound(id)).length} of ${endings.length} endings found`;
  }

  snapshot(): string {
    return JSON.stringify(this.story.save());
  }

  /** If `replace` succeeds, a game that was begun but not finished is kept in a slot. */
  private replaceGame<Result>(replace: () => Result): Result {
    const before = this.story.page.ending ? this.opening : this.snapshot();
    const result = replace();
    if (before !== this.opening) this.shelf.writeSlot(SET_ASIDE_SLOT, before);
    return result;
  }
}
