import { type Bundle, type Position, positionOf, sceneAt } from "../../../runtime/format/bundle.ts";
import type { FaultCode } from "../../../runtime/format/code.ts";
import { diagnose } from "../../diagnostics/catalogue/index.ts";
import type { Diagnostic, Place } from "../../diagnostics/diagnostic.ts";
import { DEAD, type Trap } from "../ledger.ts";
import { type Replayed, replay } from "../play/replay.ts";
import { movesCounter, type Trail } from "../play/trail.ts";
import type { Prover } from "../prove.ts";
import type { Doubts } from "./doubts.ts";

const FAULT_QUESTIONS: Record<FaultCode, string> = {
  "dead-end": "whether this menu can run out of choices",
  "division-by-zero": "whether this can divide by zero",
  "empty-draw": "whether these dice can have nothing to draw from",
  "return-without-call": "whether this `@return` always has a `@call` waiting",
  assertion: "whether this `@assert` always holds",
  "infinite-loop": "whether this loop always stops within a million jumps",
};

const BY_CHANCE = "It rests on which alternative an `{any: …}` or a `{deck: …}` shows. Make each of them safe to show.";

/** The findings that need a witness: faults and traps. Nothing is reported that the VM did not confirm. */
export class Witnessed {
  readonly diagnostics: Diagnostic[] = [];
  readonly trapped = new Set<number>();
  private readonly reported = new Set<string>();

  constructor(
    private readonly bundle: Bundle,
    private readonly prover: Prover,
    private readonly doubts: Doubts,
    marks: Uint8Array,
  ) {
    const { ledger, loops, model } = prover;
    for (const [mark, outcome] of model.graph.outcomes) {
      if (outcome.kind === "fault" && marks[mark] !== DEAD) this.fault(outcome, ledger.trails.get(mark));
    }
    for (const [address, trail] of ledger.spins) this.spin(address, trail);
    for (const trap of ledger.traps.values()) this.trap(trap);
    for (const { mayTrap, maySpin, stops, jumps } of loops.open) {
      let isShown = jumps.some(({ address }) => ledger.spins.has(address));
      for (const { address } of maySpin && !isShown ? jumps : []) {
        const trail = ledger.overruns.get(address);
        if (trail) this.spin(address, trail);
        isShown ||= trail !== undefined;
      }
      const question = isShown ? "whether this loop can run on in other ways too" : FAULT_QUESTIONS["infinite-loop"];
      if (maySpin) doubts.add(this.placeAt(jumps[jumps.length - 1].address), question);
      if (mayTrap) this.doubtTrap(model.graph.stops.get(stops[0][0]) as number);
    }
    if (loops.longRun !== undefined) {
      doubts.add(
        this.placeAt(loops.longRun),
        "whether a million jumps can pass with no stop",
        "Add a stop on the way here.",
      );
    }
  }

  /** Nothing once the time is up: an infinite loop takes the VM a while. */
  replay(trail: Trail | undefined, isEndless = false): Replayed | undefined {
    return trail && !this.prover.model.budget.isOver ? replay(this.prover.model, trail, isEndless) : undefined;
  }

  private place([file, line, column]: Position): Place {
    return { file: this.bundle.files[file], line, column };
  }

  private placeAt(address: number): Place {
    return this.place(positionOf(this.bundle, address));
  }

  private doubtTrap(address: number): void {
    this.doubts.add(this.placeAt(address), "whether a player can be trapped in the loop that starts here");
  }

  private fault({ code, at, address }: { code: FaultCode; at: Position; address: number }, trail?: Trail): void {
    const played = this.replay(trail);
    const place = this.place(at);
    const fault = played?.page.fault;
    if (!trail || !played || fault?.code !== code || fault.line !== place.line || fault.file !== place.file) {
      const isText = code === "division-by-zero" && played !== undefined && fault?.code !== "infinite-loop";
      this.doubts.add(place, FAULT_QUESTIONS[code], isText ? BY_CHANCE : undefined);
      return;
    }
    const instruction = this.bundle.code[address];
    const isUnfinished = instruction[0] === "menu" && instruction[1].length === 0;
    this.add(played, trail, (isAssumed) =>
      code === "dead-end" ? diagnose(code, place, isAssumed, isUnfinished) : diagnose(code, place, isAssumed),
    );
  }

  private spin(address: number, trail: Trail): void {
    const played = this.replay(trail, true);
    if (played?.page.fault?.code !== "infinite-loop")
      this.doubts.add(this.placeAt(address), FAULT_QUESTIONS["infinite-loop"]);
    else this.add(played, trail, (isAssumed) => diagnose("infinite-loop", this.placeAt(played.address), isAssumed));
  }

  private trap({ address, stops, jumps, trail }: Trap): void {
    const { bundle } = this;
    const played = this.replay(trail);
    if (!played?.page.waiting || played.address !== this.prover.model.graph.stops.get(trail.end)) {
      this.doubtTrap(address);
      return;
    }
    for (const stop of stops) this.trapped.add(stop);
    const sceneOf = (stop: number): string => bundle.scenes[sceneAt(bundle, stop)].name;
    const scenes = [...new Set([address, ...[...stops, ...jumps].sort((a, b) => a - b)].map(sceneOf))];
    const reason =
      trail.steps.length === 0 ? "That is so from the very start." : "Once these moves are made, it is too late.";
    this.add(played, trail, (isAssumed) => diagnose("trap", this.placeAt(address), isAssumed, scenes, reason));
  }

  private add({ witness, steps }: Replayed, trail: Trail, make: (isAssumed: boolean) => Diagnostic): void {
    const isAssumed = movesCounter(this.prover.model.graph, trail);
    const diagnostic: Diagnostic = { ...make(isAssumed), witness, steps };
    if (isAssumed) Object.assign(diagnostic, { severity: "warning", assumed: true });
    const key = `${diagnostic.code} ${diagnostic.line} ${diagnostic.column} ${diagnostic.file} ${isAssumed}`;
    // Two loops can share their first menu, by calling it.
    if (!this.reported.has(key) || diagnostic.code === "trap") this.diagnostics.push(diagnostic);
    this.reported.add(key);
  }
}
