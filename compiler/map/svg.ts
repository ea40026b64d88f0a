import { displayWidth } from "../../runtime/text/width.ts";
import { pathOf } from "./curves.ts";
import type { MapEdge, MapNode, StoryMap } from "./graph.ts";
import { type Box, type Layout, LINE_HEIGHT, layOut, MARGIN } from "./layout.ts";
import { DEAD_EDGE_COLOUR, EDGE_COLOUR, INK, LOOKS, type Look, lookOf } from "./palette.ts";
import { edgeLabel, nodeLines, shorten } from "./words.ts";

const PAPER = "#fafaf7";

const STYLE = `
svg{font:11px system-ui,"DejaVu Sans",sans-serif}
text{fill:${INK}}
.node text,.edge text{text-anchor:middle}
.node .name{font-size:13px;font-weight:600}
.node .shape{stroke-width:1.4}
.node.start .shape,.node.trap .shape,.node.fault .shape{stroke-width:3}
.node.dead .shape,.node.part .shape,.key.dead .shape{stroke-dasharray:5 3}
.node.dead text,.edge.dead text{fill:#666}
.edge path{fill:none;stroke:${EDGE_COLOUR};stroke-width:1.3;marker-end:url(#arrow)}
.edge text{paint-order:stroke;stroke:${PAPER};stroke-width:5;stroke-linejoin:round}
.edge.far path{stroke-opacity:.3;stroke-width:1}
.edge.call path{stroke-dasharray:8 4}
.edge.dead path{stroke:${DEAD_EDGE_COLOUR};stroke-dasharray:2 4;marker-end:url(#dead-arrow)}
${Object.entries(LOOKS)
  .map(([look, { fill, stroke }]) => `.${look} .shape{fill:${fill};stroke:${stroke}}`)
  .join("\n")}`;

export function escapeXml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function arrowMarker(id: string, colour: string): string {
  const size = 'markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="8" refX="8" refY="4" orient="auto"';
  return `<marker id="${id}" ${size}><path d="M0 0L9 4L0 8z" fill="${colour}"/></marker>`;
}

function classes(...names: (string | false | undefined)[]): string {
  return `class="${names.filter(Boolean).join(" ")}"`;
}

function shapeOf({ kind }: MapNode, { width, height }: Box): string {
  const [x, y] = [width / 2, height / 2];
  if (kind === "level") return `<path class="shape" d="M${-x} 0l10 ${-y}H${x - 10}L${x} 0l-10 ${y}H${10 - x}z"/>`;
  return `<rect class="shape" x="${-x}" y="${-y}" width="${width}" height="${height}" rx="${kind === "ending" ? 18 : 4}"/>`;
}

function nodeMarkup(node: MapNode, box: Box, index: number): string {
  const lines = nodeLines(node).map((line, row, { length }) => {
    const y = (row - (length - 1) / 2) * LINE_HEIGHT + 4;
    return `<text y="${y}"${row === 0 ? ' class="name"' : ""}>${escapeXml(line)}</text>`;
  });
  const tip = [`${node.name} (${node.place})`, node.title, node.excerpt, ...node.findings].filter(Boolean).join("\n");
  return (
    `<g id="n${index}" ${classes("node", lookOf(node), node.isStart && "start", node.hasDeadPart && "part")} ` +
    `transform="translate(${Math.round(box.x)} ${Math.round(box.y)})">` +
    `<title>${escapeXml(tip)}</title>${shapeOf(node, box)}${lines.join("")}</g>`
  );
}

function edgeMarkup(edge: MapEdge, { boxes, routes, isSideways }: Layout, index: number): string {
  const route = routes[index];
  const path = pathOf(boxes[edge.from], route?.bends ?? [], boxes[edge.to], isSideways);
  const tip = edge.labels.length > 0 ? `<title>${escapeXml(edge.labels.join("\n"))}</title>` : "";
  const label = route?.label
    ? `<text x="${Math.round(route.label.x)}" y="${Math.round(route.label.y + 4)}">${escapeXml(edgeLabel(edge))}</text>`
    : "";
  const kinds = classes("edge", edge.isCall && "call", edge.isDead && "dead", !route && edge.from !== edge.to && "far");
  return `<g id="e${index}" ${kinds}>${tip}<path d="${path}"/>${label}</g>`;
}

/** The graph alone, with its style. It is centred on x = 0, and starts at y = 0. */
export function drawing(map: StoryMap, layout: Layout): string {
  return [
    `<style>${STYLE}</style>`,
    `<defs>${arrowMarker("arrow", EDGE_COLOUR)}${arrowMarker("dead-arrow", DEAD_EDGE_COLOUR)}</defs>`,
    ...map.edges.map((edge, index) => edgeMarkup(edge, layout, index)),
    ...map.nodes.map((node, index) => nodeMarkup(node, layout.boxes[index], index)),
  ].join("\n");
}

export function looksIn({ nodes }: StoryMap): Look[] {
  const used = new Set(nodes.map(lookOf));
  return (Object.keys(LOOKS) as Look[]).filter((look) => used.has(look));
}

export function svgOf(map: StoryMap): string {
  const layout = layOut(map);
  const title = shorten(map.title, 80);
  let legendWidth = 0;
  const keys = looksIn(map).map((look) => {
    const x = legendWidth;
    legendWidth += 40 + LOOKS[look].legend.length * 6.6;
    const swatch = '<rect class="shape" y="-10" width="18" height="12" rx="3"/>';
    return `<g class="key ${look}" transform="translate(${Math.round(x)} 24)">${swatch}<text x="24">${LOOKS[look].legend}</text></g>`;
  });
  const caveat = map.caveat ? `<text y="46">${escapeXml(map.caveat)}</text>` : "";
  const top = MARGIN + (caveat ? 76 : 56);
  const headingWidth = Math.max(legendWidth, displayWidth(title) * 12, (map.caveat?.length ?? 0) * 6.2);
  const width = Math.ceil(Math.max(layout.width, headingWidth)) + 2 * MARGIN;
  const height = Math.ceil(top + layout.height) + MARGIN;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<title>${escapeXml(map.title)}</title>
<rect width="${width}" height="${height}" fill="${PAPER}"/>
<g transform="translate(${MARGIN} ${MARGIN + 4})">
<text style="font-size:18px;font-weight:600">${escapeXml(title)}</text>${keys.join("")}${caveat}
</g>
<g transform="translate(${width / 2} ${top})">
${drawing(map, layout)}
</g>
</svg>
`;
}
