import type { LevelResult, Page, PageChoice } from "./page.js";
import type { Story } from "./story.js";
/** Moves as text, the way `.play` files, witnesses and `advc play --json` write them. */
export declare const MOVE_WORDS: readonly ["choose", "roll", "type", "arcade"];
export interface Move {
    word: (typeof MOVE_WORDS)[number];
    argument: string;
}
/** A bare number is `choose N`. */
export declare function parseMove(line: string): Move;
/** Undoes what a word processor may have changed: the kind of quotes, and spacing. */
export declare function straightened(text: string): string;
/** A choice's text as it is compared: straightened, and without letter case or markup. */
export declare function comparable(text: string): string;
/** The numbers of the choices that `wanted` names: by `@id`, else by whole text, else by the start of it. */
export declare function matchingChoices(choices: PageChoice[], wanted: string): number[];
export declare function formatLevelResult({ outcome, counters }: LevelResult): string;
/** Makes one move. A `roll` needs a story with `manualDice`. Pauses are left to the caller. */
export declare function applyMove(story: Story, move: Move | string): Page;
/**
 * Plays on through pauses and, unless `holdThrows`, through throws, which are left to the dice. Returns every page
 * that was turned, and last the page where play now waits.
 */
export declare function settle(story: Story, holdThrows: boolean): Page[];
/** Plays a list of moves, such as a witness, on a story with `manualDice`. Throws a `MoveError` if one is refused. */
export declare function replay(story: Story, moves: readonly string[]): Page;
