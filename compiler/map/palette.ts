import type { MapNode } from "./graph.ts";

/** How each kind of node is painted, in every form of the map. */
export const LOOKS = {
  scene: { fill: "#ffffff", stroke: "#5b6472", legend: "scene" },
  level: { fill: "#ece4fb", stroke: "#6b46c1", legend: "level" },
  win: { fill: "#c9f0d2", stroke: "#1e7b3a", legend: "win" },
  lose: { fill: "#fbd5d2", stroke: "#b3372c", legend: "lose" },
  neutral: { fill: "#d6e6fb", stroke: "#2c62ad", legend: "other ending" },
  trap: { fill: "#ffe2a8", stroke: "#b45f06", legend: "trap" },
  fault: { fill: "#ffd6f0", stroke: "#b0127a", legend: "fault" },
  dead: { fill: "#ececec", stroke: "#8a8a8a", legend: "unreachable" },
} as const;

export type Look = keyof typeof LOOKS;

export const INK = "#1d232b";
export const EDGE_COLOUR = "#6b7482";
export const DEAD_EDGE_COLOUR = "#b5b5b5";

export function lookOf(node: MapNode): Look {
  if (node.isDead) return "dead";
  if (node.hasFault) return "fault";
  if (node.isTrap) return "trap";
  return node.rank ?? (node.kind === "level" ? "level" : "scene");
}
