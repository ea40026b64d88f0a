import { eastAsianWidth } from "get-east-asian-width";

let segmenter: Intl.Segmenter | undefined;

/** What a reader sees as single characters. */
export function graphemes(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

function graphemeWidth(grapheme: string): number {
  if (/^[\p{Mark}\p{Cf}\p{Cc}]+$/u.test(grapheme)) return 0;
  if (/\p{Emoji_Presentation}|\p{Emoji}\uFE0F/u.test(grapheme)) return 2;
  const spacingMarks = grapheme.match(/\p{Mc}/gu)?.length ?? 0;
  return eastAsianWidth(grapheme.codePointAt(0) as number) + spacingMarks;
}

/** How many terminal cells a text takes. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return graphemes(text).reduce((width, grapheme) => width + graphemeWidth(grapheme), 0);
}

/** One line of text without the control characters that a terminal would act on. */
export function printable(text: string): string {
  return text.replace(/[\t\n]/g, " ").replace(/\p{Cc}/gu, "");
}
