import { randomInt } from "node:crypto";
import type { PlayableBundle } from "../format/bundle.ts";
import type { Paragraph } from "../format/save.ts";
import { faceOf, resultOf, sidesOf } from "../vm/dice.ts";
import { applyMove, type Move } from "../vm/moves.ts";
import type { Page, Throw } from "../vm/page.ts";
import { Story } from "../vm/story.ts";
import { type Disk, FileProblem } from "./files.ts";
import { Recording, recordedMove, type Script, withLine } from "./recording.ts";
import { SaveFiles, saveText } from "./save-files.ts";

export interface PlaythroughOptions {
  storyPath: string;
  disk: Disk;
  /** Without one, each start has fresh dice. */
  seed?: number;
  load?: string;
  save?: string;
  record?: string;
  manualDice?: boolean;
}

const UNDO_LIMIT = 100;

/** A story in play, with the files that follow it. The constructor throws a `FileProblem` if they cannot be used. */
export class Playthrough {
  readonly story: Story;
  /** For the player to be told, once. */
  readonly notices: string[] = [];
  /** The files that are behind play, and why. */
  readonly problems = new Map<string, string>();
  private readonly saves: SaveFiles;
  private readonly recording?: Recording;
  /** Undefined when nothing is recorded, or when the moves that led here are not known. */
  private script?: Script;
  private scriptsToUndo: (Script | undefined)[] = [];
  private readonly scriptsBySave = new Map<string, Script | undefined>();
  /** The paragraphs that were shown at a throw, which the VM's next page repeats. */
  private shown: Paragraph[] = [];
  private hasMoved = false;

  constructor(
    bundle: PlayableBundle,
    readonly options: PlaythroughOptions,
  ) {
    const { load, save, record, manualDice } = options;
    this.story = new Story(bundle, { seed: this.nextSeed(), manualDice, undoLimit: UNDO_LIMIT });
    this.saves = new SaveFiles(this.story, options.disk);
    if (load !== undefined) this.notices.push(...this.saves.load(load).notices);
    if (record !== undefined) this.recording = new Recording(record, options.storyPath, options.disk);
    // Writing now finds a folder that takes no files before there is any play to lose.
    if (save !== undefined && !this.saves.holdsSave(save)) this.saves.write(save);
    else if (save !== undefined && load === undefined) {
      this.notices.push(`"${save}" holds an earlier game, which your first move replaces. To resume it, use --load.`);
    }
    this.script = this.recording?.opening(this.story.seed);
    this.record();
  }

  get page(): Page {
    return this.story.page;
  }

  /** The page's text, less what has been given out already. */
  takeText(): Paragraph[] {
    const { shown, page } = this;
    this.shown = page.waiting === "roll" ? page.paragraphs : [];
    return page.paragraphs.flatMap((paragraph, index) => {
      if (index >= shown.length) return paragraph;
      const text = paragraph.text.slice(shown[index].text.length).trim();
      return text ? { text } : [];
    });
  }

  /** Throws a `MoveError`, and changes nothing, if the move does not apply. */
  move(move: Move): void {
    const { page } = this;
    applyMove(this.story, move);
    this.hasMoved = true;
    if (move.word !== "roll" && this.scriptsToUndo.push(this.script) > UNDO_LIMIT) this.scriptsToUndo.shift();
    if (this.script) this.script = withLine(this.script, recordedMove(page, move));
  }

  /** What the waiting throw gives if it is left to the dice. It is forced to that, so that a recording has every roll. */
  naturalRoll(): Move {
    const pending = this.page.throw as Throw;
    const { state, diceSlot, bundle } = this.story.machine;
    const result = resultOf(pending, faceOf(bundle.story, state.values[diceSlot] as number, sidesOf(pending)));
    return { word: "roll", argument: pending.kind === "die" ? `${result}` : pending.options[result].value };
  }

  undo(): void {
    this.story.undo();
    this.script = this.scriptsToUndo.pop();
    this.shown = [];
  }

  restart(): void {
    this.story.restart(this.nextSeed());
    this.startFrom(this.recording?.opening(this.story.seed));
  }

  saveTo(path: string): void {
    const text = this.saves.write(path);
    // At a throw or a fault, the save is of the moment before the move.
    const isEarlier = (this.page.throw || this.page.fault) && this.scriptsToUndo.length > 0;
    if (this.recording) this.scriptsBySave.set(text, isEarlier ? this.scriptsToUndo.at(-1) : this.script);
  }

  loadFrom(path: string): void {
    const present = this.page.throw || this.page.fault ? undefined : saveText(this.story);
    const { text, notices } = this.saves.load(path);
    this.notices.push(...notices);
    const script = text === present ? this.script : this.scriptsBySave.get(text);
    if (this.script && !script) {
      this.notices.push("A save does not hold the moves that led to it, so the recording stops here until a restart.");
    }
    this.startFrom(script);
  }

  /** Brings the files up to date. One that cannot be written is told of once, and tried again each time. */
  keep(): void {
    const { save, record } = this.options;
    if (save !== undefined && this.hasMoved) this.attempt(save, () => this.saves.write(save));
    if (record !== undefined) this.attempt(record, () => this.record());
  }

  private record(): void {
    if (!this.script) return;
    const { ending, fault } = this.page;
    const outcome = ending ? `expect ending ${ending.id}` : fault && `expect fault ${fault.code}`;
    this.recording?.write(outcome ? withLine(this.script, outcome) : this.script);
  }

  private attempt(path: string, write: () => void): void {
    try {
      write();
      if (this.problems.delete(path)) this.notices.push(`"${path}" is up to date again.`);
    } catch (error) {
      if (!(error instanceof FileProblem)) throw error;
      if (!this.problems.has(path)) this.notices.push(`${error.message} Play goes on, and each move tries again.`);
      this.problems.set(path, error.message);
    }
  }

  private startFrom(script: Script | undefined): void {
    this.script = script;
    this.scriptsToUndo = [];
    this.shown = [];
    this.hasMoved = true;
  }

  private nextSeed(): number {
    return this.options.seed ?? randomInt(2 ** 31);
  }
}
