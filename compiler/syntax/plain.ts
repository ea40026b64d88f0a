// Most lines of a story are plain words, `* words -> scene` or `== scene`. None of those can hold a mistake of syntax, and
// knowing them on sight spares a long story most of its trips through the grammar.
import type { Line } from "./layout.ts";
import { RESERVED_WORDS } from "./tokens.ts";
import type { Name, OptionNode, Statement, Text } from "./tree.ts";

/** No sign in it means anything to the language, or to another tool. */
const WORDS = `[A-Za-z"][\\w ,.;'"!?]*`;
const NAME = "[A-Za-z_]\\w*";

const PROSE = new RegExp(`^(?!(?:var|let|const|item|image|sound|arcade|status|include) )${WORDS}$`, "i");
const CHOICE = new RegExp(`^\\* ${WORDS}(?<! ) -> ${NAME}$`);
const HEADER = new RegExp(`^== ${NAME}$`);

function textOf(source: string, at: number): Text {
  return { parts: [source], source, at };
}

/** The name that runs from `from` to the end of a line. */
function nameIn({ text: whole, at }: Line, from: number): Name | undefined {
  const text = whole.slice(from);
  return RESERVED_WORDS.has(text.toLowerCase()) ? undefined : { text, at: at + from, end: at + whole.length };
}

export function plainProse({ text, at, end, children }: Line): Statement | undefined {
  if (children.length > 0 || !PROSE.test(text)) return undefined;
  return { kind: "prose", text: textOf(text, at), glueBefore: false, glueAfter: false, afterArrow: undefined, at, end };
}

export function plainChoice(line: Line): OptionNode | undefined {
  const { text, at, end, children } = line;
  const arrow = text.indexOf("->");
  const name = children.length === 0 && CHOICE.test(text) && nameIn(line, arrow + 3);
  if (!name) return undefined;
  const source = text.slice(2, arrow - 1);
  const jump: Statement = {
    kind: "goto",
    target: { kind: "name", text: name.text, at: name.at, end },
    at: at + arrow,
    end,
  };
  return { at, end, body: [jump], source, text: textOf(source, at + 2) };
}

export function plainSceneName(header: Line): Name | undefined {
  return HEADER.test(header.text) ? nameIn(header, 3) : undefined;
}
