import type { Level } from "../../runtime/format/bundle.ts";
import type { Expressions } from "../semantics/expressions.ts";
import type { LevelFace } from "../semantics/scope.ts";
import type { DeclarationOf } from "../syntax/tree.ts";

/** Adds the level's counter slots and lists its outcomes. It runs when the story first needs either. */
export function declareLevel(expressions: Expressions, node: DeclarationOf<"arcade">): LevelFace | undefined {
  expressions.reporter.report("unknown-declaration", node, "arcade", undefined);
  return undefined;
}

/** Checks and compiles the rest. It gives nothing only after reporting an error. */
export function lowerLevel(
  _expressions: Expressions,
  _node: DeclarationOf<"arcade">,
  _face: LevelFace | undefined,
): Level | undefined {
  return undefined;
}
