import { isHostOption } from "../diagnostics/catalogue/host.ts";
import { closest } from "../diagnostics/suggest.ts";
import type { CodeParser } from "./code.ts";
import type { DirectiveLine } from "./directive-grammar.ts";
import type { Grammar } from "./grammar.ts";
import { type Line, rejectChildren } from "./layout.ts";
import { isOption, jumpTo, parseOption } from "./options.ts";
import { type Piece, slice, spanOfPiece } from "./piece.ts";
import { plainChoice, plainProse, plainSet } from "./plain.ts";
import { ProseParser, STYLE_DIRECTIVES } from "./prose.ts";
import type { TextParser } from "./text.ts";
import { type BranchNode, isMenu, type Statement, type StatementOf } from "./tree.ts";
import { blocksIn } from "./walk.ts";

type LineRule = { [Key in keyof Grammar]: Grammar[Key] extends () => DirectiveLine ? Key : never }[keyof Grammar];

/** Each one-line directive's rule, and an example of it. */
export const DIRECTIVES = new Map<string, [LineRule, string]>([
  ["@set", ["assign", "@set coins += 1"]],
  ["@var", ["local", "@var before = trust, or @var tries: 0..3 = 0"]],
  ["@gain", ["inventory", "@gain lamp, or @gain arrows 3 quietly"]],
  ["@lose", ["inventory", "@lose lamp, or @lose arrows 3 quietly"]],
  ["@label", ["label", "@label again"]],
  ["@call", ["transfer", "@call shop"]],
  ["@leave", ["transfer", "@leave street"]],
  ["@return", ["bare", "@return"]],
  ["@pause", ["bare", "@pause"]],
  ["@unfinished", ["bare", "@unfinished"]],
  ["@input", ["ask", '@input name "What is your name?"']],
  ["@achieve", ["achieve", "@achieve sleuth"]],
  ["@assert", ["assert", "@assert coins >= 0"]],
  ["@backdrop", ["asset", "@backdrop quay"]],
  ["@sound", ["asset", "@sound bell"]],
  ["@music", ["asset", "@music theme"]],
  ["@show", ["show", "@show ferryman at left"]],
  ["@hide", ["hide", "@hide left"]],
  ["@emit", ["emit", '@emit "achievement", coins']],
  ["@play", ["play", "@play orchard"]],
  ["@end", ["end", '@end win "Across" @id across']],
]);

export const ALL_DIRECTIVES = [
  ...DIRECTIVES.keys(),
  ...STYLE_DIRECTIVES,
  "@if",
  "@elif",
  "@else",
  "@random",
  "@on",
  "@for",
];

const SYNONYMS = new Map([
  ["@goto", "->"],
  ["@jump", "->"],
  ["@give", "@gain"],
  ["@get", "@gain"],
  ["@take", "@lose"],
  ["@drop", "@lose"],
  ["@foreach", "@for"],
  ["@each", "@for"],
  ["@temp", "@var"],
  ["@let", "@var"],
  ["@from", "* @from"],
  ["@achievement", "@achieve"],
  ["@unlock", "@achieve"],
  ["@award", "@achieve"],
  ["@chapter", "@heading"],
  ["@title", "@heading"],
  ["@hr", "@divider"],
  ["@break", "@divider"],
  ["@poem", "@verse"],
  ["@todo", "@unfinished"],
]);

const ARROW = /^(?:->|→|[–—]>)/;

/** Whether a line is a jump, or starts with a directive that exists. */
export function isDirective(text: string): boolean {
  return text.startsWith("->") || ALL_DIRECTIVES.includes(/^@\w*/.exec(text)?.[0].toLowerCase() ?? "");
}

/** The play that an `@on` would belong to. A closing `@if` has wrapped it in a branch. */
function playIn(statement: Statement | undefined): StatementOf<"play"> | undefined {
  const inner = statement?.kind === "if" && statement.branches[0].body[0];
  const candidate = inner && inner.at === statement.at ? inner : statement;
  return candidate?.kind === "play" ? candidate : undefined;
}

function firstChoiceIn(statement: Statement): Statement | undefined {
  if (statement.kind !== "if") return undefined;
  for (const inner of blocksIn(statement).flat()) {
    const menu = isMenu(inner) ? inner : firstChoiceIn(inner);
    if (menu) return menu;
  }
  return undefined;
}

function statementOf({ statement: parsed, condition }: DirectiveLine, { at, text }: Line): Statement {
  const end = at + text.length;
  const statement = parsed as Statement;
  statement.at = at;
  statement.end = end;
  return condition ? { kind: "if", branches: [{ condition, body: [statement], at, end }], at, end } : statement;
}

/** The lines of a scene. */
export class StatementParser {
  private readonly prose: ProseParser;

  constructor(
    private readonly code: CodeParser,
    private readonly texts: TextParser,
  ) {
    this.prose = new ProseParser(code, texts);
  }

  block(lines: readonly Line[]): Statement[] {
    const block: Statement[] = [];
    /** The `@if` that an `@elif` or `@else` would continue. */
    let chain: StatementOf<"if"> | undefined;
    for (const line of lines) {
      const previous = block.at(-1);
      const word = line.text[0] === "@" ? (/^@[^\s:"“(/]*/.exec(line.text) as string[])[0].toLowerCase() : undefined;
      if (word === "@elif" || word === "@else") {
        const branch = this.branch(line, word);
        if (chain) {
          chain.branches.push(branch);
          chain.end = line.end;
        } else block.push(this.misplaced(line, word, "an `@if` block", branch.body));
        if (!branch.condition) chain = undefined;
        continue;
      }
      chain = undefined;
      if (word === "@if") {
        chain = { kind: "if", branches: [this.branch(line, word)], at: line.at, end: line.end };
        block.push(chain);
      } else if (word === "@on") this.outcome(line, block);
      else if (word === "@random") block.push(this.random(line));
      else if (word === "@for") block.push(this.loop(line));
      else if (word === "@verse") block.push(this.prose.styled(line, word) ?? this.invalid(line, []));
      else if (isOption(line)) {
        const option = plainChoice(line) ?? parseOption(line, this.block(line.children), false, this.code, this.texts);
        if (isMenu(previous)) {
          previous.options.push(option);
          previous.end = line.end;
        } else block.push({ kind: "menu", options: [option], at: line.at, end: line.end });
      } else this.simpleLine(line, word, block);
    }
    for (let i = 0; i < block.length; i++) {
      const statement = block[i];
      if (statement.kind !== "if" && statement.kind !== "for") continue;
      if (!isMenu(block[i - 1]) && !isMenu(block[i + 1])) continue;
      const menu = firstChoiceIn(statement);
      if (menu) this.code.reporter.report("split-menu", menu);
      if (statement.kind === "for" && isMenu(statement.body[0]))
        this.code.reporter.report("menu-for-each-row", statement.body[0]);
    }
    return block;
  }

  private simpleLine(line: Line, word: string | undefined, block: Statement[]): void {
    const isCode = word !== undefined || ARROW.test(line.text);
    const statement = isCode
      ? (plainSet(line) ?? this.directive(line, word))
      : (plainProse(line) ?? this.prose.line(line));
    if (!statement || statement.kind === "invalid") {
      block.push(this.invalid(line, this.block(line.children), statement?.partial));
      return;
    }
    block.push(statement);
    if (line.children.length === 0) return;
    rejectChildren(line, this.code.reporter);
    block.push(this.invalid(line, this.block(line.children)));
  }

  private directive(line: Line, word: string | undefined): Statement | undefined {
    if (word && STYLE_DIRECTIVES.includes(word)) return this.prose.styled(line, word);
    const known = word === undefined ? (["goto", "-> quay, or -> quay @if ticket"] as const) : DIRECTIVES.get(word);
    if (!known) {
      const written = slice(line, 0, word?.length);
      const suggestion = SYNONYMS.get(word as string) ?? closest(written.text, ALL_DIRECTIVES);
      if (word && isHostOption(word)) this.code.reporter.report("misplaced-option", spanOfPiece(written), word, false);
      else this.code.reporter.report("unknown-directive", spanOfPiece(written), written.text, suggestion);
      return undefined;
    }
    const [rule, usage] = known;
    const piece = word === undefined ? withPlainArrow(line) : line;
    const parsed = this.code.parse(rule, piece, usage);
    if (parsed) return statementOf(parsed, line);
    const partial = this.code.recover(rule, piece);
    return this.invalid(line, [], partial && statementOf(partial, line));
  }

  private branch(line: Line, word: string): BranchNode {
    const isElse = word === "@else";
    const rule = isElse ? "elseHeader" : "ifHeader";
    const usage = isElse ? "@else, alone on its line" : `${word} coins > 2, with its lines indented below`;
    const header = this.code.parse(rule, line, usage);
    const body = this.block(line.children);
    let condition = header?.condition;
    if (!header) {
      const partial = this.code.recover(rule, line)?.condition;
      if (!isElse || partial) condition = { kind: "invalid", partial, ...spanOfPiece(line) };
      body.push(this.invalid(line, []));
    } else if (body.length === 0) body.push(this.emptyBlock(line, word));
    return { condition, body, at: line.at, end: line.end };
  }

  private loop(line: Line): Statement {
    const loop = this.code.parse("forHeader", line, "@for c in Clue where c.known, with its lines indented below");
    const body = this.block(line.children);
    if (loop && body.length === 0) return this.emptyBlock(line, "@for");
    const understood = loop ?? this.code.recover("forHeader", line);
    if (!understood) return this.invalid(line, body);
    const statement: Statement = {
      kind: "for",
      loop: { ...understood, isBroken: !loop },
      body,
      at: line.at,
      end: line.end,
    };
    return loop ? statement : this.invalid(line, [], statement);
  }

  private random(line: Line): Statement {
    const isGood = this.code.parse("randomHeader", line, "@random, alone on its line");
    if (isGood && line.children.length === 0) return this.emptyBlock(line, "@random");
    const options = line.children.flatMap((child) => {
      if (isOption(child)) return parseOption(child, this.block(child.children), true, this.code, this.texts);
      this.code.reporter.report("not-a-branch", spanOfPiece(child));
      return [];
    });
    return options.length > 0 ? { kind: "random", options, at: line.at, end: line.end } : this.invalid(line, []);
  }

  private outcome(line: Line, block: Statement[]): void {
    const previous = block.at(-1);
    const play = playIn(previous);
    const header = this.code.parse("onHeader", line, "@on won, or @on won -> party");
    const body = this.block(line.children);
    if (header?.target) {
      if (body.length > 0) this.code.reporter.report("target-and-body", header.target);
      body.push(jumpTo(header.target, header.target.at));
    }
    if (!play || !previous || !header) {
      const isReported = !header || previous?.kind === "invalid";
      block.push(isReported ? this.invalid(line, body) : this.misplaced(line, "@on", "a `@play` line", body));
      return;
    }
    play.outcomes.push({ outcome: header.outcome, body, at: line.at, end: line.end });
    play.end = previous.end = line.end;
    if (previous.kind === "if") previous.branches[0].end = line.end;
  }

  private emptyBlock(line: Line, word: string): Statement {
    this.code.reporter.report("empty-block", spanOfPiece(line), word);
    return this.invalid(line, []);
  }

  private misplaced(line: Line, word: string, opener: string, body: Statement[]): Statement {
    this.code.reporter.report("misplaced", spanOfPiece(slice(line, 0, word.length)), word, opener);
    return this.invalid(line, body);
  }

  private invalid(line: Line, body: Statement[], partial?: Statement): Statement {
    return { kind: "invalid", body, partial, at: line.at, end: line.end };
  }
}

/** Puts `->` for a typographic arrow, keeping the offsets of all that follows. */
function withPlainArrow(line: Piece): Piece {
  if (line.text[0] === "-") return line;
  const text = line.text.replace(ARROW, "->");
  return { text, at: line.at + line.text.length - text.length };
}
