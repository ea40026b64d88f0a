import type { Story } from "../vm/story.js";
import type { Action } from "./action.js";
import type { MakeMedia } from "./media.js";
import { type PlayerOptions } from "./options.js";
/** A story, playing inside an element. */
export declare class Player {
    /** For reading. Make moves through `act`, or the player will not show them. */
    readonly story: Story;
    readonly element: HTMLElement;
    constructor(host: HTMLElement, 
    /** For reading. Make moves through `act`, or the player will not show them. */
    story: Story, options: PlayerOptions, makeMedia?: MakeMedia);
    /** Does what a click would. If the action does not apply, this throws and nothing changes. */
    act(action: Action): void;
    /** Shows a message over the story until it is dismissed. */
    tell(message: string): void;
    /** Stops the sound and any level, and removes all that the player added to the document. */
    destroy(): void;
    /** A story with `manualDice` stops at each throw. A player has no say in those. */
    /** The host's callbacks run after the page is whole, so they can neither break it nor meet it half drawn. */
}
