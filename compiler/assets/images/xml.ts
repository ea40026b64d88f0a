import { cutShort, damaged } from "../errors.ts";

export interface Element {
  name: string;
  attributes: Map<string, string>;
  /** Where its name ends in the text. */
  afterName: number;
}

const NAME = "[\\p{L}_:][\\p{L}\\p{N}_:.-]*";
const TAG_START = new RegExp(`</?(${NAME})`, "uy");
const ATTRIBUTE = new RegExp(`\\s+(${NAME})\\s*=\\s*(?:"([^"<]*)"|'([^'<]*)')`, "uy");
const TAG_END = /\s*(\/?)>/y;
const STRAY_AMPERSAND = /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/;

const SKIPPED: [start: string, end: string][] = [
  ["<!--", "-->"],
  ["<![CDATA[", "]]>"],
  ["<?", "?>"],
  // A DOCTYPE, or a declaration inside one: what is left over reads as text.
  ["<!", ">"],
];

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The outermost element of an SVG file. A browser shows nothing of one with a slip in its XML, so those are errors. */
export function rootOf(text: string): Element {
  const fail = (at: number, how: string): Error => {
    if (!text.includes(">", at)) return cutShort("SVG");
    return damaged("SVG", `${how}, on line ${text.slice(0, at).split("\n").length}`);
  };
  const hasOwnEntities = text.includes("<!ENTITY");
  const checkText = (from: number, to: number): void => {
    const stray = hasOwnEntities ? -1 : text.slice(from, to).search(STRAY_AMPERSAND);
    if (stray >= 0) throw fail(from + stray, "an & must be written &amp;");
  };
  const open: string[] = [];
  let root: Element | undefined;
  let at = 0;
  do {
    const start = text.indexOf("<", at);
    if (start < 0) throw cutShort("SVG");
    checkText(at, start);
    const skipped = SKIPPED.find(([opening]) => text.startsWith(opening, start));
    if (skipped) {
      const end = text.indexOf(skipped[1], start + 2);
      if (end < 0) throw cutShort("SVG");
      at = end + skipped[1].length;
      continue;
    }
    const tag = readTag(text, start);
    if (!tag) throw fail(start, "a tag is malformed");
    at = tag.end;
    checkText(start, at);
    root ??= tag;
    if (text[start + 1] === "/") {
      if (open.pop() !== tag.name) throw fail(start, `</${tag.name.slice(0, 40)}> does not match the tag that is open`);
    } else if (!tag.isEmpty) open.push(tag.name);
  } while (!root || open.length > 0);
  return root;
}

function readTag(text: string, start: number): (Element & { end: number; isEmpty: boolean }) | undefined {
  const opening = matchAt(TAG_START, text, start);
  if (!opening) return undefined;
  const afterName = start + opening[0].length;
  const attributes = new Map<string, string>();
  let at = afterName;
  for (let found = matchAt(ATTRIBUTE, text, at); found; found = matchAt(ATTRIBUTE, text, at)) {
    if (attributes.has(found[1])) return undefined;
    attributes.set(found[1], found[2] ?? found[3]);
    at += found[0].length;
  }
  const closing = matchAt(TAG_END, text, at);
  if (!closing) return undefined;
  return { name: opening[1], attributes, afterName, end: at + closing[0].length, isEmpty: closing[1] === "/" };
}
