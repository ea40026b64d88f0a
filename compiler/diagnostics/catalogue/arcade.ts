import type { Entries } from "./entry.ts";

export const ARCADE = {} satisfies Entries;
