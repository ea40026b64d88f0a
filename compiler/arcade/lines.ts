import { closest } from "../diagnostics/suggest.ts";
import type { CodeParser } from "../syntax/code.ts";
import type { Cursor } from "../syntax/cursor.ts";
import { type Line, rejectChildren } from "../syntax/layout.ts";
import { type Piece, slice, spanOfPiece } from "../syntax/piece.ts";
import type { ExpressionNode, Name } from "../syntax/tree.ts";
import type { SpreadNode } from "./tree.ts";

/** How to read one `key: value` line into a node. */
export interface Key<Node> {
  usage: string;
  /** Whether a block may have several. */
  repeats?: boolean;
  read: (cursor: Cursor, node: Node, line: Line, code: CodeParser) => void;
}

export type Keys<Node> = Record<string, Key<Node>>;

export function firstWord(line: Piece): Name {
  const [text] = line.text.split(/[\s:=]/, 1);
  return { text, ...spanOfPiece(slice(line, 0, text.length)) };
}

/** Spells two shorthands out, keeping every column where it was: `640x400`, and an emoji with no quotes. */
function spelledOut(key: string, value: Piece): Piece {
  if (key === "size" || key === "grid")
    return { ...value, text: value.text.replace(/(?<=(?:^|[\s.])\d+)[xX×](?=\d)/, ",") };
  const emoji = key === "look" && /^\s*([^\s\p{ID_Start}“!-~][^\s!-~]*)\s*(?:\/\/.*)?$/u.exec(value.text);
  return emoji ? { text: `"${emoji[1]}"`, at: value.at + value.text.indexOf(emoji[1]) - 1 } : value;
}

/** Reads a line by its key. `seen` holds the keys of the block's earlier lines. */
export function readKey<Node>(code: CodeParser, line: Line, keys: Keys<Node>, node: Node, seen: Set<string>): void {
  const word = firstWord(line);
  const name = word.text.toLowerCase();
  const { usage, repeats, read } = keys[name];
  const colon = /^\s*:/.exec(line.text.slice(word.text.length));
  rejectChildren(line, code.reporter);
  if (!colon) {
    code.reporter.report("syntax", { at: word.end, end: word.end }, "`:` and a value", undefined, usage);
  } else if (seen.has(name) && !repeats) {
    code.reporter.report("repeated", word, `${word.text}:`);
  } else {
    seen.add(name);
    const cursor = code.cursor(spelledOut(name, slice(line, word.text.length + colon[0].length)), usage);
    if (cursor) read(cursor, node, line, code);
    cursor?.finish();
  }
}

export function unknownKey({ reporter }: CodeParser, word: Name, allowed: string[]): void {
  reporter.report("unknown-key", word, word.text, allowed, closest(word.text, allowed));
}

export function spread(cursor: Cursor): SpreadNode {
  const low = cursor.expression("sum");
  return cursor.accept("..") ? { low, high: cursor.expression("sum") } : { low };
}

export function pair<Part>(cursor: Cursor, part: (cursor: Cursor) => Part): [Part, Part] {
  const first = part(cursor);
  if (!cursor.accept("x")) cursor.expect(",");
  return [first, part(cursor)];
}

export function number(cursor: Cursor): ExpressionNode {
  return cursor.expression("sum");
}

export function closingIf(cursor: Cursor): ExpressionNode | undefined {
  return cursor.accept("@if") && cursor.expression();
}

/** Takes one of some words. Any other word is reported as not being `what`, and ends the line. */
export function oneOf<Word extends string>(
  cursor: Cursor,
  { reporter }: CodeParser,
  what: string,
  words: readonly Word[],
): Word | undefined {
  const found = words.find((word) => cursor.accept(word));
  const next = cursor.peek();
  if (found || !next || cursor.failed) return found ?? cursor.fail(what);
  reporter.report("unknown-word", next, next.text, what, words, closest(next.text, words));
  cursor.failed = true;
  return undefined;
}

/** An expression in which a bare `#colour` may stand for a text, alone or as a side of `pick`. */
export function look(cursor: Cursor): ExpressionNode {
  const next = cursor.peek();
  if (next?.text.startsWith("#")) {
    cursor.take();
    return { kind: "string", value: next.text, at: next.at, end: next.end };
  }
  if (next?.text.toLowerCase() !== "pick" || cursor.peek(1)?.text !== "(") return cursor.expression();
  cursor.take();
  cursor.take();
  const operands = [cursor.expression()];
  while (operands.length < 3 && cursor.expect(",")) operands.push(look(cursor));
  const close = cursor.expect(")");
  if (cursor.failed || !close) return { kind: "invalid", at: next.at, end: next.end };
  let node: ExpressionNode = { kind: "call", callee: next, arguments: operands, at: next.at, end: close.end };
  for (let member: Name | undefined; cursor.accept("."); ) {
    member = cursor.name();
    if (member) node = { kind: "member", object: node, member, at: node.at, end: member.end };
  }
  return node;
}
