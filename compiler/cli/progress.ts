import { printable } from "../../runtime/text/width.ts";

const CLEAR_LINE = "\r\u001b[K";
let isShown = false;

/** One line on a terminal, written over by the next. */
export function showProgress(doing: string): void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return;
  isShown = true;
  stderr.write(CLEAR_LINE + `${printable(doing)}…`.slice(0, stderr.columns - 1));
}

export function clearProgress(): void {
  if (isShown) process.stderr.write(CLEAR_LINE);
  isShown = false;
}
