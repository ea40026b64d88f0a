import type { PlayableBundle } from "../../../runtime/format/bundle.ts";
import type { Choice, InstructionOf, Option, RandomBranch } from "../../../runtime/format/code.ts";
import type { Copies } from "../../graph/copies.ts";
import { type Edge, type Graph, settledBy, write } from "../graph/graph.ts";
import { FALSE, type Term, TRUE } from "../graph/terms.ts";
import { Finals } from "./finals.ts";
import { AT_STOP, HostLowering, type Storable } from "./lower-host.ts";
import { PLAIN, TextLowering } from "./lower-text.ts";
import type { Survey } from "./survey.ts";
import { Translator } from "./translate.ts";

/** A node, and the address that play goes on from there. */
export interface Onward {
  node: number;
  address: number;
}

/** Lowers what a stop reads as it is drawn, for the first time or again, and returns the node after that. */
type Draw = (from: number, isAgain: boolean) => number;

/** Lowers single instructions. Each method follows the order in which the VM reads things. */
export class InstructionLowering {
  readonly translator: Translator;
  readonly finals: Finals;
  readonly text: TextLowering;
  readonly host: HostLowering;
  /** The mark of taking each choice or `@random` branch, by the address of its body; else 0. */
  readonly optionMarks: Int32Array;
  /** For an edge that tests an `@auto` choice, the address of that choice's body. */
  readonly autoTests = new Map<Edge, number>();
  private readonly showings = new Map<string, number>();

  constructor(
    private readonly bundle: PlayableBundle,
    private readonly survey: Survey,
    private readonly graph: Graph,
    storable: Storable,
    private readonly copies: Copies,
  ) {
    this.optionMarks = new Int32Array(bundle.code.length);
    this.translator = new Translator(bundle, survey, graph);
    this.finals = new Finals(bundle, graph, this.translator);
    this.host = new HostLowering(bundle, survey, graph, this.translator, storable);
    this.text = new TextLowering(graph, this.translator, this.finals, this.host.redraws, survey.sharedSequences);
  }

  /** Makes an edge count a visit. */
  count(edge: Edge, slot: number): Edge {
    if (!this.survey.isRead[slot]) return edge;
    const variable = this.translator.variable(slot);
    return write(edge, variable, this.translator.terms.binary("+", variable.term, TRUE));
  }

  set(from: number, [, slot, value]: InstructionOf<"set">): number {
    const { translator } = this;
    const node = this.award(this.finals.read(from, value), slot);
    if (!this.survey.isRead[slot]) return node;
    const edge = write(this.graph.step(node), translator.variable(slot), translator.value(value));
    this.host.stored(edge.to, slot, edge.value);
    return edge.to;
  }

  /** Whether a `give` has a message with something in it to decide. */
  speaks([, index, , announces]: InstructionOf<"give">): boolean {
    const { gained, lost } = this.bundle.items[index];
    // Any variable will do for `change` here: all that matters is that it is no constant.
    const binding = { slot: "change", term: this.translator.variable(this.bundle.items[index].slot).term } as const;
    const isPlain = (text: number): boolean => this.text.weightOf(this.bundle.texts[text]) === PLAIN;
    return announces && !this.translator.bound(binding, () => isPlain(gained) && isPlain(lost));
  }

  give(from: number, instruction: InstructionOf<"give">): number {
    const { bundle, graph, translator } = this;
    const { terms } = translator;
    const [, index, value] = instruction;
    const item = bundle.items[index];
    if (!this.speaks(instruction)) return this.set(from, ["set", item.slot, value]);
    const now = translator.variable(item.slot);
    const before = graph.variable(now.min, now.max, now.initial);
    before.isTemporary = true;
    let node = write(graph.step(this.finals.read(from, value)), before, now.term).to;
    node = write(graph.step(node), now, translator.value(value)).to;
    const change = terms.abs(terms.binary("-", now.term, before.term));
    for (const [text, op] of [[item.gained, ">"] as const, [item.lost, "<"] as const]) {
      const guard = terms.binary(op, now.term, before.term);
      node = translator.bound({ slot: "change", term: change }, () =>
        this.text.show(node, bundle.texts[text], guard, { message: text }, () => this.showing(`message ${text}`)),
      );
    }
    return node;
  }

  menu(from: number, choices: Choice[]): Onward[] {
    const { bundle, graph, translator, finals } = this;
    const { terms } = translator;
    const onward: Onward[] = [];
    const offered = choices.filter(({ text }) => text !== undefined);
    const enabled = offered.map((choice) => terms.and(this.isOpen(choice), translator.truth(choice.needs)));
    const asks = terms.any(enabled);
    /** Those with something in their text to work out, in the order that they are listed. */
    const worded = offered.filter(({ text }) => typeof bundle.texts[text as number] !== "string");
    worded.sort((a, b) => +!!a.other - +!!b.other);
    let fallback: number | undefined;
    const draw = (start: number, isAgain: boolean): number => {
      let node = start;
      for (const choice of offered) {
        node = finals.read(node, choice.if, translator.isFresh(choice.once));
        node = finals.read(node, choice.needs, this.isOpen(choice));
      }
      if (offered.length < choices.length || asks !== TRUE) {
        fallback ??= this.automatic(choices, onward);
        graph.fallbacks.add(graph.link(node, fallback, terms.not(asks)));
        if (offered.length === 0) return node;
        node = graph.step(node, asks).to;
      }
      this.text.isRedrawing = isAgain;
      for (const choice of worded) {
        const text = bundle.texts[choice.text as number];
        node = this.text.show(node, text, this.isOpen(choice), choice, () =>
          this.showing(`choice ${this.copies.firstBlockOf(choice.target)}`),
        );
      }
      this.text.isRedrawing = false;
      return node;
    };
    if (offered.length === 0) {
      draw(from, false);
      return onward;
    }
    const node = this.stop(from, draw);
    offered.forEach((choice, index) => {
      const option = offered.length === choices.length ? index : choices.indexOf(choice);
      onward.push(this.take(settledBy(graph.step(node, enabled[index]), "choice", option), choice));
    });
    return onward;
  }

  random(from: number, branches: RandomBranch[]): Onward[] {
    const { graph, translator, finals } = this;
    const { terms } = translator;
    let node = from;
    const possible = branches.map((branch) => {
      const [isOpen, weight] = [this.isOpen(branch), translator.value(branch.weight ?? 1)];
      node = finals.read(node, branch.if, translator.isFresh(branch.once));
      node = finals.read(node, branch.weight, isOpen);
      node = finals.check(node, terms.and(isOpen, terms.binary("<", weight, FALSE)), "empty-draw");
      return terms.and(isOpen, terms.binary(">", weight, FALSE));
    });
    node = finals.check(node, terms.not(terms.any(possible)), "empty-draw");
    return branches.map((branch, index) =>
      this.take(settledBy(graph.step(node, possible[index]), "face", index), branch),
    );
  }

  roll(from: number, [, slot, low, high]: InstructionOf<"roll">): number {
    const { translator, finals } = this;
    const [least, most] = [translator.value(low), translator.value(high)];
    const read = finals.read(finals.read(from, low), high);
    const node = finals.check(read, translator.terms.binary(">", least, most), "empty-draw");
    return settledBy(write(this.graph.step(node), translator.variable(slot), least, most), "die").to;
  }

  chance(from: number, [, slot, percent]: InstructionOf<"chance">): number {
    const { terms } = this.translator;
    const value = this.translator.value(percent);
    const possible = [terms.binary(">", value, FALSE), terms.binary("<", value, terms.constant(100))];
    return this.faces(this.finals.read(from, percent), slot, possible, (face) => 1 - face);
  }

  draw(from: number, [, slot, where]: InstructionOf<"draw">): number {
    const { translator, finals } = this;
    const { terms } = translator;
    let node = from;
    const possible = (this.bundle.slots[slot].values ?? []).map((_, row) =>
      translator.bound({ slot, term: terms.constant(row) }, () => {
        node = finals.read(node, where);
        return translator.truth(where);
      }),
    );
    return this.faces(finals.check(node, terms.not(terms.any(possible)), "empty-draw"), slot, possible, (row) => row);
  }

  input(from: number, slot: number): number {
    const { translator } = this;
    const last = translator.terms.constant(translator.lastTypeable);
    const { to } = settledBy(write(this.graph.step(this.stop(from)), translator.variable(slot), FALSE, last), "text");
    if (this.survey.isRead[slot]) this.host.stored(to, slot);
    return to;
  }

  play(from: number, [, index, targets]: InstructionOf<"play">): Onward[] {
    const { graph, translator, finals } = this;
    const { terms } = translator;
    const { parameters, counters } = this.bundle.levels[index];
    let node = this.stop(from, (start) =>
      parameters.reduce<number>((at, parameter) => finals.read(at, parameter), start),
    );
    graph.place(graph.markOf({ kind: "level", index }), node);
    for (const slot of counters.filter((counter) => this.survey.isRead[counter])) {
      const counter = translator.variable(slot);
      const edge = write(graph.step(node), counter, terms.constant(counter.min), terms.constant(counter.max));
      node = settledBy(edge, "counter", slot).to;
    }
    return targets.map((address, outcome) => ({ node: settledBy(graph.step(node), "level", outcome).to, address }));
  }

  /** Draws a stop's page, lets the host act on it, and returns the node after that. */
  drawn(from: number, draw: Draw = (node) => node): number {
    const page: Draw = (node, isAgain) => this.finals.readStatus(draw(node, isAgain));
    return this.host.visit(page(from, false), AT_STOP, (node) => page(node, true));
  }

  private stop(from: number, draw?: Draw): number {
    const node = this.drawn(from, draw);
    this.graph.stops.set(node, this.graph.address);
    return node;
  }

  /** Returns the node where a menu with nothing to pick tries its `@auto` choices, and adds the ways on from them. */
  private automatic(choices: Choice[], onward: Onward[]): number {
    const { graph, translator, finals } = this;
    const first = graph.node();
    let rest = first;
    for (const choice of choices.filter(({ text }) => text === undefined)) {
      rest = finals.read(rest, choice.if, translator.isFresh(choice.once));
      const isOpen = this.isOpen(choice);
      const [taken, passed] = [isOpen, translator.terms.not(isOpen)].map((guard) => graph.step(rest, guard));
      this.autoTests.set(taken, choice.target).set(passed, choice.target);
      onward.push(this.take(taken, choice));
      rest = passed.to;
    }
    finals.fail(rest, TRUE, "dead-end", undefined, choices.length === 0);
    return first;
  }

  /** Like a level, an achievement is an outcome that play goes on from. */
  private award(from: number, slot: number): number {
    const { graph, bundle } = this;
    if (bundle.slots[slot].kind !== "achievement") return from;
    const index = bundle.achievements?.findIndex((one) => one.slot === slot) ?? -1;
    const node = graph.step(from).to;
    graph.place(graph.markOf({ kind: "achievement", index }), node);
    return settledBy(graph.step(node), "award").to;
  }

  private faces(from: number, slot: number, possible: Term[], resultOf: (face: number) => number): number {
    const { graph, translator } = this;
    const join = graph.node();
    possible.forEach((guard, face) => {
      const result = translator.terms.constant(resultOf(face));
      settledBy(write(graph.link(from, join, guard), translator.variable(slot), result), "face", face);
    });
    return join;
  }

  private isOpen(option: Option): Term {
    const { translator } = this;
    return translator.terms.and(translator.isFresh(option.once), translator.truth(option.if));
  }

  private take({ to }: Edge, option: Option): Onward {
    const { graph } = this;
    const first = this.copies.firstBlockOf(option.target);
    this.optionMarks[first] ||= graph.mark();
    this.optionMarks[option.target] = this.optionMarks[first];
    graph.place(this.optionMarks[option.target], to);
    return { node: to, address: option.target };
  }

  private showing(key: string): number {
    const mark = this.showings.get(key) ?? this.graph.mark();
    this.showings.set(key, mark);
    return mark;
  }
}
