export type Report =
  /** A lower-case character, or `up`, `down`, `left` or `right`. */
  | { type: "key"; key: string }
  /** Columns and rows count from 0. `held` is the left button. */
  | { type: "mouse"; column: number; row: number; held: boolean }
  | { type: "blur" };

const ESCAPE = "\x1b";
const ARROWS: Record<string, string> = { A: "up", B: "down", C: "right", D: "left" };
/** What follows an escape: a whole control sequence, or the start of one that the next chunk will finish. */
const SEQUENCE = /^(?:\[([0-?]*)[ -/]*([@-~])|O([@-~]))/;
const UNFINISHED = /^(?:\[[ -?]{0,32}|O)?$/;
/** Bits of a mouse report's first number. */
const [BUTTON, WHEEL] = [3, 64];

function reportOf(parameters: string, final: string): Report | undefined {
  if (final in ARROWS) return { type: "key", key: ARROWS[final] };
  if (final === "O") return { type: "blur" };
  const [, code, column, row] = (/^<(\d+);(\d+);(\d+)$/.exec(parameters) ?? []).map(Number);
  if (code === undefined || code & WHEEL) return undefined;
  return { type: "mouse", column: column - 1, row: row - 1, held: final === "M" && (code & BUTTON) === 0 };
}

/** Reads what a terminal sends, however it is cut into chunks. */
export class ReportReader {
  private pending = "";

  read(chunk: string): Report[] {
    const text = this.pending + chunk;
    const reports: Report[] = [];
    this.pending = "";
    for (let at = 0; at < text.length; ) {
      const character = text[at++];
      if (character !== ESCAPE) {
        reports.push({ type: "key", key: character.toLowerCase() });
        continue;
      }
      const rest = text.slice(at);
      const match = SEQUENCE.exec(rest);
      if (match) {
        const report = reportOf(match[1] ?? "", match[2] ?? match[3]);
        if (report) reports.push(report);
        at += match[0].length;
      } else if (UNFINISHED.test(rest)) {
        this.pending = ESCAPE + rest;
        break;
      }
    }
    return reports;
  }
}
