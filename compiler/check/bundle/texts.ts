import { type Bundle, positionOf } from "../../../runtime/format/bundle.ts";
import { wordingOf } from "../../emit/wording.ts";
import { placeOfConditional } from "../../graph/templates.ts";
import { addTo } from "../../groups.ts";
import { shortened } from "../report/spelling.ts";
import { REACHED } from "../verdicts.ts";
import type { TextSide } from "./lower-text.ts";

const LONGEST = 40;

/** One side of a conditional text that is not known to be shown, though the text around it is. */
export interface UnshownText {
  mark: number;
  words: string;
  /** The instruction that shows it, if there is just one. */
  address?: number;
  file: number;
  line: number;
  column: number;
}

export function unshownTexts(
  bundle: Bundle,
  sides: readonly TextSide[],
  marks: Uint8Array,
  optionLine: (target: number) => number | undefined,
): UnshownText[] {
  const messages = new Map(bundle.outline.messages.map((message) => [message.text, message]));
  const placeOf = ({ host, part }: TextSide): { file: number; line: number; address?: number } => {
    const own = placeOfConditional(part, bundle.files);
    if (own) return own;
    if (typeof host !== "number" && "message" in host) return messages.get(host.message) ?? { file: 0, line: 1 };
    const address = typeof host === "number" ? host : host.target;
    const [file, line] = positionOf(bundle, address);
    return { file, address, line: typeof host === "number" ? line : (optionLine(address) ?? line) };
  };
  const keyOf = (side: TextSide): string => {
    const { file, line } = placeOf(side);
    return `${file} ${line} ${side.part[4]} ${side.holds}`;
  };
  const suspects = sides.filter(({ mark, outer }) => marks[mark] !== REACHED && marks[outer] === REACHED);
  // One line can have many copies: for each item that has the story's own message, or for each row of a table.
  const lines = new Set(suspects.map((side) => placeOf(side).line));
  const shared = new Map<string, TextSide[]>();
  for (const side of sides) if (lines.has(placeOf(side).line)) addTo(shared, keyOf(side), side);
  return suspects.flatMap((side) => {
    const copies = shared.get(keyOf(side)) ?? [side];
    if (copies.some(({ mark }) => marks[mark] === REACHED)) return [];
    if (copies.find(({ outer }) => marks[outer] === REACHED) !== side) return [];
    const { mark } = copies.reduce((a, b) => (marks[b.mark] < marks[a.mark] ? b : a), side);
    const words = shortened(wordingOf(side.part[side.holds ? 2 : 3] ?? "").trim(), LONGEST);
    const { file, line, address } = placeOf(side);
    return { mark, words, file, line, address, column: side.part[4] };
  });
}
