import { within } from "../maths.ts";
import type { Point, Sprite } from "../state.ts";
import type { World } from "../world.ts";

/** The map is never finer than this many cells a side, which keeps a search to a fraction of a frame. */
const FINEST = 80;

const UNSEEN = -1;
const WALL = -2;

/** The ways round the sprites that block a bot: a breadth-first search over a coarse map of the field. */
export class Routes {
  private readonly cell: number;
  private readonly columns: number;
  private readonly rows: number;
  /** For each cell that can be reached, the one before it on the way there. */
  private readonly before: Int32Array;

  constructor({ width, height }: World, walker: Sprite, walls: readonly Sprite[]) {
    const side = Math.min(walker.width, walker.height);
    this.cell = Math.max(side / 3, width / FINEST, height / FINEST);
    this.columns = Math.ceil(width / this.cell);
    this.rows = Math.ceil(height / this.cell);
    this.before = new Int32Array(this.columns * this.rows).fill(UNSEEN);
    // Walls are drawn a little thin, so that a passage that just fits has a row of cells in it.
    const give = Math.min(this.cell / 2, side / 6);
    for (const wall of walls) {
      this.addWall(wall, (wall.width + walker.width) / 2 - give, (wall.height + walker.height) / 2 - give);
    }
    const margin = { x: walker.width / 2 - give, y: walker.height / 2 - give };
    for (const y of [0, height]) this.addWall({ x: 0, y }, width, margin.y);
    for (const x of [0, width]) this.addWall({ x, y: 0 }, margin.x, height);
  }

  /** The last point before a wall on the straight line between two places. */
  stopOn(from: Point, to: Point): Point {
    const steps = Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / this.cell);
    const start = this.cellAt(from);
    let last = from;
    for (let step = 1; step <= Math.min(steps, 2 * FINEST); step++) {
      const point = { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
      const cell = this.cellAt(point);
      if (cell !== start && this.before[cell] === WALL) return last;
      last = point;
    }
    return to;
  }

  /** Finds the way from here to everywhere. Call it once, before `towards`. */
  startAt(place: Point): void {
    const { before, columns } = this;
    const queue = [this.cellAt(place)];
    before[queue[0]] = queue[0];
    for (const cell of queue) {
      const column = cell % columns;
      for (const next of [
        cell - columns,
        cell + columns,
        column > 0 ? cell - 1 : -1,
        column < columns - 1 ? cell + 1 : -1,
      ]) {
        if (before[next] !== UNSEEN) continue;
        before[next] = cell;
        queue.push(next);
      }
    }
  }

  /** The next corner on the way to a place, and the whole way's length. Nothing, if it is walled off. */
  towards(from: Point, to: Point): { corner: Point; length: number } | undefined {
    const { before, columns, cell } = this;
    const end = this.cellAt(to);
    let at = [end, end - columns, end + columns, end - 1, end + 1].find((near) => before[near] >= 0);
    if (at === undefined) return undefined;
    const way: Point[] = [];
    for (; before[at] !== at; at = before[at]) {
      way.push({ x: ((at % columns) + 0.5) * cell, y: (Math.floor(at / columns) + 0.5) * cell });
    }
    let corner = way.at(-1) ?? to;
    for (let i = way.length - 2; i >= 0 && this.stopOn(from, way[i]) === way[i]; i--) corner = way[i];
    return { corner, length: way.length * cell };
  }

  private cellAt({ x, y }: Point): number {
    const column = within(Math.floor(x / this.cell), 0, this.columns - 1);
    return within(Math.floor(y / this.cell), 0, this.rows - 1) * this.columns + column;
  }

  private addWall({ x, y }: Point, reachX: number, reachY: number): void {
    const { cell, columns } = this;
    const left = Math.max(0, Math.ceil((x - reachX) / cell - 0.5));
    const right = Math.min(columns, Math.ceil((x + reachX) / cell - 0.5));
    const bottom = Math.min(this.rows, Math.ceil((y + reachY) / cell - 0.5));
    for (let row = Math.max(0, Math.ceil((y - reachY) / cell - 0.5)); left < right && row < bottom; row++) {
      this.before.fill(WALL, row * columns + left, row * columns + right);
    }
  }
}
