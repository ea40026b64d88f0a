import type { Bundle, PlayableBundle } from "../../runtime/format/bundle.ts";

/** The bundle without its outline, which only tools read. */
export function playable({ outline: _, ...rest }: PlayableBundle & Partial<Bundle>): PlayableBundle {
  return rest;
}
