import type { PlayableBundle } from "../format/bundle.js";
import { type Save } from "../format/save.js";
import type { HostValue, LevelResult, Page } from "./page.js";
export interface StoryOptions {
    /** Stop before each throw, so that `roll` can force it. */
    manualDice?: boolean;
    /** A whole number from 0 up; 1 by default. */
    seed?: number;
    /** How many moves can be undone; 100 by default. It keeps a long playthrough's memory bounded. */
    undoLimit?: number;
}
/** One playthrough. Each move gives the next page, or throws a `MoveError` and changes nothing. */
export declare class Story {
    readonly bundle: PlayableBundle;
    /** Takes a bundle as JSON text or as an object, and throws a `FormatError` if it is not fit to run. */
    constructor(bundle: PlayableBundle | string, options?: StoryOptions);
    get page(): Page;
    get seed(): number;
    get canUndo(): boolean;
    /** Variables, items and level counters, by name. */
    get variables(): Record<string, HostValue>;
    restart(seed?: number): Page;
    /** Picks a choice by its number on the page, from 1. Any other integer picks the `@other` choice. */
    choose(number: number): Page;
    /** Answers `@input`. */
    type(text: string): Page;
    /** Turns the page at a `@pause`. */
    next(): Page;
    /** With `manualDice`, makes the waiting throw: forced to a value, or left to the dice. */
    roll(value?: HostValue): Page;
    finishLevel({ outcome, counters }: LevelResult): Page;
    /** Goes back to before the last choice, input or level. The dice go back too. */
    undo(): Page;
    /** At a fault or a waiting throw, this is the save from before the move that led there. */
    save(): Save;
    /**
     * Resumes a save, given as JSON text or as an object, and returns what the player should be told about edits to
     * the story since. If it cannot load, this throws a `FormatError` and play stays as it was.
     */
    load(save: Save | string): string[];
}
