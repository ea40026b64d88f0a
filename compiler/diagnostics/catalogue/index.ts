import type { Diagnostic, Place } from "../diagnostic.ts";
import { ARCADE } from "./arcade.ts";
import type { Entry } from "./entry.ts";
import { FLOW } from "./flow.ts";
import { INK } from "./ink.ts";

export const CATALOGUE = { ...ARCADE, ...FLOW, ...INK };

export type Code = keyof typeof CATALOGUE;

export type Details<C extends Code> = Parameters<((typeof CATALOGUE)[C] & Entry)["say"]>;

export function diagnose<C extends Code>(code: C, place: Place, ...details: Details<C>): Diagnostic {
  const { severity, say }: Entry = CATALOGUE[code];
  const [message, fix] = say(...(details as unknown as never[]));
  return { code, severity, message, fix, ...place };
}
