import type { PlayableBundle } from "../../../../runtime/format/bundle.ts";
import type { Instruction } from "../../../../runtime/format/code.ts";
import { descriptionOf } from "../../../../runtime/format/opcodes.ts";
import { sequencesIn } from "../../../fingerprints/signatures.ts";
import { canFault, expressionsOfText } from "../../../graph/expressions.ts";
import { Frame } from "../../../graph/frames.ts";
import { type Budget, Exhausted } from "../../budget.ts";

/** Keeps the joined story within memory. */
const NODE_LIMIT = 2_000_000;

/** An instruction, under one stack of callers. */
export interface Node {
  address: number;
  instruction: Instruction;
  frame: Frame<Node>;
  /** In the order of `Frame.successors`. */
  next: Node[];
  /** Its place among all the nodes. */
  index: number;
}

/**
 * A story's code with every call written out, as far as play can get from the nodes that are asked for.
 * A line of only words has a node only if a jump lands on it.
 */
export class Unfolding {
  readonly root = new Frame<Node>();
  readonly nodes: Node[] = [];
  private followed = 0;

  constructor(
    readonly bundle: PlayableBundle,
    private readonly budget: Budget,
  ) {}

  /** `path` has the callers' addresses, outermost first, and last the instruction's. */
  at(path: number[], root = this.root): Node {
    const { nodes } = this;
    const frame = path.slice(0, -1).reduce((outer, call) => outer.called(call), root);
    const node = this.node(path[path.length - 1], frame);
    for (; this.followed < nodes.length; this.followed++) {
      const from = nodes[this.followed];
      this.budget.spend(1);
      from.next = this.nodesAfter(from);
    }
    return node;
  }

  private nodesAfter({ address, instruction, frame }: Node): Node[] {
    const { bundle } = this;
    const { fallsThrough, targets } = descriptionOf(instruction);
    if (targets || !fallsThrough)
      return frame.successors(bundle.code, address).map(([next, within]) => this.node(next, within));
    let next = address + 1;
    while (isOnlyWords(bundle, bundle.code[next])) next++;
    return [this.node(next, frame)];
  }

  private node(address: number, frame: Frame<Node>): Node {
    let node = frame.nodes.get(address);
    if (!node) {
      if (this.nodes.length >= NODE_LIMIT) throw new Exhausted();
      node = { address, instruction: this.bundle.code[address], frame, next: [], index: this.nodes.length };
      frame.nodes.set(address, node);
      this.nodes.push(node);
    }
    return node;
  }
}

/** Whether an instruction shows a text that counts nothing and cannot fault. No save's fate hangs on one. */
export function isOnlyWords(bundle: PlayableBundle, instruction: Instruction): boolean {
  if (instruction[0] !== "say") return false;
  const text = bundle.texts[instruction[1]];
  return typeof text === "string" || (sequencesIn(text).length === 0 && !canFault(bundle, expressionsOfText(text)));
}

/** Whether a player can wait at an instruction, and so save there. */
export function canWait(instruction: Instruction): boolean {
  if (instruction[0] === "menu") return instruction[1].some(({ text }) => text !== undefined);
  return !!descriptionOf(instruction).stops;
}

/** Whether a jump enters a scene with no caller waiting, which is where a save's last resort lies. */
export function isEntry({ instruction, next }: Node): boolean {
  return (instruction[0] === "goto" || instruction[0] === "leave") && instruction[2] !== null && !next[0].frame.callers;
}
