import type { Bundle } from "../../../runtime/format/bundle.ts";
import type { Instruction } from "../../../runtime/format/code.ts";
import { Copies } from "../../graph/copies.ts";
import { expressionsOf } from "../../graph/expressions.ts";
import { Frame as CallFrame } from "../../graph/frames.ts";
import type { Budget } from "../budget.ts";
import { Graph, START, settledBy } from "../graph/graph.ts";
import { FALSE, TRUE } from "../graph/terms.ts";
import { AT_PAUSE, AT_START, type Storable } from "./lower-host.ts";
import { InstructionLowering, type Onward } from "./lower-instructions.ts";
import { LOUD, type TextSide } from "./lower-text.ts";
import { Storylets } from "./storylets.ts";
import { type Survey, surveyOf } from "./survey.ts";

/** A frame's nodes are those of the addresses that several ways lead to. */
type Frame = CallFrame<number>;

/** Text that changes nothing is lowered in a frame of its own, up to the address that ends it. */
class Aside extends CallFrame<number> {
  constructor(readonly end: number) {
    super();
  }
}

export interface Lowered extends Pick<InstructionLowering, "translator" | "host" | "optionMarks" | "autoTests"> {
  graph: Graph;
  survey: Survey;
  sides: TextSide[];
  copies: Copies;
  storylets: Storylets;
}

export function lower(
  bundle: Bundle,
  budget: Budget,
  storable: Storable = new Map(),
  survey = surveyOf(bundle),
): Lowered {
  return new Lowering(bundle, budget, storable, survey).run();
}

class Lowering {
  private readonly graph: Graph;
  private readonly instructions: InstructionLowering;
  private readonly copies: Copies;
  private readonly storylets: Storylets;
  private readonly root: Frame = new CallFrame();
  private readonly pending: { node: number; address: number; frame: Frame }[] = [];

  constructor(
    private readonly bundle: Bundle,
    private readonly budget: Budget,
    storable: Storable,
    private readonly survey: Survey,
  ) {
    this.graph = new Graph(bundle.code.length, bundle.endings.length > 0);
    this.copies = new Copies(bundle);
    this.instructions = new InstructionLowering(bundle, this.survey, this.graph, storable, this.copies);
    this.storylets = new Storylets(bundle, this.graph, this.instructions.translator);
  }

  run(): Lowered {
    const { graph, pending, instructions, copies, storylets } = this;
    const { start, visits } = this.bundle.scenes[this.bundle.story.start];
    graph.address = start;
    const { host } = instructions;
    instructions.count(graph.link(host.visit(START, AT_START), this.join(start, this.root)), visits);
    if (host.lobby !== undefined) this.entries(host.lobby);
    for (let next = pending.pop(); next; next = pending.pop()) {
      graph.isAside = next.frame instanceof Aside;
      let { node, address } = next;
      do {
        this.budget.spend(1);
        graph.address = address;
        graph.place(copies.firstOf(address), node);
        storylets.visit(address, node);
        node = this.instruction(node, this.bundle.code[address++], next.frame);
      } while (node >= 0 && this.runsOn(node, address, next.frame));
    }
    const { translator, optionMarks, autoTests, text } = instructions;
    return {
      graph,
      translator,
      host,
      optionMarks,
      autoTests,
      sides: text.sides,
      survey: this.survey,
      copies,
      storylets,
    };
  }

  private entries(lobby: number): void {
    const { graph } = this;
    for (const [scene, { entry, start, visits }] of this.bundle.scenes.entries()) {
      if (!entry) continue;
      graph.address = start;
      this.instructions.count(settledBy(graph.link(lobby, this.join(start, this.root)), "entry", scene), visits);
    }
  }

  private join(address: number, frame: Frame): number {
    let node = frame.nodes.get(address);
    if (node === undefined) {
      node = this.graph.node();
      frame.nodes.set(address, node);
      this.pending.push({ node, address, frame });
    }
    return node;
  }

  /** Whether the code at `address` can go on from the same node. If not, this links the node to it. */
  private runsOn(node: number, address: number, frame: Frame): boolean {
    if (frame instanceof Aside && address >= frame.end) return false;
    if (this.survey.ways[address] <= 1) return true;
    this.graph.link(node, this.join(address, frame));
    return false;
  }

  private goOn(ways: Onward[], frame: Frame): number {
    for (const { node, address } of ways)
      if (this.runsOn(node, address, frame)) this.pending.push({ node, address, frame });
    return -1;
  }

  /** Returns the node that the next instruction starts from, or -1. */
  private instruction(node: number, instruction: Instruction, frame: Frame): number {
    const { graph, instructions, bundle } = this;
    const { finals, translator } = instructions;
    const { address } = graph;
    switch (instruction[0]) {
      case "say": {
        const text = bundle.texts[instruction[1]];
        return typeof text === "string"
          ? node
          : instructions.text.show(node, text, TRUE, address, () => this.copies.firstOf(address));
      }
      case "set":
        return instructions.set(node, instruction);
      case "give":
        return instructions.give(node, instruction);
      case "visit":
        return this.survey.isRead[instruction[1]] ? instructions.count(graph.step(node), instruction[1]).to : node;
      case "jump":
        return this.goOn([{ node, address: instruction[1] }], frame);
      case "unless":
        return this.branch(finals.read(node, instruction[1]), instruction, frame);
      case "goto":
      case "leave":
      case "call": {
        const enters = instruction[2];
        const edge = graph.link(node, this.join(instruction[1], frame.after(bundle.code, address)));
        edge.isJump = true;
        if (enters !== null) instructions.count(edge, bundle.scenes[enters].visits);
        return -1;
      }
      case "return": {
        const [onward] = frame.successors(bundle.code, address);
        if (onward) graph.link(node, this.join(...onward));
        else finals.fail(node, TRUE, "return-without-call");
        return -1;
      }
      case "menu":
        return this.goOn(instructions.menu(node, instruction[1]), frame);
      case "random":
        return this.goOn(instructions.random(node, instruction[1]), frame);
      case "roll":
        return instructions.roll(node, instruction);
      case "chance":
        return instructions.chance(node, instruction);
      case "draw":
        return instructions.draw(node, instruction);
      case "assert": {
        const isBroken = translator.terms.not(translator.truth(instruction[1]));
        return finals.check(finals.read(node, instruction[1]), isBroken, "assertion");
      }
      case "stage":
      case "sound":
      case "emit":
        return expressionsOf(instruction).reduce<number>((at, expression) => finals.read(at, expression), node);
      case "input":
        return instructions.input(node, instruction[1]);
      case "pause":
        return instructions.host.visit(finals.readStatus(node), AT_PAUSE);
      case "play":
        return this.goOn(instructions.play(node, instruction), frame);
      case "end":
        graph.finish(instructions.drawn(node), TRUE, { kind: "ending", index: instruction[1] });
        return -1;
    }
  }

  /** An `@if` around nothing but text is an aside: what follows it does not depend on its condition. */
  private branch(node: number, [, condition, otherwise]: Instruction & { 0: "unless" }, frame: Frame): number {
    const { graph } = this;
    const { translator } = this.instructions;
    const holds = translator.truth(condition);
    const end = this.quietEnd(graph.address + 1, otherwise);
    const fork = (within: Frame): void => {
      const ways: Onward[] = [{ node: graph.step(node, holds).to, address: graph.address + 1 }];
      if (otherwise !== end) ways.push({ node: graph.step(node, translator.terms.not(holds)).to, address: otherwise });
      this.goOn(ways, within);
    };
    if (end < 0) {
      fork(frame);
      return -1;
    }
    graph.aside(() => fork(new Aside(end)));
    return this.goOn([{ node, address: end }], frame);
  }

  /** Where the ways through a branch meet again, or -1 if something on one of them changes the story. */
  private quietEnd(start: number, atLeast: number): number {
    let end = atLeast;
    for (let address = start; address < end; address++) {
      const instruction = this.bundle.code[address];
      this.budget.spend(1);
      if (!this.isQuiet(instruction)) return -1;
      if (instruction[0] === "jump") end = Math.max(end, instruction[1]);
      if (instruction[0] === "unless") end = Math.max(end, instruction[2]);
    }
    return end;
  }

  private isQuiet(instruction: Instruction): boolean {
    const { bundle, instructions } = this;
    const { isRead } = this.survey;
    const isSafe = (): boolean =>
      expressionsOf(instruction).every((read) => instructions.translator.fault(read) === FALSE);
    switch (instruction[0]) {
      case "say":
        return instructions.text.weightOf(bundle.texts[instruction[1]]) < LOUD;
      case "set":
      case "visit":
        return !isRead[instruction[1]] && bundle.slots[instruction[1]].kind !== "achievement" && isSafe();
      case "give":
        return !isRead[bundle.items[instruction[1]].slot] && !instructions.speaks(instruction) && isSafe();
      case "jump":
      case "unless":
      case "stage":
      case "sound":
      case "emit":
        return isSafe();
      case "goto":
      case "leave":
      case "call":
      case "return":
      case "menu":
      case "random":
      case "roll":
      case "chance":
      case "draw":
      case "assert":
      case "input":
      case "pause":
      case "play":
      case "end":
        return false;
    }
  }
}
