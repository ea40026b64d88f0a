import { type PlayableBundle, sceneAt } from "../format/bundle.ts";
import type { Choice, Instruction, Template, TextPart } from "../format/code.ts";
import { remember } from "./remember.ts";

/** A template, or the row of its first part. */
export type TapeText = Template | number;

/** An instruction, with what it names filled in. A line `isFinal` if it is shown exactly as it stands. */
export type TapeInstruction =
  | Exclude<Instruction, ["say" | "goto" | "leave" | "call" | "menu", ...unknown[]]>
  | [op: "say", line: TapeText, glue: number, isFinal: boolean]
  | [op: "goto" | "leave" | "call", target: number, enters: number | null, visits: number]
  | [op: "menu", choices: Choice[], firstRow: number, scene: string];

export type PartRow = Exclude<TextPart, string> | [op: "text", text: string];

/** An `@auto` choice has no text. */
export type ChoiceRow = [choice: Choice, text?: Template];

const WIDTH = 4;

/** Once inlined, this allocates nothing. */
function rowIn<Row>(cells: unknown[], index: number): Row {
  const at = index * WIDTH;
  return [cells[at], cells[at + 1], cells[at + 2], cells[at + 3]] as Row;
}

function writeRow(cells: unknown[], index: number, row: unknown[]): void {
  for (let i = 0; i < WIDTH; i++) cells[index * WIDTH + i] = row[i];
}

/**
 * A bundle's code, copied into the rows of flat lists as play first reaches it. A long story is bound by memory, and
 * the bundle's nested arrays cost a cache miss apiece.
 */
export class Tape {
  readonly #bundle: PlayableBundle;
  /** The instructions, by address. */
  readonly #steps: unknown[];
  /** The parts of templates and the choices of menus, each run of them closed by an empty row. */
  readonly #runs: unknown[] = [];
  readonly #seen = new Map<unknown, unknown>();

  constructor(bundle: PlayableBundle) {
    this.#bundle = bundle;
    this.#steps = Array(bundle.code.length * WIDTH);
  }

  row<Row>(index: number): Row {
    return rowIn(this.#runs, index);
  }

  has(index: number): boolean {
    return !!this.#runs[index * WIDTH];
  }

  step(address: number): TapeInstruction {
    if (!this.#steps[address * WIDTH]) writeRow(this.#steps, address, this.#link(address));
    return rowIn(this.#steps, address);
  }

  rowOf(parts: TextPart[]): number {
    return remember(this.#seen, parts, () =>
      this.#append(
        parts.map((part) =>
          typeof part === "string" ? ["text", part] : [part[0], this.#share(part[1]), part[2], part[3]],
        ),
      ),
    );
  }

  #link(address: number): TapeInstruction {
    const { code, scenes, texts } = this.#bundle;
    const instruction = code[address];
    const [op, first, second] = instruction;
    switch (op) {
      case "say": {
        const text = texts[first];
        return typeof text === "string" ? [op, text, second, !second] : [op, this.rowOf(text), second, false];
      }
      case "set":
        return [op, first, this.#share(second)];
      case "goto":
      case "leave":
      case "call":
        return [op, first, second, scenes[second ?? 0].visits];
      case "menu": {
        const rows = first.map((choice): ChoiceRow => [choice, texts[choice.text as number]]);
        return [op, first, this.#append(rows), scenes[sceneAt(this.#bundle, address)].name];
      }
      default:
        return instruction;
    }
  }

  /** A story repeats a few expressions thousands of times, and one copy of each stays in the processor's cache. */
  #share<Node>(node: Node): Node {
    return remember(this.#seen, JSON.stringify(node), () => node);
  }

  #append(rows: unknown[][]): number {
    const first = this.#runs.length / WIDTH;
    for (let i = 0; i <= rows.length; i++) writeRow(this.#runs, first + i, rows[i] ?? []);
    return first;
  }
}
