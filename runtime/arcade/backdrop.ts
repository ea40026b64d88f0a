import type { Simulation } from "./simulation.ts";

/** The field's colour where no background covers it. */
export const BARE_FIELD = "#141226";

/**
 * How large one copy of a background image is, in the field's pixels. A picture fills the field; when it scrolls,
 * it keeps its shape and repeats. One under half the field's width is a tile, and repeats at its own size.
 */
export function tileSize(simulation: Simulation, image: number): { width: number; height: number } {
  const { width, height } = simulation.bundle.images[image];
  if (width * 2 < simulation.width) return { width, height };
  const scale = Math.max(simulation.width / width, simulation.scroll ? 0 : simulation.height / height);
  return { width: width * scale, height: height * scale };
}
