import { Graph, layout as runDagre } from "@dagrejs/dagre";
import { displayWidth } from "../../runtime/text/width.ts";
import { addTo } from "../groups.ts";
import { layersOf, totalSpan } from "./depths.ts";
import type { StoryMap } from "./graph.ts";
import { edgeLabel, nodeLines } from "./words.ts";

export interface Point {
  x: number;
  y: number;
}

/** Placed by its centre. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface Route {
  /** The points that it passes through between its two boxes. */
  bends: Point[];
  label?: Point;
}

export interface Layout {
  width: number;
  height: number;
  /** It runs left to right, not top to bottom. */
  isSideways: boolean;
  boxes: Box[];
  /** By edge. One with no route was left out of the layout, and is drawn faintly. */
  routes: (Route | undefined)[];
}

export const LINE_HEIGHT = 16;
export const MARGIN = 32;
const NODE_GAP = 28;
const ROW_GAP = 80;

// Dagre's time grows much faster than its graph, and its recursion overflows on a long one. These keep it to seconds.
const MOST_SPAN = 2500;
const MOST_NODES = 1200;
const BAND_NODES = 120;
const WIDEST_LAYER = 40;
const BAND_EDGES_IN = 4;
/** Past this, labels crowd out the shape of the story. */
const MOST_LABELLED_EDGES = 250;

function sizeOf(lines: string[]): { width: number; height: number } {
  const widths = lines.map((line, row) => displayWidth(line) * (row === 0 ? 8.4 : 6.6));
  return { width: Math.ceil(Math.max(...widths)) + 28, height: lines.length * LINE_HEIGHT + 16 };
}

interface Style {
  isSideways: boolean;
  hasLabels: boolean;
}

const PLAIN: Style = { isSideways: false, hasLabels: false };

/** The first that is narrow across its flow, or a tall page, is used. Boxes and labels stack closer sideways. */
const STYLES = [
  { isSideways: false, hasLabels: true, mostBreadth: 2600 },
  { isSideways: true, hasLabels: true, mostBreadth: 1400 },
  { ...PLAIN, mostBreadth: 2000 },
];

/** Lays out some of the nodes and edges with dagre, centred on x = 0. */
function arrange(map: StoryMap, nodes: number[], edges: number[], { isSideways, hasLabels }: Style): Layout {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({
    rankdir: isSideways ? "LR" : "TB",
    nodesep: NODE_GAP,
    edgesep: isSideways ? 6 : 14,
    ranksep: hasLabels ? 64 : isSideways ? 170 : ROW_GAP,
  });
  // Dagre breaks each loop where its search first comes round, so the start goes in first and stays on top.
  for (const node of nodes) graph.setNode(`n${node}`, sizeOf(nodeLines(map.nodes[node])));
  const keyOf = (edge: number): { v: string; w: string; name: string } => {
    return { v: `n${map.edges[edge].from}`, w: `n${map.edges[edge].to}`, name: `e${edge}` };
  };
  for (const edge of edges) {
    const cells = hasLabels ? displayWidth(edgeLabel(map.edges[edge])) : 0;
    graph.setEdge(keyOf(edge), cells ? { width: cells * 6.2, height: 14, labelpos: "c" } : {});
  }
  runDagre(graph);
  const { width, height } = graph.graph();
  const layout: Layout = { width, height, isSideways, boxes: [], routes: [] };
  const centred = ({ x, y }: Point): Point => ({ x: x - width / 2, y });
  for (const node of nodes) {
    const box: Box = graph.node(`n${node}`);
    layout.boxes[node] = { ...centred(box), width: box.width, height: box.height };
  }
  for (const edge of edges) {
    const route = graph.edge(keyOf(edge));
    const [from, to] = [layout.boxes[map.edges[edge].from], layout.boxes[map.edges[edge].to]];
    // Between neighbouring ranks, dagre's one bend is only there for a label, or to keep clear of the way back.
    const isDirect = !hasLabels && route.points.length === 3 && (isSideways ? from.x < to.x : from.y < to.y);
    const bends = isDirect ? [] : route.points.slice(1, -1).map(centred);
    layout.routes[edge] = { bends, label: route.width ? centred(route) : undefined };
  }
  return layout;
}

function layOutWhole(map: StoryMap, nodes: number[]): Layout {
  const edges = [...map.edges.keys()].filter((edge) => map.edges[edge].from !== map.edges[edge].to);
  for (const style of STYLES) {
    if (style.hasLabels && edges.length > MOST_LABELLED_EDGES) continue;
    const layout = arrange(map, nodes, edges, style);
    const isNarrow = (style.isSideways ? layout.height : layout.width) <= style.mostBreadth;
    if (isNarrow || (!style.isSideways && layout.width <= layout.height)) return layout;
  }
  return arrange(map, nodes, edges, { isSideways: true, hasLabels: false });
}

/** Puts a band's rows under the layout, in dagre's order but closed up: with no routes to make room for, it sprawls. */
function addRows(layout: Layout, nodes: number[], boxes: Box[]): void {
  const rows = new Map<number, number[]>();
  for (const node of [...nodes].sort((a, b) => boxes[a].y - boxes[b].y || boxes[a].x - boxes[b].x)) {
    addTo(rows, boxes[node].y, node);
  }
  for (const row of rows.values()) {
    const width = row.reduce((sum, node) => sum + boxes[node].width + NODE_GAP, -NODE_GAP);
    const height = Math.max(...row.map((node) => boxes[node].height));
    const top = layout.height && layout.height + ROW_GAP;
    let left = -width / 2;
    for (const node of row) {
      layout.boxes[node] = { ...boxes[node], x: left + boxes[node].width / 2, y: top + height / 2 };
      left += boxes[node].width + NODE_GAP;
    }
    layout.width = Math.max(layout.width, width);
    layout.height = top + height;
  }
}

/** Runs of whole layers. A layer too wide to take in at a glance is cut into rows. */
function bandsOf(layers: number[][]): number[][] {
  const bands: number[][] = [[]];
  for (const layer of layers) {
    for (let from = 0; from < layer.length; from += WIDEST_LAYER) {
      const { length } = bands[bands.length - 1];
      if (length > 0 && (length >= BAND_NODES || from > 0)) bands.push([]);
      bands[bands.length - 1].push(...layer.slice(from, from + WIDEST_LAYER));
    }
    if (layer.length > WIDEST_LAYER) bands.push([]);
  }
  return bands.filter(({ length }) => length > 0);
}

/** A large or tangled story is laid out a band at a time, by the edges that lead one layer on. */
function layOutInBands(map: StoryMap, layers: number[][]): Layout {
  const bands = bandsOf(layers);
  const indexOf = (groups: number[][]): Map<number, number> =>
    new Map(groups.flatMap((group, index) => group.map((node): [number, number] => [node, index])));
  const [layerOf, bandOf] = [indexOf(layers), indexOf(bands)];
  const edges = bands.map((): number[] => []);
  const edgesIn = new Int32Array(map.nodes.length);
  const layout: Layout = { width: 0, height: 0, isSideways: false, boxes: [], routes: [] };
  map.edges.forEach(({ from, to }, edge) => {
    const layer = layerOf.get(to) as number;
    if (layerOf.get(from) !== layer - 1 || edgesIn[to]++ >= BAND_EDGES_IN) return;
    if (layers[layer].length <= WIDEST_LAYER) layout.routes[edge] = { bends: [] };
    if (bandOf.get(from) === bandOf.get(to)) edges[bandOf.get(to) as number].push(edge);
  });
  for (const [band, nodes] of bands.entries()) addRows(layout, nodes, arrange(map, nodes, edges[band], PLAIN).boxes);
  return layout;
}

export function layOut(map: StoryMap): Layout {
  const layers = layersOf(map);
  const span = totalSpan(map);
  const isStraggling = span > Math.max(800, 3 * map.edges.length);
  // A broad tree still reads well whole. A hub with hundreds of ways back does not.
  const isFan = layers.some(({ length }) => length > 2 * WIDEST_LAYER) && map.edges.length > 1.25 * map.nodes.length;
  const isTooMuch = map.nodes.length > MOST_NODES || span > MOST_SPAN || isStraggling || isFan;
  return isTooMuch ? layOutInBands(map, layers) : layOutWhole(map, layers.flat());
}
