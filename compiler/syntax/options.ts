import { closest } from "../diagnostics/suggest.ts";
import type { CodeParser } from "./code.ts";
import { checkStrayCode, nameAfterArrow } from "./habits.ts";
import type { Line } from "./layout.ts";
import { type Piece, slice, spanOfPiece } from "./piece.ts";
import { isSpace, matchName } from "./scan.ts";
import { canBeBlank, scanBraces, type TextParser, trimmed } from "./text.ts";
import { RESERVED_WORDS } from "./tokens.ts";
import type { ExpressionNode, OptionNode, Statement, Text } from "./tree.ts";

const CHOICE_MODIFIERS = ["@if", "@needs", "@once", "@other", "@id", "@auto"];
const AUTO_MODIFIERS = ["@if", "@once", "@id", "@auto"];
const BRANCH_MODIFIERS = ["@weight", "@if", "@once", "@id"];

export function isOption({ text }: Piece): boolean {
  return text[0] === "*" && (text.length === 1 || isSpace(text.charCodeAt(1)));
}

/** Where a choice's text ends: at the first ` @word` or ` ->` outside braces. */
function endOfText(text: string): number {
  for (let i = 1; i < text.length; i++) {
    const character = text[i];
    if (character === "\\") i++;
    else if (character === "{") {
      i = scanBraces(text, i).close;
      if (i < 0) break;
    } else if ((character === "@" || character === "-") && isSpace(text.charCodeAt(i - 1))) {
      if (character === "-" ? text[i + 1] === ">" : matchName(text, i + 1)) return i;
    }
  }
  return text.length;
}

/** The name in `-> name`, if that is all there is. Most code in a story is just this, and it needs no grammar. */
export function plainTarget({ text, at }: Piece): ExpressionNode | undefined {
  if (!/^-> [A-Za-z_]\w*$/.test(text)) return undefined;
  const name = text.slice(3);
  if (RESERVED_WORDS.includes(name.toLowerCase())) return undefined;
  return { kind: "name", text: name, at: at + 3, end: at + text.length };
}

export function jumpTo(target: ExpressionNode, at: number): Statement {
  return { kind: "goto", target, at, end: target.end };
}

/** `mayBeHidden` says that the choice may not be offered at all when its text is empty. */
function choiceText(words: Piece, mayBeHidden: boolean, { reporter }: CodeParser, texts: TextParser): Text {
  checkStrayCode(words, reporter);
  const errorsBefore = reporter.errorCount;
  const text = texts.unglued(words);
  if (!mayBeHidden && words.text.includes("{") && reporter.errorCount === errorsBefore && canBeBlank(text.parts)) {
    reporter.report("blank-choice", spanOfPiece(words));
  }
  return text;
}

/** Parses a `*` line, given its parsed `body`, as a choice or as a branch of `@random`. */
export function parseOption(
  line: Line,
  body: Statement[],
  isBranch: boolean,
  code: CodeParser,
  texts: TextParser,
): OptionNode {
  const { reporter } = code;
  const split = isBranch && /^\*\s+\/\//.test(line.text) ? 1 : endOfText(line.text);
  const words = trimmed(slice(line, 1, split));
  const rest = slice(line, split);
  const target = words.text && !isBranch && body.length === 0 && !isOption(words) && plainTarget(rest);
  if (target) {
    const text = choiceText(words, false, code, texts);
    return { at: line.at, end: line.end, body: [jumpTo(target, rest.at)], source: words.text, text };
  }
  const option: OptionNode = { at: line.at, end: line.end, body, source: words.text };
  const errorsBefore = reporter.errorCount;
  const usage = isBranch ? "* @weight 2 -> storm" : "* Open the door @if key -> hall";
  const isRejected = rejectUnknownModifier(rest, isBranch ? BRANCH_MODIFIERS : CHOICE_MODIFIERS, code);
  const modifiers = rest.text && !isRejected ? code.parse("modifiers", rest, usage) : undefined;
  const used: string[] = [];
  for (const { word, value, id } of modifiers ?? []) {
    const key = word.text.toLowerCase();
    if (used.includes(key)) reporter.report("repeated", word, word.text);
    used.push(key);
    if (key === "->" && value) {
      if (body.length > 0) reporter.report("target-and-body", { at: word.at, end: value.end });
      option.body = [...body, jumpTo(value, word.at)];
    } else if (key === "@if") option.if = value;
    else if (key === "@needs") option.needs = value;
    else if (key === "@weight") option.weight = value;
    else if (key === "@id") option.id = id;
    else if (key === "@once") option.once = true;
    else if (key === "@other") option.other = word;
  }
  // What could not be read may have held a jump, so nothing is concluded about where this option leads.
  if (rest.text && !modifiers) option.body = [...body, { kind: "invalid", body: [], ...spanOfPiece(rest) }];
  const isAuto = used.includes("@auto");
  if (isBranch || isAuto) {
    if (words.text)
      reporter.report("needless-text", spanOfPiece(words), isBranch ? "A `@random` branch" : "An `@auto` choice");
    const misplaced = modifiers?.find(({ word }) => isAuto && /^@(needs|other)$/i.test(word.text));
    if (misplaced) reporter.report("unknown-modifier", misplaced.word, misplaced.word.text, AUTO_MODIFIERS, undefined);
    option.source = line.text.replace(/\s*\/\/.*/, "").replace(/\s+/g, " ");
    return option;
  }
  if (isOption(words)) {
    reporter.report("nested-stars", spanOfPiece(line), !/[^*\s]/.test(line.text));
  } else if (!words.text && reporter.errorCount === errorsBefore) reporter.report("missing-text", spanOfPiece(line));
  option.text = choiceText(words, !!option.if || (!!rest.text && !modifiers), code, texts);
  if (!used.includes("->")) option.afterArrow = nameAfterArrow(words);
  return option;
}

/** Looks before parsing, so that a misspelt modifier is named, not the words that follow it. True if it reported. */
function rejectUnknownModifier(rest: Piece, allowed: string[], code: CodeParser): boolean {
  if (!/[@#]/.test(rest.text)) return false;
  const cursor = code.cursor(rest, "");
  for (let word = cursor?.take(); word; word = cursor?.take()) {
    if (word.text[0] === "#") code.reporter.report("trailing-tag", word, word.text);
    else if (word.text[0] === "@" && !allowed.includes(word.text.toLowerCase())) {
      code.reporter.report("unknown-modifier", word, word.text, allowed, closest(word.text, allowed));
    } else continue;
    return true;
  }
  return !cursor;
}
