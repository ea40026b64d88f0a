import { type PlayableBundle, positionOf, sceneAt } from "../../../../runtime/format/bundle.ts";
import type { Choice, Expression, Instruction } from "../../../../runtime/format/code.ts";
import type { Relocation } from "./relocation.ts";
import { isOnlyWords, type Node } from "./unfolding.ts";

/** Anything can label an address: a node, or an object made for the purpose. */
export type Label = object;

/** The joined story's first file stands for the old story, and its second for the questions. The new story's follow. */
export const OLD_FILE = 0;
export const QUESTION_FILE = 1;
export const FIRST_NEW_FILE = 2;

/** Writes the joined story's code. Calls are written out, so they become plain jumps. */
export class Assembler {
  readonly code: Instruction[] = [];
  readonly positions: number[] = [];
  /** The node that each instruction is for. */
  readonly origins: (Node | undefined)[] = [];
  readonly addresses = new Map<Label, number>();
  /** Where each run of one scene's code starts. */
  readonly runs: { name: string; start: number }[] = [];
  private readonly links: [Label, (address: number) => void][] = [];
  private position = [OLD_FILE, 1, 1];
  private origin?: Node;

  place(label: Label): void {
    this.addresses.set(label, this.code.length);
  }

  write(instruction: Instruction, position = this.position): void {
    this.code.push(instruction);
    this.positions.push(...position);
    this.origins.push(this.origin);
  }

  /** Starts the code of a node or, with none, code that belongs to neither story. */
  begin(node?: Node, edited?: PlayableBundle): void {
    this.origin = node;
    this.position = [OLD_FILE, 1, 1];
    let name = "";
    if (node && edited) {
      const [file, line, column] = positionOf(edited, node.address);
      this.position = [FIRST_NEW_FILE + file, line, column];
      name = edited.scenes[sceneAt(edited, node.address)].name;
    }
    if (this.runs.at(-1)?.start === this.code.length) this.runs.pop();
    if (this.runs.at(-1)?.name !== name) this.runs.push({ name, start: this.code.length });
    if (node) this.place(node);
  }

  goTo(label: Label, op: "goto" | "call" = "goto"): void {
    const instruction: Instruction = op === "goto" ? [op, 0, null] : [op, 0, null, ""];
    this.link(label, (address) => {
      instruction[1] = address;
    });
    this.write(instruction);
  }

  /** The label must lie ahead. */
  unless(condition: Expression, label: Label): void {
    const instruction: Instruction = ["unless", condition, 0];
    this.link(label, (address) => {
      instruction[2] = address;
    });
    this.write(instruction);
  }

  option<Linked extends Choice>(option: Omit<Linked, "target">, label: Label): Linked {
    const linked = { ...option, target: 0 } as Linked;
    this.link(label, (address) => {
      linked.target = address;
    });
    return linked;
  }

  /** A node's own instruction. A menu gets the `extra` choices after its own. */
  copy({ instruction, next }: Node, relocation: Relocation, extra: Choice[] = []): void {
    const { scenes } = relocation.bundle;
    if (isOnlyWords(relocation.bundle, instruction)) return;
    const copy = relocation.instruction(instruction);
    if (copy[0] === "goto" || copy[0] === "leave" || copy[0] === "call") {
      const visits = copy[2] === null ? undefined : scenes[copy[2]].visits;
      if (visits !== undefined && relocation.isRead[visits]) this.write(["visit", relocation.slot(visits)]);
      this.goTo(next[0]);
    } else if (copy[0] === "return" && next.length > 0) this.goTo(next[0]);
    else if (copy[0] === "jump") {
      this.link(next[0], (address) => {
        copy[1] = address;
      });
      this.write(copy);
    } else if (copy[0] === "unless") this.unless(copy[1], next[1]);
    else if (copy[0] === "menu" || copy[0] === "random")
      this.write([copy[0], [...copy[1].map((option, index) => this.option(option, next[index])), ...extra]]);
    else {
      for (const [index, outcome] of copy[0] === "play" ? next.entries() : []) {
        this.link(outcome, (address) => {
          (copy[2] as number[])[index] = address;
        });
      }
      this.write(copy);
    }
  }

  /** Fills in every address. */
  finish(): void {
    for (const [label, fill] of this.links) fill(this.addresses.get(label) as number);
  }

  private link(label: Label, fill: (address: number) => void): void {
    this.links.push([label, fill]);
  }
}

/** Nodes frame by frame, in the order of their code, so that each runs on into the next as it did. */
export function inCodeOrder(nodes: Node[]): Node[] {
  const ranks = new Map<Node["frame"], number>();
  for (const { frame } of nodes) if (!ranks.has(frame)) ranks.set(frame, ranks.size);
  const rankOf = ({ frame }: Node): number => ranks.get(frame) as number;
  return nodes.toSorted((a, b) => (a.frame === b.frame ? a.address - b.address : rankOf(a) - rankOf(b)));
}
