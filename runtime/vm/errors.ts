import type { FaultCode } from "../format/code.ts";

/** A move that does not apply. The story is as it was before. */
export class MoveError extends Error {
  override name = "MoveError";
}

/** Unwinds the VM at a fault. It is no `Error`, as it needs no stack trace and the checker raises many. */
export class FaultSignal {
  constructor(readonly code: FaultCode) {}
}

export const FAULT_MESSAGES: Record<FaultCode, string> = {
  "dead-end": "There is nothing to choose here, so the story cannot go on.",
  "division-by-zero": "The story divided by zero.",
  "empty-draw": "The story threw dice with nothing to draw from.",
  "return-without-call": "The story reached @return with no @call waiting.",
  assertion: "An @assert is false.",
  "infinite-loop": "The story jumped a million times without stopping.",
};
