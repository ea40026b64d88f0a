import type { Span, StyledText } from "../format/save.ts";
import { displayWidth, graphemes, printable } from "../text/width.ts";
import type { Display } from "./display.ts";

interface Cell {
  text: string;
  width: number;
  span: Span;
}

/** Chinese and Japanese lines may break between any two characters, but not before or after these. */
const NEVER_FIRST = /^[、。，．！？：；）」』】〉》〕ー…々ゃゅょっャュョッ.,!?:;)\]”’]/u;
const NEVER_LAST = /^[（「『【〈《〔([“‘]/u;
const UNSPACED = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uFF01-\uFF60]/u;

function canBreakBetween(before: Cell, after: Cell): boolean {
  if (before.text === " " || before.text === "—") return true;
  if (before.width < 2 && after.width < 2) return false;
  if (NEVER_FIRST.test(after.text) || NEVER_LAST.test(before.text)) return false;
  return UNSPACED.test(before.text) || UNSPACED.test(after.text);
}

function breakLines(cells: Cell[], width: number): Cell[][] {
  const lines: Cell[][] = [];
  for (let start = 0; start < cells.length; ) {
    let end = start;
    let lastBreak = start;
    for (let used = 0; end < cells.length; end++) {
      if (end > start && canBreakBetween(cells[end - 1], cells[end])) lastBreak = end;
      used += cells[end].width;
      if (used > width && end > start && cells[end].text !== " ") break;
    }
    if (end < cells.length && lastBreak > start) end = lastBreak;
    const line = cells.slice(start, end);
    while (line.at(-1)?.text === " ") line.pop();
    lines.push(line);
    start = end;
  }
  return lines;
}

function runsOf(cells: Cell[]): Span[] {
  const runs: Span[] = [];
  cells.forEach(({ text, span }, index) => {
    if (span === cells[index - 1]?.span) runs[runs.length - 1].text += text;
    else runs.push({ ...span, text });
  });
  return runs;
}

function paint(spans: Span[], { colours }: Display): string {
  const painted = spans.map(({ text, em, strong }) => {
    const slanted = em ? colours.italic(text) : text;
    return strong ? colours.bold(slanted) : slanted;
  });
  return painted.join("");
}

/** Styled lines that fit the display after `indent` cells. Every text passes here, and loses its control characters. */
export function wrap(source: StyledText | string, display: Display, indent = 0): string[] {
  const { text, spans = [{ text, em: false, strong: false }] }: StyledText =
    typeof source === "string" ? { text: source } : source;
  const clean = spans.map((span) => ({ ...span, text: printable(span.text) }));
  if (display.width === Infinity || !text) return [paint(clean, display)];
  const cells = clean.flatMap((span) =>
    graphemes(span.text).map((text) => ({ text, width: displayWidth(text), span })),
  );
  return breakLines(cells, display.width - indent).map((line) => paint(runsOf(line), display));
}
