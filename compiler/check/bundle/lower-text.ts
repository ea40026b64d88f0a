import type { ConditionalText, Option, SequenceKind, Template, TextPart } from "../../../runtime/format/code.ts";
import { isSequence, MADE_BY_COMPILER, templatesIn } from "../../graph/templates.ts";
import { type Graph, type Variable, write } from "../graph/graph.ts";
import { FALSE, type Term, TRUE } from "../graph/terms.ts";
import type { Finals } from "./finals.ts";
import type { Translator } from "./translate.ts";

/** Nothing in the text needs deciding. */
export const PLAIN = 0;
/** It has conditional text, but changes nothing. */
const QUIET = 1;
/** It may fault, or it moves a sequence on that holds conditional text. */
export const LOUD = 2;

/** One side of a conditional text, in one place. */
export interface TextSide {
  part: ConditionalText;
  holds: boolean;
  mark: number;
  /** The mark of the nearest side around it, else of the showing of the whole text. */
  outer: number;
  /** The choice whose text it is in, or an item's message by its text's index, else the address of its line. */
  host: Option | { message: number } | number;
}

type Setting = Pick<TextSide, "host" | "outer">;
type Alternative = { guard: Term; text: Template; setting: Setting; mark?: number };

export class TextLowering {
  readonly sides: TextSide[] = [];
  /** While it is set, a sequence shows what it last showed, and does not move on. */
  isRedrawing = false;
  private readonly sideMarks = new Map<string, number>();
  private readonly counters = new Map<number, Variable>();

  constructor(
    private readonly graph: Graph,
    private readonly translator: Translator,
    private readonly finals: Finals,
    private readonly mayRedraw: boolean,
    private readonly sharedSequences: Set<number>,
  ) {}

  weightOf(template: Template): number {
    let weight = PLAIN;
    if (typeof template !== "string") for (const part of template) weight = Math.max(weight, this.partWeight(part));
    return weight;
  }

  /** Shows a text if `guard` holds, and returns the node after it. `markOf` gives the mark of its being shown. */
  show(from: number, text: Template, guard: Term, host: TextSide["host"], markOf: () => number): number {
    const weight = this.weightOf(text);
    if (weight === PLAIN) return from;
    const mark = markOf();
    const setting = { host, outer: mark };
    if (guard !== TRUE) {
      const skipped = { guard: this.translator.terms.not(guard), text: "", setting };
      return this.fork(from, [{ guard, text, setting, mark }, skipped]);
    }
    if (typeof host !== "number") this.graph.place(mark, from);
    return this.template(from, text, setting);
  }

  private partWeight(part: TextPart): number {
    if (typeof part === "string") return PLAIN;
    if ((part[0] === "show" || part[0] === "if") && this.translator.fault(part[1]) !== FALSE) return LOUD;
    const inner = templatesIn(part).reduce((most: number, text) => Math.max(most, this.weightOf(text)), PLAIN);
    if (part[0] === "if" && part[4] !== MADE_BY_COMPILER) return Math.max(QUIET, inner);
    if (part[0] !== "first" && part[0] !== "cycle") return inner;
    return inner !== PLAIN || this.sharedSequences.has(part[1]) ? LOUD : PLAIN;
  }

  private template(from: number, template: Template, setting: Setting): number {
    let node = from;
    if (typeof template === "string") return node;
    for (const part of template) {
      if (typeof part === "string" || this.partWeight(part) === PLAIN) continue;
      if (part[0] === "show") node = this.finals.read(node, part[1]);
      else if (part[0] === "if") node = this.conditional(this.finals.read(node, part[1]), part, setting);
      else if (isSequence(part)) node = this.sequence(node, part, setting);
      else for (const inner of templatesIn(part)) node = this.template(node, inner, setting);
    }
    return node;
  }

  private conditional(from: number, part: ConditionalText, setting: Setting): number {
    const condition = this.translator.truth(part[1]);
    const wayOf = (holds: boolean, guard: Term, text: Template | null): Alternative => {
      if (!text?.length) return { guard, text: "", setting };
      if (part[4] === MADE_BY_COMPILER) return { guard, text, setting };
      const mark = this.sideMark(part, holds, setting);
      return { guard, text, mark, setting: { host: setting.host, outer: mark } };
    };
    return this.fork(from, [
      wayOf(true, condition, part[2]),
      wayOf(false, this.translator.terms.not(condition), part[3]),
    ]);
  }

  private sequence(from: number, [kind, slot, texts]: [SequenceKind, number, Template[]], setting: Setting): number {
    const { translator, graph } = this;
    const { terms } = translator;
    if (kind === "any" || kind === "deck") {
      return this.fork(
        from,
        texts.map((text) => ({ guard: TRUE, text, setting })),
      );
    }
    // To show its last text again, a count must tell "never shown" from every other turn.
    const last = texts.length - 1;
    const counter = this.counters.get(slot) ?? graph.variable(0, this.mayRedraw ? texts.length : last, 0);
    this.counters.set(slot, counter);
    const wrapped = (count: Term): Term =>
      kind === "first"
        ? terms.binary("min", count, terms.constant(last))
        : terms.binary("%", count, terms.constant(texts.length));
    const coming = this.mayRedraw ? wrapped(counter.term) : counter.term;
    const turn = this.isRedrawing ? terms.binary("max", terms.binary("-", counter.term, TRUE), FALSE) : coming;
    const after = this.fork(
      from,
      texts.map((text, index) => ({ guard: terms.binary("==", turn, terms.constant(index)), text, setting })),
    );
    if (this.isRedrawing) return after;
    const next = terms.binary("+", coming, TRUE);
    return write(graph.step(after), counter, kind === "first" || this.mayRedraw ? next : wrapped(next)).to;
  }

  /** Lowers ways of which one is taken. If none changes anything, they are asides. */
  private fork(from: number, ways: Alternative[]): number {
    const { graph } = this;
    const follow = ({ guard, text, setting, mark }: Alternative): number => {
      const { to } = graph.step(from, guard);
      if (mark !== undefined) graph.place(mark, to);
      return this.template(to, text, setting);
    };
    if (ways.some(({ text }) => this.weightOf(text) === LOUD)) {
      const join = graph.node();
      for (const way of ways) graph.link(follow(way), join);
      return join;
    }
    graph.aside(() => {
      for (const way of ways) if (way.mark !== undefined || this.weightOf(way.text) !== PLAIN) follow(way);
    });
    return from;
  }

  /** The copies of a line have one outer mark, so they share this one too. */
  private sideMark(part: ConditionalText, holds: boolean, { host, outer }: Setting): number {
    const key = `${outer} ${holds} ${part.length > 5 ? part.slice(4) : part[4]}`;
    const known = this.sideMarks.get(key);
    if (known !== undefined) return known;
    const mark = this.graph.mark();
    this.sides.push({ part, holds, mark, host, outer });
    this.sideMarks.set(key, mark);
    return mark;
  }
}
