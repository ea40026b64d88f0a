import type { Reporter } from "../diagnostics/reporter.ts";
import { Grammar } from "./grammar.ts";
import { LineParser } from "./line-parser.ts";
import { type Piece, spanOfPiece } from "./piece.ts";
import { plainExpression } from "./plain.ts";
import type { ExpressionNode } from "./tree.ts";

let sharedGrammar: Grammar | undefined;

/** Parses a story's code. */
export class CodeParser extends LineParser<Grammar> {
  constructor(reporter: Reporter) {
    sharedGrammar ??= new Grammar();
    super(sharedGrammar, reporter);
  }

  expression(piece: Piece, usage: string): ExpressionNode {
    const node = plainExpression(piece) ?? this.parse("expression", piece, usage);
    return node ?? { kind: "invalid", partial: this.recover("expression", piece), ...spanOfPiece(piece) };
  }
}
