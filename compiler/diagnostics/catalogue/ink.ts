import type { Entries } from "./entry.ts";

export const INK = {} satisfies Entries;
