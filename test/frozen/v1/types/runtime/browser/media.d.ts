import type { PlayableBundle } from "../format/bundle.js";
import type { LevelStart, Page } from "../vm/page.js";
import type { Action } from "./action.js";
import type { MountLevel } from "./level-port.js";
import type { Shelf } from "./storage.js";
/** Pictures, sound and levels. The player is handed these, so that a page of plain text need not carry them. */
export interface Media {
    styles: string;
    screen: HTMLElement;
    muteButton?: HTMLElement;
    /** `continues` is false after an undo, a load or a restart. */
    show(page: Page, continues: boolean): void;
    startLevel(start: LevelStart): void;
}
export interface MediaContext {
    bundle: PlayableBundle;
    root: HTMLElement;
    /** Where the player's input arrives. */
    ears: HTMLElement;
    shelf: Shelf;
    act(action: Action): void;
    /** Aborts when the player is destroyed. */
    signal: AbortSignal;
}
export type MakeMedia = (context: MediaContext) => Media;
export declare function mediaWith(mountLevel?: MountLevel): MakeMedia;
