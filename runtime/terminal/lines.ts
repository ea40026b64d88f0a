import { createInterface, type Interface } from "node:readline";
import type { Readable } from "node:stream";
import { printable } from "../text/width.ts";
import { type Output, send } from "./display.ts";

export type Input = Readable & { isTTY?: boolean };

/** Where the player's lines come from. */
export interface Lines {
  /** Undefined once the input is over. */
  ask(prompt: string): Promise<string | undefined>;
  /** Lets go of the input. */
  release(): void;
}

/** Ctrl-C was pressed. */
export class Interrupted extends Error {}

/** The rest of a longer line is dropped, so that an input with no line ends cannot fill the memory. */
const LONGEST_LINE = 100_000;

/** Reads no further ahead than the stream's own buffer. LF, CRLF and CR all end a line. */
export async function* linesOf(input: Readable): AsyncGenerator<string, undefined> {
  let rest = "";
  let endedInReturn = false;
  try {
    for await (const chunk of input.setEncoding("utf8") as AsyncIterable<string>) {
      const lines = (rest + (endedInReturn ? chunk.replace(/^\n/, "") : chunk)).split(/\r\n?|\n/);
      endedInReturn = chunk.endsWith("\r");
      rest = (lines.pop() as string).slice(0, LONGEST_LINE);
      for (const line of lines) yield line.slice(0, LONGEST_LINE);
    }
  } catch {
    // An input that breaks, as a terminal does when its window closes, is an input that is over.
  }
  if (rest) yield rest;
}

/** For a pipe or a plain terminal: no cursor is moved, and the output reads as a transcript. */
export function plainLines(input: Input, output: Output): Lines {
  const lines = linesOf(input);
  const isEchoed = input.isTTY && output.isTTY;
  return {
    async ask(prompt) {
      await send(output, prompt);
      const { value } = await lines.next();
      if (!isEchoed || value === undefined) await send(output, `${printable(value ?? "")}\n`);
      return value;
    },
    release: () => void input.destroy(),
  };
}

/** Line editing and history. After `release` the terminal is as it was found, until the next `ask`. */
export class EditedLines implements Lines {
  private editor?: Interface;
  private readonly typedAhead: string[] = [];
  private end?: "closed" | "interrupted";
  private wake = (): void => {};

  constructor(
    private readonly input: Input,
    private readonly output: Output,
  ) {}

  async ask(prompt: string): Promise<string | undefined> {
    if (this.typedAhead.length > 0) await send(this.output, `${prompt}${printable(this.typedAhead[0])}\n`);
    else if (!this.end) {
      this.editor ??= this.open();
      this.editor.setPrompt(prompt);
      this.editor.prompt(true);
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      if (this.end) await send(this.output, "\n");
    }
    if (this.end === "interrupted") throw new Interrupted();
    return this.typedAhead.shift();
  }

  release(): void {
    // Closing is not the end of the input here, so what `close` notes is put back.
    const { end } = this;
    this.editor?.close();
    this.end = end;
    this.editor = undefined;
  }

  private open(): Interface {
    const editor = createInterface({ input: this.input, output: this.output, terminal: true });
    const finish = (end: "closed" | "interrupted") => (): void => {
      this.end ??= end;
      this.wake();
    };
    editor.on("line", (line) => {
      this.typedAhead.push(line);
      this.wake();
    });
    editor.on("SIGINT", finish("interrupted")).on("close", finish("closed")).on("error", finish("closed"));
    // Readline stays paused after Ctrl-Z and `fg`, and with nothing to wait for the process would end.
    return editor.on("SIGCONT", () => editor.resume());
  }
}
