import type { StoryMap } from "./graph.ts";

/** For each node, those that its edges lead to. */
function successorLists({ nodes, edges }: StoryMap): number[][] {
  const successors = nodes.map((): number[] => []);
  for (const { from, to } of edges) successors[from].push(to);
  return successors;
}

/** The start, then every node, so that those with no way in are reached too. */
function rootsOf({ nodes }: StoryMap): number[] {
  return [nodes.findIndex(({ isStart }) => isStart), ...nodes.keys()];
}

/** The nodes in layers, by the fewest jumps from the start. Those that no jump leads to come last. */
export function layersOf(map: StoryMap): number[][] {
  const successors = successorLists(map);
  const depths = new Map<number, number>();
  const layers: number[][] = [];
  let base = 0;
  for (const root of rootsOf(map)) {
    if (depths.has(root)) continue;
    depths.set(root, base);
    const queue = [root];
    for (const node of queue) {
      const depth = depths.get(node) as number;
      layers[depth] ??= [];
      layers[depth].push(node);
      for (const next of successors[node]) {
        if (!depths.has(next)) queue.push(next);
        depths.set(next, depths.get(next) ?? depth + 1);
      }
    }
    base ||= layers.length;
  }
  return layers;
}

/** About how many ranks the edges would cross in all, if every one were laid out. Dagre's time grows with this. */
export function totalSpan(map: StoryMap): number {
  const successors = successorLists(map);
  const isSeen = new Uint8Array(map.nodes.length);
  const nextEdge = new Int32Array(map.nodes.length);
  const heights = new Int32Array(map.nodes.length);
  for (const root of rootsOf(map)) {
    if (isSeen[root]) continue;
    isSeen[root] = 1;
    for (const path = [root]; path.length > 0; ) {
      const node = path[path.length - 1];
      const next: number | undefined = successors[node][nextEdge[node]++];
      if (next === undefined) {
        heights[node] = 1 + successors[node].reduce((most, each) => Math.max(most, heights[each]), 0);
        path.pop();
      } else if (!isSeen[next]) {
        isSeen[next] = 1;
        path.push(next);
      }
    }
  }
  return map.edges.reduce((sum, { from, to }) => sum + Math.abs(heights[from] - heights[to]), 0);
}
