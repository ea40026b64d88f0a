import { validateLevels } from "../../runtime/arcade/validate.ts";
import type { Bundle } from "../../runtime/format/bundle.ts";
import { BLOCK_SIZE, blocksOf } from "../../runtime/format/outline.ts";
import type { Shape } from "../../runtime/format/shape.ts";
import { bytecodeChecker, damaged, loadBundle } from "../../runtime/format/validate.ts";
import { successorsOf } from "../graph/successors.ts";

export const OUTLINE_SHAPE: Shape = {
  blocks: ["int"],
  elses: ["#code"],
  messages: [{ text: "#texts", file: "#files", line: "int" }],
  ignores: [{ file: "#files", line: "int", code: "string" }],
  lets: [{ name: "string", type: "string", value: "expression" }],
  tables: [{ name: "string", rows: ["string"], columns: [{ name: "string", type: "string", lookup: "#lookups" }] }],
};

function hasSoundBlocks({ outline, code, scenes }: Bundle): boolean {
  const blocks = blocksOf(outline);
  const sceneBlocks = blocks.filter(({ kind }) => kind === "scene");
  return (
    outline.blocks.length % BLOCK_SIZE === 0 &&
    blocks.every(({ kind, start, end }) => kind && start >= 0 && start < end && end <= code.length) &&
    sceneBlocks.length === scenes.length &&
    sceneBlocks.every(({ start }, index) => start === scenes[index].start)
  );
}

/** The last instruction, if play could go on past it. */
function openEnd({ code }: Bundle): string | undefined {
  const last = code.length - 1;
  return successorsOf(code, last).includes(code.length) ? `code.${last}` : undefined;
}

/** As `loadBundle`, and also validates what only the tools read. Throws a `FormatError`. */
export function readBundle(input: unknown): Bundle {
  const bundle = loadBundle(input) as Bundle;
  const flaw =
    bytecodeChecker(bundle).flaw({ outline: OUTLINE_SHAPE }) ??
    openEnd(bundle) ??
    (!hasSoundBlocks(bundle) && "outline.blocks");
  if (flaw) throw damaged("story bundle", flaw);
  validateLevels(bundle);
  return bundle;
}
