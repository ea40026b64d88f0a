import type { SequenceKind } from "../../runtime/format/code.ts";
import { closest } from "../diagnostics/suggest.ts";
import { MAX_NESTING } from "../limits.ts";
import type { Span } from "../source/sources.ts";
import type { CodeParser } from "./code.ts";
import { checkBackslash } from "./marks.ts";
import { pairStars, type Stars, starsAt } from "./markup.ts";
import { type Piece, slice, spanOfPiece } from "./piece.ts";
import { isSpace, matchName, matchString } from "./scan.ts";
import { splitAnyTags, splitTags } from "./tags.ts";
import { FORM_USAGES, formWordOf, parseForm } from "./text-forms.ts";
import { textsIn } from "./text-tree.ts";
import type { Text, TextNode } from "./tree.ts";

const SEQUENCES: readonly SequenceKind[] = ["first", "cycle", "any", "deck"];
/** A backslash, a brace, a star, or a control character. */
const SPECIAL = /[^ -)+-[\]-z|~\u00a0-\uffff]/;
const USAGE = "{coins}, {lamp ? lit | dark} or {cycle: tick | tock}";

/** Whether it is a letter of a script that puts spaces between words. */
function isSpacedLetter(character: string): boolean {
  if (character < "\u0080") return /[a-z]/i.test(character);
  return /[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]/u.test(character);
}

interface Braces {
  /** The closing brace, or -1. */
  close: number;
  /** The first `?`, or the `:` after a form's word, or -1. */
  split: number;
  bars: number[];
}

/** Finds the parts of the braces that open at `open`. Up to the split is code, in which quotes hide signs. */
export function scanBraces(text: string, open: number, depth = 0): Braces {
  const braces: Braces = { close: depth > MAX_NESTING ? -2 : -1, split: -1, bars: [] };
  for (let i = open + 1; i < text.length && braces.close === -1; i++) {
    const character = text[i];
    if (character === "\\") i++;
    else if (character === "}") braces.close = i;
    else if (character === "{") {
      i = scanBraces(text, i, depth + 1).close;
      if (i < 0) return { ...braces, close: i };
    } else if (braces.split >= 0) {
      if (character === "|") braces.bars.push(i);
    } else if (character === "?" || character === ":") braces.split = i;
    else if (character === '"' || character === "“") i += (matchString(text, i)?.length ?? 1) - 1;
  }
  return braces;
}

/** Whether the character at `index` has a `\` of its own before it. */
export function isEscaped(text: string, index: number): boolean {
  let slashes = 0;
  while (text[index - 1 - slashes] === "\\") slashes++;
  return slashes % 2 === 1;
}

export function trimmed(piece: Piece): Piece {
  const { text } = piece;
  let from = 0;
  let to = text.length;
  while (from < to && isSpace(text.charCodeAt(from))) from++;
  while (to > from && isSpace(text.charCodeAt(to - 1)) && !isEscaped(text, to - 1)) to--;
  return slice(piece, from, to);
}

/** Whether some showing of these nodes has no words. A value is taken to have some. */
export function canBeBlank(nodes: TextNode[] = []): boolean {
  return nodes.every((node) => {
    if (typeof node === "string") return !node.trim();
    if (node.kind === "value") return false;
    // A list may well be known to have rows.
    return node.kind !== "list" && textsIn(node).some((text) => canBeBlank(text));
  });
}

export class TextParser {
  constructor(private readonly code: CodeParser) {}

  text(piece: Piece): Text {
    return { parts: this.nodes(piece), source: piece.text, at: piece.at };
  }

  /** A choice, a heading or a line of verse, which can end in tags. */
  tagged(piece: Piece): Text {
    const tagged = splitTags(piece);
    const any = splitAnyTags(piece, tagged);
    const text = this.unglued(tagged.words);
    if (tagged.tags.length > 0) text.tags = tagged.tags;
    if (any)
      text.withAnyTags = {
        ...this.code.reporter.quietly(() => this.text(any.words)),
        tags: any.tags,
        stray: any.stray,
      };
    return text;
  }

  /** A choice or an alternative, at whose edge `<>` is only text. */
  unglued(piece: Piece): Text {
    const { text } = piece;
    const index = text.startsWith("<>") ? 0 : text.endsWith("<>") ? text.length - 2 : -1;
    if (index >= 0 && !isEscaped(text, index))
      this.code.reporter.report("stray-glue", spanOfPiece(slice(piece, index, index + 2)));
    return this.text(piece);
  }

  private nodes(piece: Piece): TextNode[] {
    const { text } = piece;
    if (!SPECIAL.test(text)) return text ? [text] : [];
    const pieces: (TextNode | Stars)[] = [];
    let plainFrom = 0;
    let hasWarned = false;
    const cut = (from: number, to: number, node: TextNode | Stars): number => {
      pieces.push(clean(text.slice(plainFrom, from)), node);
      plainFrom = to;
      return to - 1;
    };
    for (let i = 0; i < text.length; i++) {
      const character = text[i];
      if (character === "\\") {
        if (!hasWarned) hasWarned = checkBackslash(piece, i, this.code.reporter);
        i = cut(i, i + 2, clean(text[i + 1] ?? " "));
      } else if (character === "}") this.code.reporter.report("unmatched-brace", this.at(piece, i), "}");
      else if (character < " " && character !== "\t") this.code.reporter.report("control-character", this.at(piece, i));
      else if (character === "*") {
        let to = i + 1;
        while (text[to] === "*") to++;
        i = cut(i, to, starsAt(text, i, to));
      } else if (character === "{") {
        const braces = scanBraces(text, i);
        if (braces.close >= 0) i = cut(i, braces.close + 1, this.form(piece, i, braces));
        else {
          if (braces.close === -1) this.code.reporter.report("unmatched-brace", this.at(piece, i), "{");
          else this.code.reporter.report("too-large", this.at(piece, i), "braces inside each other", MAX_NESTING);
          break;
        }
      }
    }
    pieces.push(clean(text.slice(plainFrom)));
    return pairStars(pieces);
  }

  private form(piece: Piece, open: number, { close, split, bars }: Braces): TextNode {
    const { reporter } = this.code;
    const whole = slice(piece, open, close + 1);
    const head = slice(piece, open + 1, split < 0 ? close : split);
    if (split < 0) {
      if (/^[^"“|]*\|(?!\|)/.test(head.text)) {
        reporter.report("unknown-text-form", spanOfPiece(whole), undefined, undefined);
        return "";
      }
      return { kind: "value", value: this.code.expression(head, usageFor(head)) };
    }
    // Loops, since the lists that `map` gives change kind once V8 optimises it.
    const pieces = [slice(piece, split + 1, bars.at(0) ?? close)];
    for (let bar = 0; bar < bars.length; bar++) pieces.push(slice(piece, bars[bar] + 1, bars.at(bar + 1) ?? close));
    const parse = (written: Piece): TextNode[] => {
      const alternative = trimmed(written);
      this.checkSpacing(written, alternative, piece.text[open - 1], piece.text[close + 1]);
      return this.unglued(alternative).parts;
    };
    const form = piece.text[split] === ":" && formWordOf(head);
    if (form) return parseForm(form, { whole, head, alternatives: pieces }, this.code, parse);
    const alternatives: TextNode[][] = [];
    for (const written of pieces) alternatives.push(parse(written));
    if (piece.text[split] === "?") {
      if (bars.length > 1) reporter.report("extra-alternative", this.at(piece, bars[1]));
      const condition = this.code.expression(head, usageFor(head));
      return { kind: "conditional", condition, yes: alternatives[0], no: alternatives.at(1), at: whole.at };
    }
    const written = head.text.trim();
    const word = matchName(written, 0) === written ? written : undefined;
    const mode = SEQUENCES.find((known) => known === word?.toLowerCase());
    if (mode) return { kind: "sequence", mode, alternatives, source: whole.text };
    const suggestion = word && (OTHER_TOOLS.get(word.toLowerCase()) ?? closest(word, SEQUENCES));
    reporter.report("unknown-text-form", spanOfPiece(trimmed(head)), written, suggestion);
    return "";
  }

  /** A short alternative beside a word is an ending, as in `coin{n > 1 ? s}`; a longer one is a word of its own. */
  private checkSpacing(written: Piece, alternative: Piece, before = " ", after = " "): void {
    const { text } = alternative;
    if (text.length <= 3 && !text.includes(" ")) return;
    if (before === " " && after === " ") return;
    const joins = (outside: string, edge: string): boolean =>
      (isSpacedLetter(outside) || /[,;.!?]/.test(outside)) && isSpacedLetter(edge);
    const losesFirst = alternative.at > written.at && before !== " " && joins(before, text[0]);
    const losesLast = spanOfPiece(alternative).end < spanOfPiece(written).end && after !== " ";
    if (losesFirst || (losesLast && joins(text[text.length - 1], after))) {
      this.code.reporter.report("words-run-together", spanOfPiece(alternative), text);
    }
  }

  private at(piece: Piece, index: number): Span {
    return { at: piece.at + index, end: piece.at + index + 1 };
  }
}

/** For braces that cannot be read. Those that start like `{by mood}` may only lack their colon. */
function usageFor(head: Piece): string {
  const form = formWordOf(head);
  return form ? FORM_USAGES[form] : USAGE;
}

const OTHER_TOOLS = new Map([
  ["shuffle", "deck"],
  ["random", "any"],
  ["stopping", "first"],
  ["once", "first"],
  ["loop", "cycle"],
]);

function clean(text: string): string {
  return text.replace(/[^ -~\u00a0-\uffff]/g, (control) => (control === "\t" ? " " : ""));
}
