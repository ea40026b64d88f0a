import type { Line } from "./layout.ts";

const LEVEL_HEADER = /^arcade\s/i;
const MAP_KEY = /^map\s*(?::|\d|$)/i;

/**
 * A file's lines, with the rows of each level's map already under its `map:` line. They are a picture, so neither their
 * indentation nor a leading `==` means what it does elsewhere.
 */
export function* withMapRows(lines: Iterable<Line>): Generator<Line> {
  let inScenes = false;
  let level: Line | undefined;
  let map: (Line & { children: Line[] }) | undefined;
  for (const line of lines) {
    if (map && line.indent > map.indent) {
      map.children.push(line);
      map.end = line.end;
      continue;
    }
    if (map) yield map;
    map = undefined;
    inScenes ||= line.text.startsWith("==");
    if (inScenes) level = undefined;
    else if (!level || line.indent <= level.indent) level = LEVEL_HEADER.test(line.text) ? line : undefined;
    if (level && MAP_KEY.test(line.text)) map = { ...line, children: [] };
    else yield line;
  }
  if (map) yield map;
}
