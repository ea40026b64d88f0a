import { type PlayableBundle, type Position, positionOf } from "../../../runtime/format/bundle.ts";
import type { Expression, FaultCode } from "../../../runtime/format/code.ts";
import type { Graph, Outcome } from "./graph.ts";
import { FALSE, type Term, TRUE } from "./terms.ts";
import type { Translator } from "./translate.ts";

/** Makes faults and endings explicit: each is an edge to a final node. */
export class Finals {
  private readonly marks = new Map<string, number>();

  constructor(
    private readonly bundle: PlayableBundle,
    private readonly graph: Graph,
    private readonly translator: Translator,
  ) {}

  markOf(outcome: Outcome): number {
    const key = outcome.kind === "fault" ? `${outcome.code} ${outcome.at}` : `${outcome.kind} ${outcome.index}`;
    const mark = this.marks.get(key) ?? this.graph.mark();
    this.marks.set(key, mark);
    this.graph.outcomes.set(mark, outcome);
    return mark;
  }

  finish(from: number, when: Term, outcome: Outcome): void {
    const { to } = this.graph.step(from, when);
    const mark = this.markOf(outcome);
    this.graph.place(mark, to);
    this.graph.finals.set(to, mark);
  }

  fail(from: number, when: Term, code: FaultCode, at?: Position): void {
    if (when === FALSE) return;
    const { address } = this.graph;
    this.finish(from, when, { kind: "fault", code, at: at ?? positionOf(this.bundle, address), address });
  }

  /** Returns the node where play goes on when there is no fault. */
  check(from: number, when: Term, code: FaultCode, at?: Position): number {
    if (when === FALSE) return from;
    this.fail(from, when, code, at);
    return this.graph.step(from, this.translator.terms.not(when)).to;
  }

  /** Checks the reading of an expression, which only happens when `guard` holds. */
  read(from: number, expression: Expression | undefined, guard = TRUE, at?: Position): number {
    const { translator } = this;
    return this.check(from, translator.terms.and(guard, translator.fault(expression)), "division-by-zero", at);
  }

  readStatus(from: number): number {
    const { translator } = this;
    let node = from;
    for (const { if: condition, value, max, at } of this.bundle.status) {
      node = this.read(node, condition, TRUE, at);
      if (translator.fault(value) === FALSE && translator.fault(max) === FALSE) continue;
      for (const expression of [value, max]) node = this.read(node, expression, translator.truth(condition), at);
    }
    return node;
  }
}
