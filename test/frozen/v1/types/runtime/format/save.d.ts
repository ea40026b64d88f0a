export declare const SAVE_FORMAT = "advc-save";
export declare const SAVE_VERSION = 1;
export interface Span {
    text: string;
    em: boolean;
    strong: boolean;
}
export interface StyledText {
    text: string;
    /** The same text in runs of one style. Left out when it is all plain. */
    spans?: Span[];
}
export interface Paragraph extends StyledText {
    /** Set on an item's message. */
    notice?: "gained" | "lost";
}
/** `{ is }` is a named value or a table's row. */
export type SavedValue = number | boolean | string | {
    is: string;
};
export interface SavedState {
    /** Variables, items and level counters, by name. */
    variables: Record<string, SavedValue>;
    /** Visits and text sequences, by key. */
    counts: Record<string, number>;
    dice: number;
    /** Asset names, in the order of `LAYERS`. */
    stage: (string | null)[];
}
export interface SavedStop {
    scene: string;
    /** The stop's own key or, for a menu, the keys of all its choices. */
    keys: string[];
    /** The keys of the waiting calls, outermost first. */
    callers: string[];
    paragraphs: Paragraph[];
    /** The choices as they were shown, by the ids of their texts. */
    choices: Record<string, StyledText>;
    levelSeed?: number;
}
export interface Save {
    format: typeof SAVE_FORMAT;
    version: number;
    story: string;
    seed: number;
    state: SavedState;
    /** Null when play had not yet stopped anywhere. */
    stop: SavedStop | null;
    /** The way back in if the stop is gone: a scene, and what was different when play entered it. */
    entry: {
        scene: string;
        state: SavedState;
    };
    /** Each menu with a used `@once`, so that a reworded choice can be recognised. `place` counts a scene's menus. */
    menus: {
        scene: string;
        place: number;
        keys: string[];
    }[];
}
/** Takes a save as JSON text or as parsed JSON, and throws a `FormatError` unless it is whole. */
export declare function readSave(input: unknown): Save;
