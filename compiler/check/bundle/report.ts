import { type Bundle, plainText, positionOf, sceneAt } from "../../../runtime/format/bundle.ts";
import { BLOCK_KINDS, BLOCK_SIZE } from "../../../runtime/format/outline.ts";
import { diagnose } from "../../diagnostics/catalogue/index.ts";
import { type Diagnostic, inSourceOrder, type Place } from "../../diagnostics/diagnostic.ts";
import type { Findings } from "../report/findings.ts";
import type { Reasons } from "../report/reasons.ts";
import type { CheckReport, EndingReport } from "../report/types.ts";
import type { Undecided } from "../report/undecided.ts";
import { DEAD, OPEN } from "../verdicts.ts";
import { placeOfSlot, reportAchievement } from "./achievements.ts";
import { type Part, Parts, withCopies } from "./parts.ts";
import type { BundleSubject } from "./subject.ts";
import { unshownTexts } from "./texts.ts";
import { unusedNotes } from "./unused.ts";

const QUESTIONS = {
  scene: "whether any player can reach this scene",
  choice: "whether this choice can ever be picked",
  branch: "whether this branch ever runs",
  code: "whether any player can get to this",
};

const MOST_REPLAYED = 50_000;

const NO_JUMP = "No jump leads to it from the start.";

export function endingOf(bundle: Bundle, index: number, reachable: boolean | null): EndingReport {
  const { id, rank, title } = bundle.endings[index];
  return { id, rank, title: title === null ? null : plainText(bundle, title), reachable };
}

/** Turns what was decided into findings. */
export class Reporter {
  private readonly diagnostics: Diagnostic[] = [];
  private readonly marks: Uint8Array;
  private readonly subject: BundleSubject;
  private readonly undecided: Undecided;
  private readonly parts: Parts;
  private replayedMoves = 0;
  private knownReasons?: Reasons;
  private firstEnds?: Map<number, number>;

  constructor(
    private readonly bundle: Bundle,
    private readonly findings: Findings<BundleSubject>,
  ) {
    ({ undecided: this.undecided, subject: this.subject } = findings);
    this.marks = withCopies(findings.marks, bundle, this.subject.copies);
    this.parts = new Parts(bundle, this.subject, this.marks);
  }

  report(): CheckReport {
    const { bundle, marks, findings } = this;
    const { counterexamples } = findings;
    for (const part of this.parts.found) this.part(part);
    this.texts();
    const endings = bundle.endings.map((_, index) => this.ending(index));
    const levels = bundle.levels.map(({ id }, index) => {
      const played = findings.witnessOf("level", index);
      return played ? { id, witness: played.witness } : { id };
    });
    const achievements = bundle.achievements?.map((_, index) =>
      reportAchievement(bundle, findings, index, this.diagnostics),
    );
    for (const slot of this.subject.unsure) {
      const { name } = bundle.slots[slot];
      this.undecided.add(placeOfSlot(bundle, slot), `which values a playthrough can leave in \`${name}\``);
    }
    const open = this.undecided.list();
    const unused = unusedNotes(bundle, this.subject.survey);
    return {
      complete: open.length === 0,
      diagnostics: inSourceOrder(
        [...counterexamples.diagnostics, ...this.diagnostics, ...open, ...unused],
        bundle.files,
      ),
      endings,
      ...(achievements && { achievements }),
      unreached: marks.subarray(0, bundle.code.length).map((verdict) => +(verdict === DEAD)),
      trapped: [...counterexamples.trapped].sort((a, b) => a - b),
      levels,
      branches: this.branches(),
    };
  }

  private get reasons(): Reasons {
    if (this.knownReasons) return this.knownReasons;
    const dead = this.parts.found.filter(({ kind, verdict }) => kind === "scene" && verdict === DEAD);
    this.knownReasons = this.findings.reasons(new Set(dead.map(({ scene }) => this.bundle.scenes[scene].name)));
    return this.knownReasons;
  }

  private part(part: Part): void {
    const { kind, verdict, marks, scene, file, line, column, endLine } = part;
    const place: Place = { file: this.bundle.files[file], line, column, endLine };
    if (verdict === OPEN) {
      this.undecided.add(place, QUESTIONS[kind], this.findings.helpAbout(marks));
      return;
    }
    const { name } = this.bundle.scenes[scene];
    const { storylets } = this.subject;
    const opening = kind === "scene" ? storylets.openingOf(scene) : undefined;
    const defeat = opening === undefined ? undefined : storylets.whyOutranked(scene, this.findings);
    const isNeverOpen = opening !== undefined && this.marks[opening] === DEAD;
    const reason = defeat ?? this.reasons.of(isNeverOpen ? [opening] : marks, name, part);
    this.diagnostics.push(
      kind === "scene"
        ? diagnose("unreachable-scene", place, name, reason ?? NO_JUMP, opening === undefined ? undefined : "storylet")
        : diagnose(`unreachable-${kind}`, place, reason ?? this.whyStranded(part)),
    );
  }

  /** Why no jump leads to a part. */
  private whyStranded(part: Part): string {
    const { bundle } = this;
    const { address } = part;
    if (address === bundle.scenes[sceneAt(bundle, address)].start) return "Play only enters the scene at a label.";
    if (this.subject.source.optionLine(address) || bundle.outline.elses.includes(address))
      return "Play never gets to the lines that lead into it.";
    const [op] = bundle.code[address - 1];
    const before = this.reasons.lineOf(address - 1, part);
    if (op === "call") return `The \`@call\` on ${before} never returns.`;
    if (op === "end") return `The story is always over by ${before}.`;
    return op === "goto" || op === "leave" || op === "return"
      ? `Play has always gone elsewhere by ${before}.`
      : "No way through the lines above goes on to it.";
  }

  private texts(): void {
    const { bundle } = this;
    // A text's line is reached if any copy of it is, even where the copy that bears the mark is in no menu that is.
    const { marks } = this.findings;
    const { sides, source } = this.subject;
    for (const text of unshownTexts(bundle, sides, marks, (target) => source.optionLine(target))) {
      const { mark, words, address, file, line, column } = text;
      const place = { file: bundle.files[file], line, column, endLine: line };
      if (marks[mark] === OPEN)
        this.undecided.add(place, `whether the text "${words}" is ever shown`, this.findings.helpAbout([mark]));
      else {
        const reason = this.reasons.of([mark], address === undefined ? undefined : source.sceneOf(address), {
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
    const { graph, source } = this.subject;
    const deferred = this.deferredEnding(index);
    if (deferred) return deferred;
    const played = this.findings.witnessOf("ending", index);
    if (played) {
      const { witness, steps, isShortest } = played;
      this.replayedMoves += witness.length;
      return { ...endingOf(bundle, index, true), witness, steps, shortest: isShortest };
    }
    const mark = graph.knownMarkOf({ kind: "ending", index });
    const { id } = bundle.endings[index];
    this.firstEnds ??= new Map(
      bundle.code.flatMap((op, at): [number, number][] => (op[0] === "end" ? [[op[1], at]] : [])).reverse(),
    );
    const address = this.firstEnds.get(index) ?? 0;
    const [file, line, column] = positionOf(bundle, address);
    const place = { file: bundle.files[file], line, column, endLine: line };
    if (mark !== undefined && this.marks[mark] !== DEAD) {
      this.undecided.add(place, `whether any player can reach the ending \`${id}\``, this.findings.helpAbout([mark]));
      return endingOf(bundle, index, null);
    }
    const reason = mark === undefined ? undefined : this.reasons.of([mark], source.sceneOf(address), { file, line });
    this.diagnostics.push(
      diagnose("unreachable-ending", place, id, reason ?? "No way through the story leads to its `@end`."),
    );
    return endingOf(bundle, index, false);
  }

  /**
   * Thousands of endings along one long way have witnesses whose total length is the square of the story's. So past a
   * point, each is replayed and spelt only when it is read. That is safe where the graph leaves nothing to chance.
   */
  private deferredEnding(index: number): EndingReport | undefined {
    if (this.replayedMoves < MOST_REPLAYED || this.subject.survey.mayDivideByZero) return undefined;
    const deferred = this.findings.deferredWitnessOf(index);
    if (!deferred) return undefined;
    const report: EndingReport = {
      ...endingOf(this.bundle, index, true),
      get witness() {
        return deferred.replay()?.witness;
      },
      get steps() {
        return deferred.replay()?.steps;
      },
      shortest: deferred.isShortest,
    };
    return Object.defineProperty(report, "moves", { value: deferred.moves });
  }

  private branches(): CheckReport["branches"] {
    const { blocks } = this.bundle.outline;
    const { optionMarks, sides, copies } = this.subject;
    const { marks } = this.findings;
    const isCounted = new Uint8Array(marks.length);
    const counts = { total: 0, undecided: 0 };
    const count = (mark: number): void => {
      if (isCounted[mark]) return;
      isCounted[mark] = 1;
      counts.total++;
      if (marks[mark] === OPEN) counts.undecided++;
    };
    for (const { mark } of sides) count(mark);
    for (let at = 0; at < blocks.length; at += BLOCK_SIZE) {
      const start = blocks[at + 1];
      if (BLOCK_KINDS[blocks[at]] === "branch") count(copies.firstOf(start));
      else if (optionMarks[start]) count(optionMarks[start]);
    }
    return counts;
  }
}
