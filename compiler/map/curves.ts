import type { Box, Point } from "./layout.ts";

function turned<Thing extends Point>(thing: Thing): Thing {
  return { ...thing, x: thing.y, y: thing.x };
}

/** Where a line to or from `other` meets the box's top (-1) or bottom (1). Lines fan out a little along that side. */
function portOf(box: Box, side: number, other: Point): Point {
  const offset = other.x - box.x;
  const lean = offset / (Math.abs(offset) + 250);
  return { x: box.x + lean * Math.max(0, box.width / 2 - 10), y: box.y + (side * box.height) / 2 };
}

/** The start of a line that runs down the page, then the two handles and the end of each of its Bézier pieces. */
function pointsOf(from: Box, bends: Point[], to: Box): Point[] {
  if (from === to) {
    const x = from.x + from.width / 2;
    return [
      [0, -7],
      [28, -20],
      [28, 20],
      [0, 7],
    ].map(([right, down]) => ({ x: x + right, y: from.y + down }));
  }
  const [first, last] = [bends[0] ?? to, bends.at(-1) ?? from];
  const start = portOf(from, first.y < from.y ? -1 : 1, first);
  const end = portOf(to, last.y < to.y ? -1 : 1, last);
  const stops = [start, ...bends, end];
  const pieces = stops.slice(1).flatMap((stop, index) => {
    const before = stops[index];
    // Between boxes of one row, the line hangs below them.
    const sag = from.y === to.y ? 20 + Math.min(25, Math.abs(to.x - from.x) / 20) : 0;
    const y = (before.y + stop.y) / 2 + sag;
    return [{ x: before.x, y }, { x: stop.x, y }, stop];
  });
  return [start, ...pieces];
}

/** An edge as an SVG path, which leaves and meets each box square on. */
export function pathOf(from: Box, bends: Point[], to: Box, isSideways: boolean): string {
  const upright = (box: Box): Box => ({ ...turned(box), width: box.height, height: box.width });
  const source = upright(from);
  const points = isSideways
    ? pointsOf(source, bends.map(turned), from === to ? source : upright(to)).map(turned)
    : pointsOf(from, bends, to);
  const [start, ...rest] = points.map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`);
  return `M${start}C${rest.join(" ")}`;
}
