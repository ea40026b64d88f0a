/** A level's sprites and rules. The VM never reads them. */
export type LevelRules = Record<string, unknown>;
