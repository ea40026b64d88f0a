import type { Writable } from "node:stream";
import { type Display, displayOf, type Output, send } from "./display.ts";
import { EditedLines, type Input, type Lines, plainLines } from "./lines.ts";
import { asideBlock, type Block } from "./page-lines.ts";

export interface Streams {
  input: Input;
  output: Output;
  errors: Writable;
}

export interface ScreenOptions extends Streams {
  colour: boolean;
  /** For screen readers and simple terminals: no colour, wrapping, art or cursor movement. */
  plain: boolean;
}

/** Blocks of lines go out, and the player's lines come in. */
export class Screen {
  /** Someone is there to press Enter at a pause. */
  readonly isAttended: boolean;
  /** The cursor can be moved, so a level can be drawn. */
  readonly canAnimate: boolean;
  private readonly lines: Lines;
  private pending = "";

  constructor(readonly options: ScreenOptions) {
    const { input, output, plain } = options;
    this.isAttended = !!input.isTTY;
    this.canAnimate = this.isAttended && !!output.isTTY && !plain;
    this.lines = this.canAnimate ? new EditedLines(input, output) : plainLines(input, output);
  }

  get display(): Display {
    return displayOf(this.options.output, this.options);
  }

  add(block: Block): void {
    if (block.length > 0) this.pending += `\n${block.join("\n")}\n`;
  }

  aside(text: string): void {
    this.add(asideBlock(text, this.display));
  }

  async flush(): Promise<void> {
    const text = this.pending;
    this.pending = "";
    if (text) await send(this.options.output, text);
  }

  async ask(): Promise<string | undefined> {
    this.pending += "\n";
    await this.flush();
    return this.lines.ask(this.display.colours.bold("> "));
  }

  release(): void {
    this.lines.release();
  }
}
