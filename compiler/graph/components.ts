/**
 * Numbers each node's strongly connected component, by Tarjan's method with a stack of its own, since stories are
 * too deep to recurse over. A component's number is higher than those of all that it leads to.
 */
export function componentsOf(size: number, successors: (node: number) => ArrayLike<number>): Int32Array {
  const component = new Int32Array(size).fill(-1);
  const order = new Int32Array(size);
  const lowest = new Int32Array(size);
  const unassigned: number[] = [];
  let visited = 0;
  let components = 0;
  const enter = (node: number): { node: number; edges: ArrayLike<number>; next: number } => {
    order[node] = lowest[node] = ++visited;
    unassigned.push(node);
    return { node, edges: successors(node), next: 0 };
  };
  for (let root = 0; root < size; root++) {
    const path = order[root] ? [] : [enter(root)];
    while (path.length > 0) {
      const frame = path[path.length - 1];
      const { node, edges } = frame;
      if (frame.next < edges.length) {
        const target = edges[frame.next++];
        if (!order[target]) path.push(enter(target));
        else if (component[target] < 0) lowest[node] = Math.min(lowest[node], order[target]);
        continue;
      }
      path.pop();
      if (lowest[node] === order[node]) {
        while (component[node] < 0) component[unassigned.pop() as number] = components;
        components++;
      } else {
        const parent = path[path.length - 1].node;
        lowest[parent] = Math.min(lowest[parent], lowest[node]);
      }
    }
  }
  return component;
}
