import type { Edge } from "./graph.ts";

/** A strongly connected set of nodes. Its own edges are those from `first` up to `end`; its exits follow them. */
export interface Loop {
  first: number;
  end: number;
  nodes: number[];
}

/** Edges by node. Edges are named by their positions in a list, and -1 ends a chain. */
export class Links {
  /** Positions are stored one too high, so that memory which is never touched means "none". */
  private readonly heads: Int32Array;
  private readonly nexts: Int32Array;

  constructor(nodeCount: number, edges: readonly Edge[], end: "from" | "to") {
    this.heads = new Int32Array(nodeCount);
    this.nexts = new Int32Array(edges.length);
    for (let position = edges.length - 1; position >= 0; position--) {
      const node = end === "from" ? edges[position].from : edges[position].to;
      this.nexts[position] = this.heads[node];
      this.heads[node] = position + 1;
    }
  }

  first(node: number): number {
    return this.heads[node] - 1;
  }

  next(position: number): number {
    return this.nexts[position] - 1;
  }
}

/** Some of a graph's edges, in the order to work through them: each loop whole, before all that follows it. */
export class Flow {
  readonly edges: Edge[] = [];
  readonly loops: Loop[] = [];
  readonly outs: Links;
  readonly ins: Links;
  /** When a depth-first walk left each node. */
  private readonly left: Int32Array;
  /** For each node, 1 more than the index of its loop. */
  private readonly loopNumbers: Int32Array;

  /** With `like`, the edges are already in its order, and hold all or none of each of its loops. */
  constructor(
    readonly nodeCount: number,
    edges: readonly Edge[],
    like?: Flow,
  ) {
    this.left = like?.left ?? new Int32Array(nodeCount);
    this.loopNumbers = new Int32Array(nodeCount);
    if (like) this.copy(edges, like);
    else this.arrange(edges);
    this.outs = new Links(nodeCount, this.edges, "from");
    this.ins = new Links(nodeCount, this.edges, "to");
  }

  loopOf(node: number): Loop | undefined {
    return this.loopNumbers[node] ? this.loops[this.loopNumbers[node] - 1] : undefined;
  }

  /** Every cycle has such an edge. */
  isBack({ from, to }: Edge): boolean {
    return this.left[to] >= this.left[from];
  }

  leaving(node: number): Edge[] {
    return this.chain(this.outs, node);
  }

  entering(node: number): Edge[] {
    return this.chain(this.ins, node);
  }

  /** The edges that lie on a way to one of the nodes, nearest first. */
  edgesTowards(nodes: Iterable<number>): Edge[] {
    const { edges, ins } = this;
    const seen = new Uint8Array(this.nodeCount);
    const found: Edge[] = [];
    const enter = (node: number): void => {
      if (seen[node]) return;
      seen[node] = 1;
      for (let p = ins.first(node); p >= 0; p = ins.next(p)) found.push(edges[p]);
    };
    for (const node of nodes) enter(node);
    for (let index = 0; index < found.length; index++) enter(found[index].from);
    return found;
  }

  /** The part of this flow that leads to one of the nodes. */
  towards(nodes: Iterable<number>): Flow {
    const kept = new Uint8Array(this.nodeCount);
    for (const { to } of this.edgesTowards(nodes)) kept[to] = 1;
    return this.only(({ to }) => kept[to] === 1);
  }

  only(keeps: (edge: Edge) => boolean): Flow {
    const kept = new Uint8Array(this.edges.length);
    const edges = this.edges.filter((edge, position) => {
      kept[position] = +keeps(edge);
      return kept[position];
    });
    if (edges.length === kept.length) return this;
    const splitsLoop = this.loops.some(({ first, end }) => kept.subarray(first, end).includes(1 - kept[first]));
    return new Flow(this.nodeCount, edges, splitsLoop ? undefined : this);
  }

  private copy(edges: readonly Edge[], like: Flow): void {
    for (let position = 0; position < edges.length; position++) {
      const edge = edges[position];
      const loop = like.loopOf(edge.from);
      this.edges.push(edge);
      if (!loop || !like.isInside(edge) || this.loopOf(edge.from)) continue;
      this.loops.push({ first: position, end: position + loop.end - loop.first, nodes: loop.nodes });
      for (const node of loop.nodes) this.loopNumbers[node] = this.loops.length;
    }
  }

  private arrange(edges: readonly Edge[]): void {
    const { nodeCount } = this;
    const outs = new Links(nodeCount, edges, "from");
    const { members, sizes } = this.components(edges, outs);
    let end = members.length;
    for (let component = sizes.length - 1; component >= 0; component--) {
      const start = end - sizes[component];
      let isLoop = end - start > 1;
      for (let p = outs.first(members[start]); p >= 0 && !isLoop; p = outs.next(p))
        isLoop = edges[p].to === edges[p].from;
      if (isLoop) this.addLoop(members.slice(start, end).reverse(), edges, outs);
      for (let member = end - 1; member >= start; member--) {
        for (let p = outs.first(members[member]); p >= 0; p = outs.next(p)) {
          if (!isLoop || !this.isInside(edges[p])) this.edges.push(edges[p]);
        }
      }
      end = start;
    }
  }

  private chain(links: Links, node: number): Edge[] {
    const found: Edge[] = [];
    for (let p = links.first(node); p >= 0; p = links.next(p)) found.push(this.edges[p]);
    return found;
  }

  private isInside({ from, to }: Edge): boolean {
    return this.loopNumbers[from] === this.loopNumbers[to];
  }

  /**
   * Tarjan's algorithm, without recursion. Components come last first, each with its root last. Unlike `componentsOf`,
   * it keeps the order of its walk, which tells the back edges, and it visits only the nodes that have edges.
   */
  private components(edges: readonly Edge[], outs: Links): { members: number[]; sizes: number[] } {
    const DONE = 2 ** 31 - 1;
    const [entered, lowest] = [new Int32Array(this.nodeCount), new Int32Array(this.nodeCount)];
    const [members, sizes, open, path, cursors]: number[][] = [[], [], [], [], []];
    let clock = 0;
    const enter = (node: number): void => {
      entered[node] = lowest[node] = ++clock;
      open.push(node);
      path.push(node);
      cursors.push(outs.first(node));
    };
    for (let position = 0; position < edges.length; position++) {
      const root = edges[position].from;
      if (!entered[root]) enter(root);
      while (path.length > 0) {
        const top = path.length - 1;
        const node = path[top];
        if (cursors[top] >= 0) {
          const { to } = edges[cursors[top]];
          cursors[top] = outs.next(cursors[top]);
          if (entered[to]) lowest[node] = Math.min(lowest[node], entered[to]);
          else enter(to);
          continue;
        }
        path.pop();
        cursors.pop();
        this.left[node] = ++clock;
        if (lowest[node] < entered[node]) {
          lowest[path[top - 1]] = Math.min(lowest[path[top - 1]], lowest[node]);
          continue;
        }
        const before = members.length;
        for (let member = -1; member !== node; members.push(member)) {
          member = open.pop() as number;
          entered[member] = DONE;
        }
        sizes.push(members.length - before);
      }
    }
    return { members, sizes };
  }

  /** Orders a loop's edges depth first, as a player would explore, but waits at a join for all that leads to it. */
  private addLoop(nodes: number[], edges: readonly Edge[], outs: Links): void {
    const first = this.edges.length;
    for (const node of nodes) this.loopNumbers[node] = this.loops.length + 1;
    const inner = new Map<number, Edge[]>();
    const waiting = new Map<number, number>();
    for (const node of nodes) {
      const [back, onward]: Edge[][] = [[], []];
      for (let p = outs.first(node); p >= 0; p = outs.next(p)) {
        if (this.isInside(edges[p])) (this.isBack(edges[p]) ? back : onward).push(edges[p]);
      }
      for (const { to } of onward) waiting.set(to, (waiting.get(to) ?? 0) + 1);
      inner.set(node, [...onward, ...back].reverse());
    }
    const stack = inner.get(nodes[0]) as Edge[];
    for (let edge = stack.pop(); edge; edge = stack.pop()) {
      this.edges.push(edge);
      if (this.isBack(edge)) continue;
      const still = (waiting.get(edge.to) as number) - 1;
      waiting.set(edge.to, still);
      if (still === 0) for (const next of inner.get(edge.to) as Edge[]) stack.push(next);
    }
    this.loops.push({ first, end: this.edges.length, nodes });
  }
}
