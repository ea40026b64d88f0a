import type { Bundle } from "../../../runtime/format/bundle.ts";
import { descriptionOf } from "../../../runtime/format/opcodes.ts";
import { type Block, blocksOf } from "../../../runtime/format/outline.ts";
import type { Copies } from "../../graph/copies.ts";
import { DEAD, OPEN, REACHED } from "../verdicts.ts";
import type { Lowered } from "./lower.ts";

/** Lines that are dead, or not known to be reached. */
export interface Part {
  kind: "scene" | "choice" | "branch" | "code";
  verdict: typeof DEAD | typeof OPEN;
  /** The marks by which play would enter it. */
  marks: number[];
  address: number;
  scene: number;
  file: number;
  line: number;
  column: number;
  endLine: number;
}

/** Gives each copy of an instruction the verdict on them all. A shared choice is no more alive than the menu that lists it. */
export function withCopies(decided: Uint8Array, { code, outline }: Bundle, copies: Copies): Uint8Array {
  if (!copies.exist) return decided;
  const marks = decided.slice();
  for (let address = 0; address < code.length; address++) marks[address] = decided[copies.firstOf(address)];
  for (const { start, end, listedBy } of outline.copies ?? []) {
    if (listedBy === undefined || marks[listedBy] === REACHED) continue;
    for (let address = start; address < end; address++) if (marks[address] !== DEAD) marks[address] = marks[listedBy];
  }
  return marks;
}

/** 1 at the code that another copy speaks for. A shared choice is spoken for only by a menu that is reached. */
function repeatsIn({ code, outline }: Bundle, marks: Uint8Array): Uint8Array {
  const isRepeat = new Uint8Array(code.length);
  const spokenFor = new Set<string>();
  for (const { start, end, at, listedBy } of outline.copies ?? []) {
    if (isRepeat[start]) continue;
    if (spokenFor.has(`${at}`) || (listedBy !== undefined && marks[listedBy] !== REACHED)) isRepeat.fill(1, start, end);
    else spokenFor.add(`${at}`);
  }
  return isRepeat;
}

/** Finds every unreached scene, and the outermost unreached parts of the others. */
export class Parts {
  readonly found: Part[] = [];
  private readonly blocks: Block[];
  private readonly elses: Set<number>;
  /** 1 at the body of each option whose menu or draw is reached. */
  private readonly isOffered: Uint8Array;
  private readonly isRepeat: Uint8Array;
  private reachedLines?: Set<number>;
  private scene = -1;

  constructor(
    private readonly bundle: Bundle,
    private readonly lowered: Pick<Lowered, "optionMarks" | "copies">,
    private readonly marks: Uint8Array,
  ) {
    this.blocks = blocksOf(bundle.outline);
    this.isOffered = new Uint8Array(bundle.code.length);
    this.elses = new Set(bundle.outline.elses);
    this.isRepeat = repeatsIn(bundle, marks);
    this.blocks.forEach((block, index) => {
      if (block.kind !== "scene") return;
      this.scene++;
      const verdict = this.verdictOf(block);
      if (verdict === REACHED) this.scan(index);
      else
        this.add(
          "scene",
          verdict,
          block,
          Array.from({ length: block.end - block.start }, (_, i) => block.start + i).filter((at) => !this.isRepeat[at]),
        );
    });
  }

  private verdictOf({ start, end }: Block): number {
    let verdict = DEAD;
    for (let address = start; address < end && verdict !== REACHED; address++) {
      if (this.marks[address] !== DEAD) verdict = this.marks[address];
    }
    return verdict;
  }

  private add(
    kind: Part["kind"],
    verdict: number,
    { start, line, column, endLine }: Omit<Block, "kind">,
    marks: number[],
  ): void {
    const [file, scene] = [this.bundle.positions[start * 3], this.scene];
    // A jump can enter a line in the middle of what is otherwise dead.
    let last = kind === "scene" ? endLine : line;
    while (last < endLine && !this.isReachedLine(file, last + 1)) last++;
    this.found.push({
      kind,
      verdict: verdict === DEAD ? DEAD : OPEN,
      marks,
      address: start,
      scene,
      file,
      line,
      column,
      endLine: last,
    });
  }

  private scan(sceneBlock: number): void {
    const { blocks, marks } = this;
    const { code } = this.bundle;
    const around = [blocks[sceneBlock]];
    let next = sceneBlock + 1;
    for (let address = around[0].start; address < around[0].end; ) {
      if (this.isRepeat[address]) {
        address++;
        continue;
      }
      while (around[around.length - 1].end <= address) around.pop();
      for (; next < blocks.length && blocks[next].start <= address; next++) {
        if (blocks[next].end > address) around.push(blocks[next]);
      }
      const inner = around[around.length - 1];
      const instruction = code[address];
      const end = inner.start === address && inner.kind !== "scene" ? this.enter(inner) : address;
      if (end > address) address = end;
      else if (marks[address] === REACHED) {
        const { options } = descriptionOf(instruction);
        if (options) for (const { target } of options(instruction)) this.isOffered[target] = 1;
        address++;
      } else if (this.isTestOf(blocks[next], address)) address = blocks[next].start;
      else if (instruction[0] === "jump" || this.isOnReachedLine(address)) address++;
      else address = this.addRun(address, inner.end, next);
    }
  }

  /** Reports a block that is not entered from its own line. Returns the address to go on from. */
  private enter(block: Block): number {
    const verdict = this.verdictOf(block);
    const mark = this.lowered.optionMarks[block.start];
    if (this.isOffered[block.start] && this.marks[mark] !== REACHED) {
      // A jump to a label may still enter the body.
      let address = block.start;
      while (address < block.end && (this.marks[address] === DEAD || this.marks[address] === this.marks[mark]))
        address++;
      const endLine = address < block.end ? this.lastLine(block.start, address, block.line) : block.endLine;
      this.add(block.kind === "choice" ? "choice" : "branch", this.marks[mark], { ...block, endLine }, [mark]);
      return address;
    }
    if (verdict === REACHED) return block.start;
    this.add(block.kind === "branch" ? "branch" : "code", verdict, block, [this.lowered.copies.firstOf(block.start)]);
    return block.end;
  }

  /** The test of an `@elif` that is never tried belongs to its branch. */
  private isTestOf(block: Block | undefined, address: number): boolean {
    return block !== undefined && this.elses.has(block.start) && this.bundle.positions[address * 3 + 1] >= block.line;
  }

  /** The compiler writes several instructions for some lines. Those that a line does not need are no dead code. */
  private isOnReachedLine(address: number): boolean {
    const { positions } = this.bundle;
    return this.isReachedLine(positions[address * 3], positions[address * 3 + 1]);
  }

  private isReachedLine(file: number, line: number): boolean {
    const { positions, code, files } = this.bundle;
    if (!this.reachedLines) {
      this.reachedLines = new Set();
      for (let at = 0; at < code.length; at++) {
        if (this.marks[at] === REACHED && code[at][0] !== "jump")
          this.reachedLines.add(positions[at * 3 + 1] * files.length + positions[at * 3]);
      }
    }
    return this.reachedLines.has(line * files.length + file);
  }

  private lastLine(start: number, end: number, atLeast: number): number {
    let line = atLeast;
    for (let address = start; address < end; address++)
      if (!this.isRepeat[address]) line = Math.max(line, this.bundle.positions[address * 3 + 1]);
    return line;
  }

  private addRun(start: number, limit: number, nextBlock: number): number {
    const { marks, blocks } = this;
    const { positions } = this.bundle;
    const verdict = marks[start];
    const [line, column] = [positions[start * 3 + 1], positions[start * 3 + 2]];
    let end = start;
    while (end < limit && (marks[end] === verdict || marks[end] === DEAD || this.isRepeat[end])) end++;
    let endLine = this.lastLine(start, end, line);
    for (let i = nextBlock; i < blocks.length && blocks[i].start < end; i++) {
      if (blocks[i].end <= end && !this.isRepeat[blocks[i].start]) endLine = Math.max(endLine, blocks[i].endLine);
    }
    this.add("code", verdict, { start, end, line, column, endLine }, [this.lowered.copies.firstOf(start)]);
    return end;
  }
}
