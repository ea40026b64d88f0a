import { EOF, type IToken } from "chevrotain";
import { isHostOption } from "../diagnostics/catalogue/host.ts";
import type { Reporter } from "../diagnostics/reporter.ts";
import { MAX_LINE_TOKENS, MAX_NESTING } from "../limits.ts";
import { type BaseGrammar, Refusal, spanOf } from "./base-grammar.ts";
import { type Piece, slice, spanOfPiece } from "./piece.ts";
import { missingToken, tokenize } from "./scan.ts";
import * as T from "./tokens.ts";

export type RuleOf<G> = { [Key in keyof G]: G[Key] extends () => unknown ? Key : never }[keyof G];
export type ResultOf<G, R extends RuleOf<G>> = G[R] extends () => infer Node ? Node : never;

/** `expected` is left out where the rule has made its own report. */
type Attempt<Node> = { node: Node } | { stoppedAt: IToken; expected?: string };

/** A broken line that lacks more tokens than this is given up. */
const MAX_REPAIRS = 12;

/** Parses code a line at a time, so a bad line is reported once, and the next is read afresh. */
export class LineParser<G extends BaseGrammar> {
  constructor(
    private readonly grammar: G,
    readonly reporter: Reporter,
  ) {}

  /** Gives nothing if the line is broken. `usage` shows the author what right looks like. */
  parse<R extends RuleOf<G>>(rule: R, piece: Piece, usage: string): ResultOf<G, R> | undefined {
    const { tokens, strayAt } = tokenize(piece.text, piece.at);
    if (strayAt !== undefined) return this.reportStray(piece, strayAt);
    if (!this.isWithinLimits(tokens)) return undefined;
    const attempt = this.attempt(rule, tokens);
    if ("node" in attempt) return attempt.node;
    const { stoppedAt, expected } = attempt;
    if (expected === undefined) return undefined;
    const word = stoppedAt.image.toLowerCase();
    if (stoppedAt.tokenType === EOF) {
      const end = endOf(tokens, piece);
      this.reporter.report("syntax", { at: end, end }, expected, undefined, usage);
    } else if (word === "@for") {
      this.reporter.report("closing-for", spanOf(stoppedAt));
    } else if (isHostOption(word)) {
      this.reporter.report("misplaced-option", spanOf(stoppedAt), word, rule === "item" && word !== "@entry");
    } else if (expected === T.Identifier.LABEL && T.RESERVED_WORDS.has(word)) {
      this.reporter.report("reserved-word", spanOf(stoppedAt), stoppedAt.image);
    } else this.reporter.report("syntax", spanOf(stoppedAt), expected, stoppedAt.image, usage);
    return undefined;
  }

  /** What can be understood of a broken line: its longest good start, with empty tokens for what that lacks. */
  recover<R extends RuleOf<G>>(rule: R, piece: Piece): ResultOf<G, R> | undefined {
    return this.reporter.quietly(() => {
      let { tokens } = tokenize(piece.text, piece.at);
      if (!this.isWithinLimits(tokens)) return undefined;
      for (let repairs = 0; repairs <= MAX_REPAIRS; repairs++) {
        const attempt = this.attempt(rule, tokens);
        if ("node" in attempt) return attempt.node;
        const { stoppedAt, expected } = attempt;
        const { wanted } = this.grammar.expectations;
        if (stoppedAt.image) tokens = tokens.slice(0, tokens.indexOf(stoppedAt));
        else if (stoppedAt.tokenType !== EOF || expected === undefined || !wanted) break;
        else tokens = [...tokens, missingToken(wanted, endOf(tokens, piece))];
      }
      return undefined;
    });
  }

  private attempt<R extends RuleOf<G>>(rule: R, tokens: IToken[]): Attempt<ResultOf<G, R>> {
    const { grammar } = this;
    grammar.reporter = this.reporter;
    grammar.input = tokens;
    try {
      const node = (grammar[rule] as () => ResultOf<G, R>)();
      const error = grammar.errors.at(0);
      return error ? { stoppedAt: error.token, expected: error.message } : { node };
    } catch (error) {
      if (error instanceof Refusal) return { stoppedAt: error.token };
      throw error;
    }
  }

  private reportStray(piece: Piece, offset: number): undefined {
    const [character] = piece.text.slice(offset);
    const span = spanOfPiece(slice(piece, offset, offset + character.length));
    if ('"“'.includes(character)) this.reporter.report("unclosed-string", span, character === '"' ? '"' : "”");
    else this.reporter.report("stray-character", span, character);
  }

  private isWithinLimits(tokens: IToken[]): boolean {
    if (tokens.length <= MAX_NESTING) return true;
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

function endOf(tokens: IToken[], piece: Piece): number {
  const last = tokens.at(-1);
  return last ? spanOf(last).end : piece.at;
}
