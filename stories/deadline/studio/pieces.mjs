// The five pieces of the project and the gold star, each 36 pixels square.
import { Canvas, dithered } from "../../tools/index.mjs";
import { GOLD, INK, part, patch, stroke, WHITE } from "./cel.mjs";

const THIN = { shadow: 1 };

function piece(draw) {
  const canvas = new Canvas(36, 36);
  draw(canvas);
  return canvas;
}

export function semicolon(canvas, x, y, colour = "#58c8f0") {
  const shape = (layer) =>
    stroke(layer.circle(x, y, 2, colour).circle(x, y + 8, 2, colour), [x + 1, y + 10, x - 2, y + 14], 0.7, colour);
  return part(canvas, shape, THIN);
}

const stack = piece((canvas) => {
  part(canvas, (layer) => layer.ellipse(18, 31, 16, 3, "#cfe4f4"));
  for (const [level, lean] of [0, 1, -1, 1, 0].entries()) {
    const y = 28 - level * 4;
    part(
      canvas,
      (layer) => layer.ellipse(18 + lean, y, 12, 3, "#f6d28a").ellipse(18 + lean, y - 1, 11, 2, "#dc9440"),
      THIN,
    );
  }
  canvas.ellipse(18, 11, 8, 1, "#9a4a1c").rect(12, 12, 2, 7, "#9a4a1c").rect(22, 12, 2, 11, "#9a4a1c");
  part(canvas, (layer) => layer.rect(15, 6, 7, 4, "#fff08a"), THIN);
});

const loop = piece((canvas) => {
  part(
    canvas,
    (layer) => {
      layer.circle(17, 19, 14, "#ff8a3c").circle(17, 19, 9, null);
      patch(layer, [17, 19, 30, 3, 36, 14], null);
      patch(layer, [18, 0, 29, 9, 16, 15], "#ff8a3c");
    },
    { shadow: 2 },
  );
});

const tree = piece((canvas) => {
  const nodes = [
    [18, 4],
    [10, 11, 0],
    [26, 11, 0],
    [5, 19, 1],
    [13, 19, 1],
    [23, 19, 2],
    [31, 19, 2],
  ];
  part(
    canvas,
    (layer) => {
      layer.rect(17, 5, 2, 22, "#a8703c");
      for (const [x, y, parent] of nodes.slice(1)) stroke(layer, [x, y, ...nodes[parent].slice(0, 2)], 0.6, "#a8703c");
    },
    THIN,
  );
  for (const [x, y] of nodes) part(canvas, (layer) => layer.circle(x, y, 3, "#6cd048"), THIN);
  part(canvas, (layer) => patch(layer, [11, 27, 25, 27, 23, 35, 13, 35], "#d0683c"));
  part(canvas, (layer) => layer.rect(10, 25, 16, 3, "#e4844c"), THIN);
});

const comments = piece((canvas) => {
  part(canvas, (layer) => layer.rect(8, 7, 22, 27, WHITE), THIN);
  part(canvas, (layer) => layer.rect(6, 4, 22, 27, "#2f9a60").rect(6, 4, 3, 27, "#1f6e4c"), THIN);
  canvas.frame(11, 7, 14, 21, GOLD).rect(20, 32, 2, 4, "#d83c48");
  for (const x of [13, 14, 18, 19]) canvas.line(x, 22, x + 3, 12, WHITE);
});

const semicolons = piece((canvas) => {
  semicolon(semicolon(semicolon(canvas, 7, 14), 18, 7, "#8ee0ff"), 29, 14);
});

const star = piece((canvas) => {
  const corners = Array.from({ length: 10 }, (_, at) => {
    const [angle, radius] = [(at * Math.PI) / 5, at % 2 ? 7.5 : 17.5];
    return [18 + radius * Math.sin(angle), 19 - radius * Math.cos(angle)];
  });
  part(canvas, (layer) => layer.polygon(corners, GOLD), { shadow: 2 });
  canvas.line(16, 10, 15, 14, WHITE).line(9, 16, 13, 16, WHITE);
});

export const PIECES = { stack, loop, tree, comments, semicolons, star };

/** A piece in a burst of light. The canvas reaches down to the floor, which is where the stage stands it. */
export function shining(prize) {
  const canvas = new Canvas(80, 140, (x, y) => {
    const distance = Math.hypot(x - 40, y - 40);
    const isRay = Math.sin(Math.atan2(y - 40, x - 40) * 12) > 0;
    if (distance < 22) return "#fff6c8e8";
    return isRay && dithered(x, y, (40 - distance) / 10) ? "#ffe27ad0" : distance < 26 ? "#ffe27a90" : null;
  });
  for (const [x, y] of [
    [12, 12],
    [68, 18],
    [10, 60],
    [66, 68],
  ]) {
    canvas.draw(x - 3, y - 3, new Canvas(7, 7).rect(1, 3, 5, 1, WHITE).rect(3, 1, 1, 5, WHITE).outline(`${INK}60`));
  }
  return canvas.draw(22, 22, prize);
}
