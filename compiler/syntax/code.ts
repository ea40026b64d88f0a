import type { IToken } from "chevrotain";
import type { Reporter } from "../diagnostics/reporter.ts";
import { MAX_LINE_TOKENS, MAX_NESTING } from "../limits.ts";
import type { Span } from "../source/sources.ts";
import { literalOf, nameOf, spanOf } from "./expression-grammar.ts";
import { Grammar } from "./grammar.ts";
import * as T from "./tokens.ts";
import type { ExpressionNode, Literal, Name } from "./tree.ts";

/** A stretch of source, and the offset at which it starts. */
export interface Piece {
  text: string;
  at: number;
}

export function slice({ text, at }: Piece, from: number, to?: number): Piece {
  return { text: text.slice(from, to), at: at + from };
}

export function spanOfPiece({ text, at }: Piece): Span {
  return { at, end: at + text.length };
}

type Rule = { [Key in keyof Grammar]: Grammar[Key] extends () => unknown ? Key : never }[keyof Grammar];
type Result<R extends Rule> = Grammar[R] extends () => infer Node ? Node : never;

let sharedGrammar: Grammar | undefined;

/**
 * Parses code a line at a time, which is also how it recovers: a bad line is reported once, and the next is read
 * afresh. `usage` shows the author what right looks like.
 */
export class CodeParser {
  private readonly grammar: Grammar;

  constructor(readonly reporter: Reporter) {
    sharedGrammar ??= new Grammar();
    this.grammar = sharedGrammar;
  }

  parse<R extends Rule>(rule: R, piece: Piece, usage: string): Result<R> | undefined {
    const tokens = this.tokenize(piece);
    return tokens && this.run(rule, tokens, piece, usage, false);
  }

  expression(piece: Piece, usage: string): ExpressionNode {
    return this.parse("expression", piece, usage) ?? { kind: "invalid", ...spanOfPiece(piece) };
  }

  /** For lines that mix words and expressions freely. Gives nothing if the line cannot be split into tokens. */
  cursor(piece: Piece, usage: string): Cursor | undefined {
    const tokens = this.tokenize(piece);
    return tokens && new Cursor(this, tokens, piece, usage);
  }

  /** @internal */
  run<R extends Rule>(
    rule: R,
    tokens: IToken[],
    piece: Piece,
    usage: string,
    isPrefix: boolean,
  ): Result<R> | undefined {
    const { grammar } = this;
    grammar.reporter = this.reporter;
    grammar.input = tokens;
    const result = (grammar[rule] as () => Result<R>)();
    const [error] = grammar.errors;
    if (!error || (isPrefix && error.name === "NotAllInputParsedException")) return result;
    this.unexpected(error.message, error.token.image ? error.token : undefined, tokens.at(-1), piece, usage);
    return undefined;
  }

  /** @internal */
  unexpected(expected: string, found: IToken | undefined, last: IToken | undefined, piece: Piece, usage: string): void {
    const end = last ? spanOf(last).end : piece.at;
    if (found && expected === T.Identifier.LABEL && T.RESERVED_WORDS.includes(found.image.toLowerCase())) {
      this.reporter.report("reserved-word", spanOf(found), found.image);
    } else this.reporter.report("syntax", found ? spanOf(found) : { at: end, end }, expected, found?.image, usage);
  }

  private tokenize(piece: Piece): IToken[] | undefined {
    const { tokens, strayAt } = T.tokenize(piece.text, piece.at);
    if (strayAt !== undefined) {
      const [character] = piece.text.slice(strayAt);
      const span = spanOfPiece(slice(piece, strayAt, strayAt + character.length));
      if ('"“'.includes(character)) this.reporter.report("unclosed-string", span, character === '"' ? '"' : "”");
      else this.reporter.report("stray-character", span, character);
      return undefined;
    }
    if (tokens.length <= MAX_NESTING || this.isWithinLimits(tokens)) return tokens;
    return undefined;
  }

  private isWithinLimits(tokens: IToken[]): boolean {
    if (tokens.length > MAX_LINE_TOKENS) {
      this.reporter.report("too-large", spanOf(tokens[MAX_LINE_TOKENS]), "words and signs in a line", MAX_LINE_TOKENS);
      return false;
    }
    let depth = 0;
    for (const token of tokens) {
      depth += token.tokenType === T.Open ? 1 : token.tokenType === T.Close ? -1 : 0;
      if (depth > MAX_NESTING) {
        this.reporter.report("too-large", spanOf(token), "brackets inside each other", MAX_NESTING);
        return false;
      }
    }
    return true;
  }
}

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
