import type { Entries } from "./entry.ts";

export const FLOW = {} satisfies Entries;
