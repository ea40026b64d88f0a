import { fold } from "../../runtime/format/names.ts";
import type { StatementOf } from "../syntax/tree.ts";
import type { Expressions } from "./expressions.ts";

/** Gathers `@end` lines into endings. Those that share an id are one, and must agree. */
export class Endings {
  private readonly firsts = new Map<string, { index: number; statement: StatementOf<"end"> }>();

  constructor(private readonly expressions: Expressions) {}

  indexOf(statement: StatementOf<"end">, scene: string): number {
    const { tables, reporter } = this.expressions;
    const id = statement.id?.text ?? scene;
    const rank = statement.rank ?? "neutral";
    const title = statement.title ? tables.constant(statement.title.text) : null;
    const first = this.firsts.get(fold(id));
    if (!first) {
      this.firsts.set(fold(id), { index: tables.endings.length, statement });
      return tables.endings.push({ id, rank, title }) - 1;
    }
    const ending = tables.endings[first.index];
    if (ending.rank !== rank || ending.title !== title) {
      const difference = ending.rank !== rank ? "rank" : "title";
      reporter.report("ending-conflict", statement, id, difference, reporter.describe(first.statement, statement));
    }
    return first.index;
  }
}
