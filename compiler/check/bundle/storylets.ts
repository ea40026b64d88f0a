import type { Bundle } from "../../../runtime/format/bundle.ts";
import type { InstructionOf } from "../../../runtime/format/code.ts";
import { descriptionOf } from "../../../runtime/format/opcodes.ts";
import { quoteAll } from "../../diagnostics/catalogue/entry.ts";
import type { Graph } from "../graph/graph.ts";
import type { Term } from "../graph/terms.ts";
import type { Findings } from "../report/findings.ts";
import { DEAD } from "../verdicts.ts";
import type { Translator } from "./translate.ts";

const MOST_NAMED = 3;

/** One `best(group)`: the address of each member's test, from the first to be tried. Its jump follows it. */
type Ranking = number[];

/** Tells a storylet that never opens from one that opens and always loses. */
export class Storylets {
  private readonly rankings: Map<number, Ranking>;
  /** By scene: the mark of its being open when `best` picks. */
  private readonly openings = new Map<number, number>();
  /** By the address of a member's test: the nodes at which it has won. */
  private readonly wins = new Map<number, number[]>();

  constructor(
    private readonly bundle: Bundle,
    private readonly graph: Graph,
    private readonly translator: Translator,
  ) {
    this.rankings = new Map(bundle.outline.rankings?.map((tests) => [tests[0], tests]));
    for (const test of bundle.outline.rankings?.flat() ?? []) this.wins.set(test, []);
  }

  /** To be called at the first node of each instruction. */
  visit(address: number, node: number): void {
    const { graph } = this;
    if (this.wins.size === 0) return;
    this.wins.get(address - 1)?.push(node);
    for (const test of this.rankings.get(address) ?? []) {
      const mark = this.openings.get(this.memberAt(test)) ?? graph.mark();
      this.openings.set(this.memberAt(test), mark);
      graph.aside(() => graph.place(mark, graph.step(node, this.conditionAt(test)).to));
    }
  }

  /** The mark of a member's being open when `best` picks. */
  openingOf(scene: number): number | undefined {
    return this.openings.get(scene);
  }

  /** Why a scene that no player reaches is never picked, if that is because others are. */
  whyOutranked(scene: number, findings: Findings): string | undefined {
    const opening = this.openings.get(scene);
    if (opening === undefined || findings.marks[opening] === DEAD) return undefined;
    const winners = new Set<string>();
    for (const tests of this.rankings.values()) {
      const place = tests.findIndex((test) => this.memberAt(test) === scene);
      for (const rival of tests.slice(0, Math.max(place, 0))) {
        if (this.wins.get(rival)?.some((node) => findings.mayHold(this.conditionAt(tests[place]), node)))
          winners.add(this.bundle.scenes[this.memberAt(rival)].name);
      }
    }
    if (winners.size === 0) return undefined;
    const named = quoteAll([...winners].slice(0, MOST_NAMED), "or");
    return `Whenever it is open, ${named}${winners.size > MOST_NAMED ? " or another" : ""} is open too, and is picked first.`;
  }

  private memberAt(test: number): number {
    const transfer = this.bundle.code[test + 1];
    return descriptionOf(transfer).enters?.(transfer) ?? -1;
  }

  private conditionAt(test: number): Term {
    return this.translator.truth((this.bundle.code[test] as InstructionOf<"unless">)[1]);
  }
}
