// Most of a story is plain words, `* words -> scene`, `== scene`, `@set coins += 1` and `{coins > 2 ? …}`. None of those
// can hold a mistake of syntax, and knowing them on sight spares a long story most of its trips through the grammar.
import type { Line } from "./layout.ts";
import type { Piece } from "./piece.ts";
import { RESERVED_WORDS } from "./tokens.ts";
import type { ExpressionNode, ExpressionOf, Name, Operator, OptionNode, Statement, StatementOf, Text } from "./tree.ts";

/** No sign in it means anything to the language, or to another tool. */
const WORDS = `[A-Za-z"][\\w ,.;'"!?]*`;
const NAME = "[A-Za-z_]\\w*";

const PROSE = new RegExp(`^(?!(?:var|let|const|item|image|sound|arcade|status|include) )${WORDS}$`, "i");
const CHOICE = new RegExp(`^\\* ${WORDS}(?<! ) -> ${NAME}$`);
const HEADER = new RegExp(`^== ${NAME}$`);
const SET = new RegExp(`^@set (${NAME}) ([-+]?=) (\\d+)$`);
const TEST = new RegExp(`^(${NAME})(?: ([=!]=|[<>]=?) (\\d+))? ?$`);

function textOf(source: string, at: number): Text {
  return { parts: [source], source, at };
}

function nameAt(text: string, at: number): ExpressionOf<"name"> | undefined {
  return RESERVED_WORDS.has(text.toLowerCase()) ? undefined : { kind: "name", text, at, end: at + text.length };
}

function numberAt(digits: string, at: number): ExpressionNode {
  return { kind: "int", value: Number(digits), at, end: at + digits.length };
}

export function plainProse({ text, at, end, children }: Line): Statement | undefined {
  if (children.length > 0 || !PROSE.test(text)) return undefined;
  return { kind: "prose", text: textOf(text, at), glueBefore: false, glueAfter: false, afterArrow: undefined, at, end };
}

export function plainChoice({ text, at, end, children }: Line): OptionNode | undefined {
  const arrow = text.indexOf("->");
  const target = children.length === 0 && CHOICE.test(text) && nameAt(text.slice(arrow + 3), at + arrow + 3);
  if (!target) return undefined;
  const source = text.slice(2, arrow - 1);
  return { at, end, body: [{ kind: "goto", target, at: at + arrow, end }], source, text: textOf(source, at + 2) };
}

export function plainSceneName({ text, at, end }: Line): Name | undefined {
  const name = HEADER.test(text) ? nameAt(text.slice(3), at + 3) : undefined;
  return name && { text: name.text, at: name.at, end };
}

export function plainSet({ text, at }: Line): Statement | undefined {
  const match = SET.exec(text);
  const target = match && nameAt(match[1], at + "@set ".length);
  if (!target) return undefined;
  const end = at + text.length;
  const operator = match[2] as StatementOf<"set">["operator"];
  return { kind: "set", target, operator, value: numberAt(match[3], end - match[3].length), at, end };
}

/** A name, alone or compared with a number. */
export function plainExpression({ text, at }: Piece): ExpressionNode | undefined {
  const match = TEST.exec(text);
  const left = match && nameAt(match[1], at);
  if (!left || !match[2]) return left ?? undefined;
  const right = numberAt(match[3], left.end + match[2].length + 2);
  return { kind: "binary", operator: match[2] as Operator, left, right, at, end: right.end };
}
