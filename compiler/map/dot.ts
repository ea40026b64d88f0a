import type { MapEdge, MapNode, StoryMap } from "./graph.ts";
import { DEAD_EDGE_COLOUR, EDGE_COLOUR, LOOKS, lookOf } from "./palette.ts";
import { edgeLabel, nodeLines, shorten } from "./words.ts";

/** Graphviz reads entities and backslashes even between quotes. */
function quoted(...lines: string[]): string {
  const escaped = lines.map((line) =>
    line.replace(/["\\]/g, "\\$&").replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`),
  );
  return `"${escaped.join("\\n")}"`;
}

function nodeLine(node: MapNode, index: number): string {
  const look = lookOf(node);
  const style = ["filled", node.kind === "ending" && "rounded", (node.isDead || node.hasDeadPart) && "dashed"];
  const attributes = [
    `label=${quoted(...nodeLines(node))}`,
    `style="${style.filter(Boolean)}"`,
    `fillcolor="${LOOKS[look].fill}"`,
    `color="${LOOKS[look].stroke}"`,
    node.kind === "level" && "shape=hexagon",
    (node.isStart || node.isTrap || node.hasFault) && "penwidth=3",
  ];
  return `  n${index} [${attributes.filter(Boolean).join(", ")}];`;
}

function edgeLine(edge: MapEdge): string {
  const attributes = [
    edge.labels.length > 0 && `label=${quoted(edgeLabel(edge))}`,
    edge.isDead ? `style=dotted, color="${DEAD_EDGE_COLOUR}"` : edge.isCall && "style=dashed",
  ].filter(Boolean);
  return `  n${edge.from} -> n${edge.to}${attributes.length > 0 ? ` [${attributes.join(", ")}]` : ""};`;
}

export function dotOf(map: StoryMap): string {
  return [
    "digraph story {",
    `  graph [label=${quoted(shorten(map.title, 80), ...(map.caveat ? [map.caveat] : []))}, labelloc=t, fontname="Helvetica"];`,
    '  node [shape=box, fontname="Helvetica", fontsize=12];',
    `  edge [color="${EDGE_COLOUR}", fontname="Helvetica", fontsize=10];`,
    ...map.nodes.map(nodeLine),
    ...map.edges.map(edgeLine),
    "}\n",
  ].join("\n");
}
