import type { IToken } from "chevrotain";
import type { Reporter } from "../diagnostics/reporter.ts";
import { MAX_LINE_TOKENS, MAX_NESTING } from "../limits.ts";
import { Cursor } from "./cursor.ts";
import { spanOf } from "./expression-grammar.ts";
import { Grammar } from "./grammar.ts";
import { type Piece, slice, spanOfPiece } from "./piece.ts";
import { tokenize } from "./scan.ts";
import * as T from "./tokens.ts";
import type { ExpressionNode } from "./tree.ts";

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
    const { tokens, strayAt } = tokenize(piece.text, piece.at);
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
