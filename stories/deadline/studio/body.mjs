// What every person has in common. They face a little to the right, with the head's centre at (48, 42).
import { Canvas, mix } from "../../tools/index.mjs";
import { darker, grounded, INK, part, patch, stroke, WHITE, within } from "./cel.mjs";

const EYES = {
  open: [".###.", "#ww##", "#ww##", ".ww##", ".www."],
  narrow: [".....", "#####", ".ww##", ".ww##", "....."],
  happy: [".....", ".###.", "#...#", "#...#", "....."],
  down: [".....", ".....", "#####", ".w##w", "..##."],
};

const MOUTHS = {
  smile: ["#.....#", ".#####."],
  flat: [".......", ".#####."],
  frown: [".......", "..###..", ".#...#."],
  grin: ["#######", "#wwwww#", "#mmmmm#", ".#mrr#.", "..###.."],
  shout: [".#####.", "#wwwww#", "#mmmmm#", "#mmrrm#", ".#####."],
};

/** `brows` is how far their inner ends drop: down for a scowl, up for a worry. */
export const FACES = {
  calm: { eyes: "open", mouth: "smile", brows: 0 },
  glad: { eyes: "happy", mouth: "grin", brows: -1 },
  glum: { eyes: "down", mouth: "frown", brows: -2 },
  stern: { eyes: "narrow", mouth: "frown", brows: 2 },
  loud: { eyes: "narrow", mouth: "shout", brows: 2 },
  weary: { eyes: "narrow", mouth: "flat", brows: 0 },
  pleased: { eyes: "happy", mouth: "smile", brows: 0 },
};

/** An elbow and a hand, measured outwards and down from the shoulder. */
const ARMS = {
  down: [4, 13, 4, 25],
  limp: [1, 14, -1, 28],
  hip: [10, 12, 1, 22],
  up: [11, -5, 14, -19],
  wave: [9, 9, 15, -3],
  tray: [7, 13, 15, 6],
  chest: [5, 15, -6, 12],
};

function drawFace(canvas, { skin, brow }, { eyes, mouth, brows }) {
  const legend = { "#": INK, w: WHITE, m: "#6e2038", r: "#e8687a" };
  const blush = mix(skin, "#f0506a", 0.3);
  canvas.rect(39, 47, 4, 2, blush).rect(57, 47, 3, 2, blush);
  canvas.grid(41, 40, EYES[eyes], legend).grid(53, 40, EYES[eyes], legend).grid(46, 50, MOUTHS[mouth], legend);
  canvas.grid(49, 44, [".#", ".#", "..#", "##"], { "#": darker(skin, 0.35) });
  const outer = brows < 0 ? 38 : 37 - brows / 2;
  canvas.line(41, outer, 45, outer + brows, brow).line(57, outer, 53, outer + brows, brow);
}

function drawArm(canvas, { girth, sleeve, skin, cuff = 1 }, side, pose) {
  const [x, y] = [48 + side * (girth - 1), 64];
  const [elbowX, elbowY, handX, handY] = ARMS[pose].map((value, at) => (at % 2 ? y + value : x + side * value));
  const wrist = [elbowX + (handX - elbowX) * (cuff - 0.3), elbowY + (handY - elbowY) * (cuff - 0.3)];
  part(canvas, (layer) => stroke(layer, [elbowX, elbowY, handX, handY], 2, skin).circle(handX, handY, 3, skin), {
    shadow: 1,
  });
  part(canvas, (layer) => stroke(layer, [x, y, elbowX, elbowY, ...wrist], 3.3, sleeve), { shadow: 2 });
  return [handX, handY];
}

/**
 * `look` holds a person's colours and build, and draws what is theirs alone: `behind` the body, `clothes` within the
 * torso, what goes `over` it, and the `head`'s hair and hat. `held` is a picture that the front hand carries.
 */
export function person(look, face, [backArm, frontArm], held) {
  const { skin, girth, belly = girth - 1, hem = 92, top, legs, shoes, boots = 0 } = look;
  const canvas = new Canvas(96, 134);
  look.behind?.(canvas);
  for (const x of [42, 54]) {
    part(canvas, (layer) => stroke(layer, [x, 90, x, 118], Math.min(5, girth / 3), legs));
    part(canvas, (layer) => layer.ellipse(x + 2, 123, 6, 3, shoes).rect(x - 4, 121 - boots, 9, 5 + boots, shoes), {
      shadow: 2,
    });
  }
  part(
    canvas,
    (layer) => {
      patch(
        layer,
        [
          49 - girth,
          62,
          43,
          58,
          54,
          58,
          48 + girth,
          62,
          49 + belly,
          80,
          49 + belly,
          hem,
          48 - belly,
          hem,
          48 - belly,
          80,
        ],
        top,
      );
      look.clothes?.(layer, within);
    },
    { shadow: 4 },
  );
  part(canvas, (layer) => layer.ellipse(48, 57, 4, 4, darker(skin, 0.15)));
  drawArm(canvas, look, -1, backArm);
  const [handX, handY] = drawArm(canvas, look, 1, frontArm);
  look.over?.(canvas);
  part(canvas, (layer) => layer.ellipse(48, 41, 14, 14, skin).ellipse(49, 47, 12, 9, skin).circle(34, 44, 2.5, skin), {
    shadow: 2,
  });
  drawFace(canvas, look, face);
  look.head(canvas);
  if (held) canvas.draw(Math.min(handX - held.width / 2 + 2, canvas.width - held.width), handY - held.height, held);
  return grounded(canvas, 126, girth + 8);
}
