/** Colour follows the terminal, `NO_COLOR` and `FORCE_COLOR`. */
export function wantsColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : !!stream.isTTY && TERM !== "dumb";
}

/** JSON with a closing newline, which is safe to print: `JSON.stringify` lets the C1 control characters through. */
export function jsonText(value: unknown, indent?: number): string {
  return `${JSON.stringify(value, undefined, indent)}\n`.replace(
    /[\u007f-\u009f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}
