import { type Bundle, plainText, positionOf, sceneAt } from "../../../runtime/format/bundle.ts";
import { BLOCK_KINDS, BLOCK_SIZE } from "../../../runtime/format/outline.ts";
import { diagnose } from "../../diagnostics/catalogue/index.ts";
import { type Diagnostic, inSourceOrder, type Place } from "../../diagnostics/diagnostic.ts";
import { DEAD, OPEN } from "../ledger.ts";
import type { Prover } from "../prove.ts";
import { Doubts, helpFor } from "./doubts.ts";
import { type Part, Parts } from "./parts.ts";
import { Reasons } from "./reasons.ts";
import { unshownTexts } from "./texts.ts";
import type { CheckReport, EndingReport } from "./types.ts";
import { unusedNotes } from "./unused.ts";
import { Witnessed } from "./witnessed.ts";

const QUESTIONS = {
  scene: "whether any player can reach this scene",
  choice: "whether this choice can ever be picked",
  branch: "whether this branch ever runs",
  code: "whether any player can get to this",
};

const NO_JUMP = "No jump leads to it from the start.";

export function endingOf(bundle: Bundle, index: number, reachable: boolean | null): EndingReport {
  const { id, rank, title } = bundle.endings[index];
  return { id, rank, title: title === null ? null : plainText(bundle, title), reachable };
}

/** Turns what was decided into findings. */
export class Reporter {
  private readonly diagnostics: Diagnostic[] = [];
  private readonly marks: Uint8Array;
  private readonly doubts: Doubts;
  private readonly witnessed: Witnessed;
  private readonly parts: Parts;
  private readonly outcomeMarks = new Map<string, number>();
  private knownReasons?: Reasons;
  private firstEnds?: Map<number, number>;

  constructor(
    private readonly bundle: Bundle,
    private readonly prover: Prover,
    isOutOfTime: boolean,
  ) {
    const { graph } = prover.model;
    const blurring = prover.blurring.map((variable) => graph.variables[variable].slot);
    this.marks = prover.ledger.marks();
    this.doubts = new Doubts(bundle.files, helpFor(bundle, blurring, isOutOfTime));
    this.witnessed = new Witnessed(bundle, prover, this.doubts, this.marks);
    this.parts = new Parts(bundle, graph, this.marks);
    for (const [mark, outcome] of graph.outcomes)
      if (outcome.kind !== "fault") this.outcomeMarks.set(`${outcome.kind} ${outcome.index}`, mark);
  }

  report(): CheckReport {
    const { bundle, marks, witnessed } = this;
    for (const part of this.parts.found) this.part(part);
    this.texts();
    const endings = bundle.endings.map((_, index) => this.ending(index));
    const levels = bundle.levels.map(({ id }, index) => {
      const played = witnessed.replay(this.prover.ledger.trails.get(this.outcomeMarks.get(`level ${index}`) ?? -1));
      return played?.page.level?.index === index ? { id, witness: played.witness } : { id };
    });
    const doubts = this.doubts.list();
    const all = [
      ...witnessed.diagnostics,
      ...this.diagnostics,
      ...doubts,
      ...unusedNotes(bundle, this.prover.model.survey),
    ];
    return {
      complete: doubts.length === 0,
      diagnostics: inSourceOrder(all, bundle.files),
      endings,
      unreached: marks.subarray(0, bundle.code.length).map((verdict) => +(verdict === DEAD)),
      trapped: [...witnessed.trapped].sort((a, b) => a - b),
      levels,
      branches: this.branches(),
    };
  }

  private get reasons(): Reasons {
    if (this.knownReasons) return this.knownReasons;
    const { found, optionLine } = this.parts;
    const deadScenes = found
      .filter(({ kind, verdict }) => kind === "scene" && verdict === DEAD)
      .map(({ scene }) => scene);
    this.knownReasons = new Reasons(this.prover.model, this.prover.ledger, this.marks, new Set(deadScenes), optionLine);
    return this.knownReasons;
  }

  private part(part: Part): void {
    const { kind, verdict, marks, address, scene, file, line, column, endLine } = part;
    const place: Place = { file: this.bundle.files[file], line, column, endLine };
    if (verdict === OPEN) {
      this.doubts.add(place, QUESTIONS[kind]);
      return;
    }
    const reason = this.reasons.of(marks, scene, part);
    this.diagnostics.push(
      kind === "scene"
        ? diagnose("unreachable-scene", place, this.bundle.scenes[scene].name, reason ?? NO_JUMP)
        : diagnose(`unreachable-${kind}`, place, reason ?? this.reasons.ofStranded(address, part)),
    );
  }

  private texts(): void {
    const { bundle, marks } = this;
    for (const text of unshownTexts(bundle, this.prover.model.graph.sides, marks, this.parts.optionLine)) {
      const { mark, words, address, file, line, column } = text;
      const place = { file: bundle.files[file], line, column, endLine: line };
      if (marks[mark] === OPEN) this.doubts.add(place, `whether the text "${words}" is ever shown`);
      else {
        const reason = this.reasons.of([mark], address === undefined ? -1 : sceneAt(bundle, address), {
          file,
          line,
          isText: true,
        });
        this.diagnostics.push(diagnose("unreachable-branch", place, reason ?? NO_JUMP, words));
      }
    }
  }

  private ending(index: number): EndingReport {
    const { bundle } = this;
    const mark = this.outcomeMarks.get(`ending ${index}`);
    const trail = this.prover.ledger.trails.get(mark ?? -1);
    const played = this.witnessed.replay(trail);
    const { id } = bundle.endings[index];
    if (played?.page.ending?.id === id) {
      const { witness, steps } = played;
      return { ...endingOf(bundle, index, true), witness, steps, shortest: trail?.isShortest === true };
    }
    this.firstEnds ??= new Map(
      bundle.code.flatMap((op, at): [number, number][] => (op[0] === "end" ? [[op[1], at]] : [])).reverse(),
    );
    const address = this.firstEnds.get(index) ?? 0;
    const [file, line, column] = positionOf(bundle, address);
    const place = { file: bundle.files[file], line, column, endLine: line };
    if (mark !== undefined && this.marks[mark] !== DEAD) {
      this.doubts.add(place, `whether any player can reach the ending \`${id}\``);
      return endingOf(bundle, index, null);
    }
    const reason = mark === undefined ? undefined : this.reasons.of([mark], sceneAt(bundle, address), { file, line });
    this.diagnostics.push(
      diagnose("unreachable-ending", place, id, reason ?? "No way through the story leads to its `@end`."),
    );
    return endingOf(bundle, index, false);
  }

  private branches(): CheckReport["branches"] {
    const { blocks } = this.bundle.outline;
    const { optionMarks, sides } = this.prover.model.graph;
    const all = [...optionMarks.filter(Boolean), ...sides.map(({ mark }) => mark)];
    for (let at = 0; at < blocks.length; at += BLOCK_SIZE)
      if (BLOCK_KINDS[blocks[at]] === "branch") all.push(blocks[at + 1]);
    return { total: all.length, undecided: all.filter((mark) => this.marks[mark] === OPEN).length };
  }
}
