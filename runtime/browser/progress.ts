import type { Story } from "../vm/story.ts";
import { messageOf } from "./dom.ts";
import type { Shelf } from "./storage.ts";

export const CANNOT_STORE = "This browser's storage is blocked or full";

const SET_ASIDE_SLOT = "Before the last load or restart";

/** What is remembered between visits: the place in the story, and the endings found. */
export class Progress {
  private readonly found = new Set<string>();
  private hasWarned = false;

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
    if (ending) this.shelf.write(`ending:${ending.id}`, "1");
    if (ending) this.found.add(ending.id);
    if (!this.autosaveKey) return;
    const isSaved = this.shelf.write(this.autosaveKey, this.snapshot());
    if (!isSaved && !this.hasWarned) {
      this.tell(`${CANNOT_STORE}, so your place is not being saved. To keep it, export a save from the menu.`);
    }
    this.hasWarned = !isSaved;
  }

  /** Runs something that replaces the game in play. If it succeeds, an unfinished game is kept in a slot. */
  replaceGame<Result>(replace: () => Result): Result {
    const before = this.story.page.ending ? null : this.snapshot();
    const result = replace();
    if (before) this.shelf.writeSlot(SET_ASIDE_SLOT, before);
    return result;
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
}
