import type { CodeParser } from "../syntax/code.ts";
import type { Line } from "../syntax/layout.ts";

export interface ArcadeBody {
  lines: readonly Line[];
}

/** Parses the lines under an `arcade` header. */
export function parseArcade(header: Line, _code: CodeParser): ArcadeBody {
  return { lines: header.children };
}
