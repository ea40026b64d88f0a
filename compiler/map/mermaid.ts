import type { MapEdge, MapNode, StoryMap } from "./graph.ts";
import { DEAD_EDGE_COLOUR, INK, LOOKS, lookOf } from "./palette.ts";
import { edgeLabel, nodeLines } from "./words.ts";

const BRACKETS = { scene: ["[", "]"], ending: ["([", "])"], level: ["{{", "}}"] };

/** Mermaid reads HTML, Markdown, icons and formulas in a label, so any mark that might mean something is an entity. */
function quoted(...lines: string[]): string {
  const marks = /[!-&(-+/:-@[-`{-~]|(?<=^\d*)[-.]|ﬂ|¶/g;
  return `"${lines.map((line) => line.replace(marks, (mark) => `#${mark.charCodeAt(0)};`)).join("<br>")}"`;
}

function nodeLine(node: MapNode, index: number): string {
  const [open, close] = BRACKETS[node.kind];
  return `  n${index}${open}${quoted(...nodeLines(node))}${close}:::${lookOf(node)}`;
}

function edgeLine(edge: MapEdge): string {
  const label = edge.labels.length > 0 ? `|${quoted(edgeLabel(edge))}|` : "";
  return `  n${edge.from} ${edge.isCall || edge.isDead ? "-.->" : "-->"}${label} n${edge.to}`;
}

export function mermaidOf({ nodes, edges, caveat }: StoryMap): string {
  const deadEdges = edges.flatMap(({ isDead }, index) => (isDead ? index : []));
  const classes = Object.entries(LOOKS).map(([look, { fill, stroke }]) => {
    return `  classDef ${look} fill:${fill},stroke:${stroke},color:${INK}${look === "dead" ? ",stroke-dasharray:5 3" : ""}`;
  });
  return [
    "flowchart TD",
    ...(caveat ? [`  %% ${caveat}`] : []),
    ...nodes.map(nodeLine),
    ...edges.map(edgeLine),
    ...(deadEdges.length > 0 ? [`  linkStyle ${deadEdges} stroke:${DEAD_EDGE_COLOUR},color:#666666`] : []),
    ...classes,
    "",
  ].join("\n");
}
