import type { ConditionalText, SequenceKind, Template, TextPart } from "../../runtime/format/code.ts";
import { isInt } from "../../runtime/format/shape.ts";

export type Form = Exclude<TextPart, string>;
export type Sequence = [op: SequenceKind, slot: number, alternatives: Template[]];

/** The column of a test that the compiler made. No author wrote its sides, so one that never shows is no finding. */
export const MADE_BY_COMPILER = 0;

/** A test that stands on another line than the one that shows it has its file and line as further operands. */
type PlacedConditional = [...ConditionalText, file?: number, line?: number];

export function placed(part: ConditionalText, file: number, line: number): ConditionalText {
  return [...part, file, line] as unknown as ConditionalText;
}

/** The runtime ignores these operands. */
export function placeOfConditional(part: ConditionalText, files: string[]): { file: number; line: number } | undefined {
  const { 5: file, 6: line } = part as unknown as PlacedConditional;
  return isInt(file) && isInt(line) && file in files ? { file, line } : undefined;
}

export function isSequence(part: Form): part is Sequence {
  return part[0] === "first" || part[0] === "cycle" || part[0] === "any" || part[0] === "deck";
}

/** The templates directly inside a part. A test or a sequence shows one of them, and any other part all. */
export function templatesIn(part: Form): readonly Template[] {
  switch (part[0]) {
    case "show":
    case "annotate":
      return [];
    case "if":
      return [part[2], part[3] ?? ""];
    case "list":
      return part[1];
    case "em":
    case "strong":
    case "speaker":
    case "because":
      return [part[1]];
    default:
      return part[2];
  }
}
