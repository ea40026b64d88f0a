import type { IToken } from "chevrotain";
import type { CodeParser } from "./code.ts";
import { literalOf, nameOf } from "./expression-grammar.ts";
import { type Piece, spanOfPiece } from "./piece.ts";
import * as T from "./tokens.ts";
import type { ExpressionNode, Literal, Name } from "./tree.ts";

/** Steps through a line's tokens. After its first error it reports no more, and `failed` is set. */
export class Cursor {
  failed = false;
  private index = 0;

  constructor(
    private readonly parser: CodeParser,
    private readonly tokens: IToken[],
    private readonly piece: Piece,
    private readonly usage: string,
  ) {}

  /** The token `ahead` places on, as written. */
  peek(ahead = 0): Name | undefined {
    const token = this.tokens[this.index + ahead];
    return token && nameOf(token);
  }

  /** Takes the next token if it is this word or sign, in any letter case. */
  accept(text: string): Name | undefined {
    return this.peek()?.text.toLowerCase() === text ? this.take() : undefined;
  }

  take(): Name | undefined {
    const token = this.peek();
    this.index++;
    return token;
  }

  expect(text: string): Name | undefined {
    return this.accept(text) ?? this.fail(`\`${text}\``);
  }

  name(expected = "a name"): Name | undefined {
    const type = this.tokens[this.index]?.tokenType;
    return type === T.Identifier || type?.CATEGORIES?.includes(T.Identifier) ? this.take() : this.fail(expected);
  }

  /** Takes a string, if one is next. */
  literal(): Literal | undefined {
    if (this.tokens[this.index]?.tokenType !== T.Quoted) return undefined;
    return literalOf(this.tokens[this.index++], this.parser.reporter);
  }

  /** The longest expression here. `sum` stops before comparisons and `=`. */
  expression(rule: "expression" | "sum" = "expression"): ExpressionNode {
    const rest = this.tokens.slice(this.index);
    if (rest.length === 0) this.fail("a value");
    const node = this.failed ? undefined : this.parser.run(rule, rest, this.piece, this.usage, true);
    this.failed ||= !node;
    while (node && this.tokens[this.index]?.startOffset < node.end) this.index++;
    return node ?? { kind: "invalid", ...spanOfPiece(this.piece) };
  }

  /** Expects the end of the line, and says whether the whole line was good. */
  finish(): boolean {
    if (this.peek()) this.fail("nothing more");
    return !this.failed;
  }

  fail(expected: string): undefined {
    if (!this.failed)
      this.parser.unexpected(expected, this.tokens[this.index], this.tokens.at(-1), this.piece, this.usage);
    this.failed = true;
    return undefined;
  }
}
