import type { IOrAlt, IToken, TokenType } from "chevrotain";
import { BaseGrammar, nameOf, spanOf } from "./base-grammar.ts";
import * as T from "./tokens.ts";
import type { ExpressionNode, ExpressionOf, Literal, Operator, RangeNode, RowLoop } from "./tree.ts";

const FOREIGN_SIGNS: Record<string, string | undefined> = { "&&": "and", "||": "or", "!": "not", "=": "==" };

type CallParts = Pick<ExpressionOf<"call">, "arguments" | "where" | "over">;

/** Expressions, from the loosest operator to the tightest. */
export class ExpressionGrammar extends BaseGrammar {
  readonly expression = this.RULE("expression", (): ExpressionNode => this.chain(T.Logical, T.And, this.comparison));

  private readonly comparison = this.RULE("comparison", (): ExpressionNode => {
    const nots: IToken[] = [];
    this.MANY2(() => nots.push(this.CONSUME2(T.Not)));
    let node = this.SUBRULE(this.sum);
    let count = 0;
    this.OPTION({
      GATE: () => this.LA(1).tokenType === T.In || this.LA(2).tokenType === T.In,
      DEF: () => {
        const isNegated = !!this.OPTION2(() => this.CONSUME(T.Not));
        this.CONSUME(T.In);
        const { operands: options, end } = this.SUBRULE(this.bracketed);
        this.ACTION(() => {
          count++;
          node = { kind: "in", operand: node, options, at: node.at, end };
          if (isNegated) node = { kind: "not", operand: node, at: node.at, end };
        });
      },
    });
    this.MANY(() => {
      const sign = this.CONSUME(T.Comparison);
      const right = this.SUBRULE2(this.sum);
      this.ACTION(() => {
        node = this.binary(sign, node, right);
        if (count++ === 0) return;
        this.reporter.report("chained-comparison", spanOf(sign));
        node = { kind: "invalid", at: node.at, end: node.end };
      });
    });
    for (let not = nots.pop(); not && !this.RECORDING_PHASE; not = nots.pop()) {
      this.spelling(not);
      node = { kind: "not", operand: node, at: not.startOffset, end: node.end };
    }
    return node;
  });

  /** Arithmetic alone, for places where `=` or a comparison may follow. */
  readonly sum = this.RULE("sum", (): ExpressionNode => this.chain(T.Arithmetic, T.Multiplicative, this.signed));

  readonly signed = this.RULE("signed", (): ExpressionNode => {
    const minuses: IToken[] = [];
    this.MANY(() => minuses.push(this.CONSUME(T.Minus)));
    let node = this.SUBRULE(this.path);
    for (let minus = minuses.pop(); minus && !this.RECORDING_PHASE; minus = minuses.pop()) {
      const at = minus.startOffset;
      node =
        node.kind === "int"
          ? { ...node, value: 0 - node.value, at }
          : { kind: "negate", operand: node, at, end: node.end };
    }
    return node;
  });

  readonly path = this.pathRule("path", false);

  /** Here only a bracket that touches a plain name makes a call: `@gain arrows (n + 1)` has an amount, as has `@gain foe.holds(2)`. */
  protected readonly tightPath = this.pathRule("tightPath", true);

  private readonly callBrackets = this.RULE("callBrackets", (): CallParts & { end: number } => {
    this.CONSUME(T.Open);
    const inside = this.OR<CallParts>([
      {
        GATE: () => this.peek(2) === "in" && this.peek(3) !== "(",
        ALT: () => ({ arguments: [], over: this.SUBRULE(this.rowLoop) }),
      },
      { ALT: () => this.SUBRULE(this.callParts) },
    ]);
    return { ...inside, end: spanOf(this.CONSUME(T.Close)).end };
  });

  private readonly callParts = this.RULE("callParts", (): CallParts => {
    const operands = this.operands();
    const over = this.OPTION(() => {
      this.CONSUME(T.For);
      return this.SUBRULE(this.rowLoop);
    });
    return { arguments: operands, over, where: this.where() };
  });

  private readonly bracketed = this.RULE("bracketed", (): { operands: ExpressionNode[]; end: number } => {
    this.CONSUME(T.Open);
    return { operands: this.operands(), end: spanOf(this.CONSUME(T.Close)).end };
  });

  /** `c in Clue where c.known`, or `Clue where it.known`. */
  readonly rowLoop = this.RULE("rowLoop", (): RowLoop => {
    const first = this.name();
    const table = this.OPTION(() => {
      this.CONSUME(T.In);
      return nameOf(this.CONSUME2(T.Identifier));
    });
    const where = this.where();
    return { name: table && first, table: table ?? first, where, at: first.at, end: (where ?? table ?? first).end };
  });

  protected readonly range = this.RULE("range", (): RangeNode => {
    const low = this.SUBRULE(this.sum);
    this.CONSUME(T.Through);
    return { low, high: this.SUBRULE2(this.sum) };
  });

  protected closingIf(): ExpressionNode | undefined {
    return this.OPTION9(() => {
      this.CONSUME9(T.AtIf);
      return this.SUBRULE9(this.expression);
    });
  }

  /** Nearly every line has a path, so what does not change between calls is made once. */
  private pathRule(name: string, isTight: boolean): () => ExpressionNode {
    const call = {
      GATE: () => !isTight || this.LA(1).startOffset === spanOf(this.LA(0)).end,
      DEF: () => this.SUBRULE(this.callBrackets),
    };
    const starts: IOrAlt<ExpressionNode>[] = [
      {
        ALT: () => {
          const { image: text, startOffset: at } = this.CONSUME(T.Identifier);
          const inside = this.OPTION(call);
          const end = at + text.length;
          return inside ? { kind: "call", callee: { text, at, end }, at, ...inside } : { kind: "name", text, at, end };
        },
      },
      { ALT: () => this.integer(this.CONSUME(T.Integer)) },
      { ALT: () => this.truth(this.CONSUME(T.Truth)) },
      { ALT: () => ({ kind: "name", ...nameOf(this.CONSUME(T.It)) }) },
      { ALT: () => this.stringNode(this.literal(this.CONSUME(T.Quoted))) },
      {
        ALT: () => {
          const { startOffset: at } = this.CONSUME(T.Open);
          const inner = this.SUBRULE(this.expression);
          const { end } = spanOf(this.CONSUME(T.Close));
          // A name's span is the name alone, so that an editor can replace it.
          return inner.kind === "name" ? inner : { ...inner, at, end };
        },
      },
    ];
    const start = { ERR_MSG: "a value or a name", DEF: starts };
    return this.RULE(name, (): ExpressionNode => {
      let node = this.OR(start);
      this.MANY(() => {
        this.CONSUME(T.Dot);
        const member = nameOf(this.CONSUME2(T.Identifier));
        const callee: ExpressionOf<"member"> = { kind: "member", object: node, member, at: node.at, end: member.end };
        const given = isTight ? undefined : this.OPTION2(() => this.SUBRULE(this.bracketed));
        node = given ? { kind: "apply", callee, arguments: given.operands, at: callee.at, end: given.end } : callee;
      });
      return node;
    });
  }

  private operands(): ExpressionNode[] {
    const operands: ExpressionNode[] = [];
    this.MANY_SEP({ SEP: T.Comma, DEF: () => operands.push(this.SUBRULE(this.expression)) });
    return operands;
  }

  private where(): ExpressionNode | undefined {
    return this.OPTION8(() => {
      this.CONSUME(T.Where);
      return this.SUBRULE8(this.expression);
    });
  }

  /** Two levels of operators in one rule, since every operand pays for each rule above it. `tight` is the inner level. */
  private chain(operators: TokenType, tight: TokenType, operand: () => ExpressionNode): ExpressionNode {
    let node = this.SUBRULE(operand);
    let waiting: { left: ExpressionNode; sign: IToken } | undefined;
    const whole = (): ExpressionNode => (waiting ? this.binary(waiting.sign, waiting.left, node) : node);
    this.MANY(() => {
      const sign = this.CONSUME(operators);
      const right = this.SUBRULE2(operand);
      if (this.RECORDING_PHASE) return;
      if (sign.tokenType === tight) node = this.binary(sign, node, right);
      else {
        waiting = { left: whole(), sign };
        node = right;
      }
    });
    return whole();
  }

  private binary(sign: IToken, left: ExpressionNode, right: ExpressionNode): ExpressionNode {
    return { kind: "binary", operator: this.spelling(sign) as Operator, left, right, at: left.at, end: right.end };
  }

  private spelling(sign: IToken): string {
    const ours = FOREIGN_SIGNS[sign.image];
    if (ours) this.reporter.report("foreign-operator", spanOf(sign), sign.image, ours);
    return ours ?? sign.image.toLowerCase();
  }

  private integer(token: IToken): ExpressionNode {
    if (token.tokenType === T.Decimal) this.reporter.report("not-whole", spanOf(token), token.image);
    const at = token.startOffset;
    return { kind: "int", value: Math.trunc(Number(token.image)), at, end: at + token.image.length };
  }

  private truth(token: IToken): ExpressionNode {
    return { kind: "bool", value: token.image.toLowerCase() === "true", ...spanOf(token) };
  }

  private stringNode({ text, at, end }: Literal): ExpressionNode {
    return { kind: "string", value: text, at, end };
  }
}
