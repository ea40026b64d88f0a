import type { Bundle, Lookup, PlayableBundle, Slot } from "../../../../runtime/format/bundle.ts";
import type { Choice, Expression, Instruction, Template } from "../../../../runtime/format/code.ts";
import { EXPRESSIONS, INSTRUCTIONS, TEXT_PARTS } from "../../../../runtime/format/opcodes.ts";
import type { Shape } from "../../../../runtime/format/shape.ts";
import { BRANCH_SHAPE, CHOICE_SHAPE } from "../../../../runtime/format/validate.ts";
import { remember } from "../../../../runtime/vm/remember.ts";

/** The lists of a bundle that is being put together from two. Equal texts and lookups share an entry. */
export class Lists {
  readonly slots: Slot[] = [];
  readonly texts: Template[] = [];
  readonly lookups: Lookup[] = [];
  readonly items: Bundle["items"] = [];
  readonly levels: Bundle["levels"] = [];
  private readonly known = new Map<string, number>();
  private readonly knownWords = new Map<string, number>();

  text(template: Template): number {
    if (typeof template === "string") return remember(this.knownWords, template, () => this.texts.push(template) - 1);
    return remember(this.known, `text ${JSON.stringify(template)}`, () => this.texts.push(template) - 1);
  }

  lookup(lookup: Lookup): number {
    return remember(this.known, `lookup ${JSON.stringify(lookup.values)}`, () => this.lookups.push(lookup) - 1);
  }

  slot(slot: Slot): number {
    return this.slots.push(slot) - 1;
  }
}

/** Copies one story's code into the joined lists, by the shapes of its operands. Addresses are left as they are. */
export class Relocation {
  /** The joined slot of each of its own, for those that have one yet. */
  readonly slots = new Map<number, number>();
  private readonly copies = new Map<string, Map<number, number>>();

  constructor(
    readonly bundle: PlayableBundle,
    private readonly lists: Lists,
    /** 1 for each of its own slots that either story can come to read. */
    readonly isRead: Uint8Array,
  ) {}

  slot(index: number): number {
    const joined = this.slots.get(index) ?? this.lists.slot(this.shapeOf(index));
    this.slots.set(index, joined);
    return joined;
  }

  shapeOf(index: number): Slot {
    const { was, at, ...slot } = this.bundle.slots[index];
    // Nothing here asks whether an achievement can be earned.
    if (slot.kind === "achievement") slot.kind = "var";
    if (slot.type === "text") slot.initial = this.index("#texts", slot.initial ?? 0);
    return slot;
  }

  expression(node: Expression): Expression {
    return typeof node === "number" ? node : this.operation(node, EXPRESSIONS[node[0]]);
  }

  instruction<Copied extends Instruction>(instruction: Copied): Copied {
    return this.operation(instruction, INSTRUCTIONS[instruction[0]]);
  }

  /** A witness takes its words from the real stories, so plain ones are not copied. */
  private choice(choice: Choice): Choice {
    const { text, ...rest } = choice;
    if (text === undefined || typeof this.bundle.texts[text] !== "string")
      return this.copy(choice, CHOICE_SHAPE) as Choice;
    return Object.assign(this.copy(rest, CHOICE_SHAPE) as Choice, { text: this.lists.text("") });
  }

  private template(template: Template): Template {
    if (typeof template === "string") return template;
    return template.map((part) => (typeof part === "string" ? part : this.operation(part, TEXT_PARTS[part[0]])));
  }

  private operation<Operation extends unknown[]>(operation: Operation, shapes: Shape[]): Operation {
    return operation.map((operand, index) =>
      index > 0 ? this.copy(operand, shapes[index - 1]) : operand,
    ) as Operation;
  }

  private copy(value: unknown, shape: Shape | undefined): unknown {
    if (shape === undefined || value === null) return value;
    if (Array.isArray(shape)) return (value as unknown[]).map((one, index) => this.copy(one, shape[index] ?? shape[0]));
    if (typeof shape === "object") {
      const fields: Record<string, unknown> = { ...value };
      for (const key in fields) fields[key] = this.copy(fields[key], shape[key] ?? shape[`${key}?`]);
      return fields;
    }
    const name = shape[0] === "?" ? shape.slice(1) : shape;
    if (name === "expression") return this.expression(value as Expression);
    if (name === "template") return this.template(value as Template);
    if (name === "choice") return this.choice(value as Choice);
    if (name === "branch") return this.copy(value, BRANCH_SHAPE);
    return name === "#slots" ? this.slot(value as number) : name[0] === "#" ? this.index(name, value as number) : value;
  }

  private index(list: string, index: number): number {
    if (list === "#code" || list === "#scenes") return index;
    const copies = remember(this.copies, list, () => new Map<number, number>());
    return remember(copies, index, () => this.copyEntry(list, index));
  }

  private copyEntry(list: string, index: number): number {
    const { bundle, lists } = this;
    const text = (one: number): number => this.index("#texts", one);
    const expressions = (nodes: Expression[]): Expression[] => nodes.map((node) => this.expression(node));
    if (list === "#texts") return lists.text(this.template(bundle.texts[index]));
    if (list === "#lookups")
      return lists.lookup({ ...bundle.lookups[index], values: expressions(bundle.lookups[index].values) });
    if (list === "#items") {
      const { slot, label, gained, lost } = bundle.items[index];
      return (
        lists.items.push({ slot: this.slot(slot), label: text(label), gained: text(gained), lost: text(lost) }) - 1
      );
    }
    if (list === "#levels") {
      const level = bundle.levels[index];
      const [counters, parameters] = [level.counters.map((slot) => this.slot(slot)), expressions(level.parameters)];
      return lists.levels.push({ ...level, title: text(level.title), counters, parameters, at: [0, 1, 1] }) - 1;
    }
    // There is one ending, and jumps are pointed anew.
    return list === "#endings" ? 0 : index;
  }
}
