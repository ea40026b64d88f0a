// Draws every picture in art/. Run it with `node stories/flyers/scripts/draw.mjs`.
import { Canvas, encodePng, gradient, saveAll, seeded, tint, write } from "../../tools/index.mjs";
import * as figures from "./figures.mjs";
import { bunting, campus, flyer, grass, hall, headline, note, planks, screen, sign, stand } from "./scenery.mjs";

const { INK, PAPER, GOLD, RED, audience, pigeon, kazooFromTheSide, youOnTheMower, ...sprites } = figures;
const { uniform, board, skates, student, senior, mime, quill, keeper, mower } = sprites;
const NOON = ["#4d9be6", "#7cc4f2", "#c4ecf7"];

function title() {
  const canvas = campus(NOON, 140);
  for (const [x, y, lean] of [
    [14, 14, 0.5],
    [36, 34, -0.4],
    [272, 12, -0.6],
    [290, 62, 0.4],
    [186, 124, -0.5],
    [208, 104, 0.6],
    [110, 112, 0.3],
  ]) {
    flyer(canvas, x, y, lean);
  }
  headline(canvas, 160, 16, "Flyers", gradient([PAPER, GOLD, GOLD, "#f08a24"], 0, 44), 8);
  headline(canvas, 160, 66, "Ninety kazoos. One member.", PAPER, 1);
  stand(canvas, 52, 166, senior);
  stand(canvas, 222, 162, mime);
  stand(canvas, 28, 186, pigeon);
  stand(canvas, 274, 186, mower, 2);
  stand(canvas, 96, 192, student, 2);
  stand(canvas, 158, 197, uniform, 3);
  return sign(canvas, 218, 198, "Keep off", "the grass");
}

function blackboard(heading) {
  const canvas = screen("#a96b3c").frame(0, 0, 320, 200, "#63391f").rect(6, 6, 308, 182, "#27493f");
  const random = seeded(5);
  for (let smear = 0; smear < 9; smear++) {
    canvas.ellipse(random.between(50, 270), random.between(24, 170), 40, 9, tint(PAPER, 0.02));
  }
  canvas.frame(6, 6, 308, 182, INK).rect(4, 190, 312, 2, "#d9a066").rect(250, 187, 14, 3, PAPER);
  return write(canvas, 160, 16, heading, PAPER, 3).line(100, 36, 220, 35, GOLD);
}

function arrow(canvas, x, y) {
  return canvas.grid(x - 5, y, ["......#...", ".......##.", "##########", ".......##.", "......#..."], { "#": PAPER });
}

function plan() {
  const canvas = blackboard("The plan");
  for (const [index, lean] of [0.4, 0, -0.4].entries()) {
    canvas.draw(22 + index * 16, 76 + (index % 2) * -10, flyer(new Canvas(20, 13), 0, 0, lean).scaled(2));
  }
  for (const [x, y] of [
    [140, 104],
    [180, 104],
    [160, 116],
  ]) {
    stand(canvas, x, y, student, 2);
  }
  canvas.draw(230, 76, kazooFromTheSide.scaled(4));
  note(note(canvas, 284, 58, GOLD), 298, 72, "#8fdcf5");
  arrow(arrow(canvas, 106, 88), 216, 88);
  for (const [x, big, small] of [
    [58, "60", "seconds"],
    [160, "30", "names"],
    [262, "1", "orchestra"],
  ]) {
    write(write(canvas, x, 128, big, GOLD, 4), x, 156, small, PAPER, 2);
  }
  return canvas;
}

function controls() {
  const canvas = blackboard("Technique");
  for (let x = 40; x < 150; x += 6) canvas.rect(x, 96 + 14 * Math.sin(x / 20), 3, 1, PAPER);
  const pointer = Canvas.fromGrid(
    "#...... ##..... ###.... ####... #####.. ######. ####### ####... #.##... ...##.. ...##..".split(" "),
    { "#": PAPER },
  );
  stand(stand(canvas, 160, 122, uniform, 3), 214, 120, student, 3);
  canvas.draw(164, 98, pointer.cropped(-1, -1, 9, 13).outline(INK).scaled(2));
  headline(canvas, 256, 54, "+1", GOLD, 3);
  canvas.ellipse(70, 152, 9, 13, PAPER).rect(61, 149, 19, 1, INK).rect(70, 139, 1, 10, INK);
  for (const [x, y, label] of [
    [140, 153, "<"],
    [154, 153, "-"],
    [168, 153, ">"],
    [154, 139, "+"],
  ]) {
    canvas.rect(x, y, 12, 12, PAPER);
    if (label === "<" || label === ">") write(canvas, x + 6, y + 3, label, INK);
    else
      canvas.grid(x + 3, y + 4, label === "+" ? ["..#..", ".#.#.", "#...#"] : ["#...#", ".#.#.", "..#.."], {
        "#": INK,
      });
  }
  canvas.circle(238, 154, 9, PAPER).circle(262, 154, 9, PAPER).rect(238, 145, 24, 14, PAPER);
  canvas.rect(234, 152, 9, 3, INK).rect(237, 149, 3, 9, INK).circle(259, 156, 1, RED).circle(265, 151, 1, RED);
  return write(write(write(canvas, 70, 172, "Mouse", GOLD), 160, 172, "Keys", GOLD), 250, 172, "Gamepad", GOLD);
}

function cast() {
  const canvas = grass().fill(tint(INK, 0.35));
  headline(canvas, 160, 12, "Know your public", PAPER, 3);
  [
    [student, "+1", "#1f6b45", "New student", "Has a map"],
    [senior, "-2", "#562f8c", "Busy senior", "Has a thesis"],
    [mime, "-5", "#9c2440", "Mime promoter", "Has no comment"],
    [mower, "Out", RED, "Groundskeeper", "Has had enough"],
  ].forEach(([figure, worth, colour, role, remark], index) => {
    const left = 6 + index * 78;
    const middle = left + 37;
    canvas
      .rect(left + 2, 44, 74, 146, tint(INK, 0.4))
      .rect(left, 42, 74, 146, PAPER)
      .frame(left, 42, 74, 146, INK);
    canvas.rect(left + 4, 46, 66, 80, gradient(NOON, 46, 110)).rect(left + 4, 110, 66, 16, "#62b252");
    stand(canvas, middle, 122, figure, figure === mower ? 2 : 3);
    write(write(canvas, middle, 132, role, INK), middle, 176, remark, "#6b6585");
    write(canvas, middle, 146, worth, colour, 4);
  });
  return canvas;
}

function wardrobe() {
  const canvas = screen((x) => (x % 20 ? "#4a3b5c" : "#3b2f4d"));
  canvas.rect(0, 150, 320, 50, planks("#8a5730", "#7d4e2c", "#63391f")).rect(0, 146, 320, 4, "#2b2033");
  const glow = [
    [156, 22],
    [164, 22],
    [330, 200],
    [-10, 200],
  ];
  canvas.polygon(glow, tint("#fff3b0", 0.13)).rect(160, 0, 1, 16, INK).circle(160, 20, 4, "#fff3b0");
  for (const left of [8, 222]) {
    canvas.rect(left, 46, 90, 3, "#a96b3c").rect(left, 49, 90, 1, INK);
  }
  for (let index = 0; index < 8; index++) canvas.draw(13 + (index % 4) * 20, index < 4 ? 38 : 31, kazooFromTheSide);
  for (const x of [226, 268]) {
    write(canvas.rect(x, 24, 38, 22, "#d9a066").frame(x, 24, 38, 22, INK), x + 19, 33, "Flyers", "#63391f");
  }
  [
    [uniform, "Uniform", 3, 3],
    [board, "Board", 2, 5],
    [skates, "Skates", 5, 2],
  ].forEach(([figure, name, speed, reach], index) => {
    const x = 62 + index * 98;
    stand(canvas, x, 160, figure, 3);
    canvas.rect(x - 40, 164, 80, 33, PAPER).frame(x - 40, 164, 80, 33, INK);
    write(canvas, x, 167, name, INK, 2);
    for (const [y, label, pips] of [
      [181, "Speed", speed],
      [189, "Reach", reach],
    ]) {
      write(canvas, x - 22, y, label, "#6b6585");
      for (let pip = 0; pip < 5; pip++) canvas.rect(x - 6 + pip * 8, y, 6, 5, pip < pips ? "#3f7bf0" : "#ddd5c8");
    }
  });
  return canvas;
}

function rival() {
  const canvas = campus(["#6a4fa3", "#d1709c", "#ffc48a"]);
  stand(stand(canvas, 286, 164, mime, 2), 198, 160, mime, 2);
  stand(stand(canvas, 70, 194, uniform, 4), 244, 194, quill, 4);
  stand(canvas, 150, 190, student, 2);
  headline(canvas, 150, 130, "?", PAPER, 2);
  return headline(canvas, 160, 24, "Kazoo vs Mime", GOLD, 4);
}

function concert() {
  const canvas = stand(hall(), 160, 122, uniform, 2);
  const random = seeded(8);
  for (const [row, y] of [168, 186, 206].entries()) {
    for (let x = (row % 2) * 14; x < 330; x += 28) {
      stand(canvas, x + random.between(-3, 3), y + random.between(-3, 3), random.pick(audience), 2);
    }
  }
  for (let made = 0; made < 22; made++) {
    const x = random.between(10, 126) + (made % 2) * 174;
    note(canvas, x, random.between(52, 116), random.pick([GOLD, "#8fdcf5", "#ff8fb8", PAPER]));
  }
  return canvas;
}

function apprentice() {
  const canvas = campus(["#7cc4f2", "#ffe9a8", "#ffb86b"]);
  stand(canvas, 150, 190, youOnTheMower, 3);
  stand(stand(canvas, 226, 184, keeper, 2), 284, 150, student);
  flyer(canvas, 288, 116, 0.4);
  return sign(canvas, 52, 186, "Keep off", "my grass");
}

/** A card that stands in the middle of the stage, while the level goes on around it. */
function card(words, colour, decorate) {
  const canvas = new Canvas(176, 168);
  canvas.rect(3, 3, 173, 122, "#1d163080").rect(0, 0, 173, 122, PAPER).frame(0, 0, 173, 122, INK);
  canvas.rect(4, 4, 165, 82, gradient(NOON, 4, 70)).rect(4, 68, 165, 18, "#62b252");
  decorate(canvas);
  canvas.frame(4, 4, 165, 82, INK);
  return write(canvas, 86, 96, words, colour, 3);
}

const won = card("Thirty names!", "#1f6b45", (canvas) => {
  for (const [index, x] of [24, 52, 120, 148].entries()) stand(canvas, x, 78 + (index % 2) * 3, audience[index], 2);
  for (const [index, x] of [14, 44, 116, 144].entries()) flyer(canvas, x, 10 + (index % 2) * 8, 0.5 - index / 3);
  stand(canvas, 86, 84, uniform, 3);
});

const flop = card("Time's up", "#562f8c", (canvas) => {
  canvas.rect(4, 4, 165, 82, tint("#59557a", 0.45));
  for (let drop = 0; drop < 40; drop++) {
    const [x, y] = [10 + ((drop * 37) % 154), 8 + ((drop * 23) % 56)];
    canvas.line(x, y, x - 1, y + 3, "#c4ecf7");
  }
  for (const x of [12, 34, 136]) flyer(canvas, x, 70, 0.9);
  stand(canvas, 112, 80, pigeon.flipped(), 3);
  stand(canvas, 68, 84, uniform, 3);
});

const caught = card("Caught!", RED, (canvas) => {
  sign(canvas, 34, 82, "Keep off", "the grass");
  stand(canvas, 102, 82, mower, 2);
  for (const [index, y] of [16, 38, 60].entries()) flyer(canvas, 132 + (index % 2) * 14, y, 0.8 - index * 0.7);
});

/** Figures with nothing around them, raised to stand on the hall's stage. */
function onStage(width, decorate) {
  const canvas = new Canvas(width, 150);
  decorate(canvas);
  return canvas;
}

const soloist = onStage(80, (canvas) => {
  canvas.draw(16, 8, keeper.scaled(3)).draw(38, 27, kazooFromTheSide.scaled(2));
  note(note(canvas, 68, 14, GOLD), 4, 12, PAPER);
});

const mimes = onStage(160, (canvas) => {
  canvas.draw(8, 28, mime.scaled(2)).draw(120, 28, mime.scaled(2)).draw(56, 8, mime.scaled(3));
});

/** The hall from above: the back wall, the floor, and the stage along the bottom. */
function floor() {
  const canvas = screen(planks("#5f4670", "#59416a", "#4b365c"));
  for (const x of [70, 250]) canvas.ellipse(x, 96, 46, 30, tint(x < 160 ? "#ff8fb8" : "#8fdcf5", 0.09));
  const random = seeded(4);
  for (let scrap = 0; scrap < 70; scrap++) {
    const colour = tint(random.pick([GOLD, RED, "#5fd0c5"]), 0.45);
    canvas.rect(random.between(0, 318), random.between(20, 164), 2, 1, colour);
  }
  canvas.rect(0, 0, 320, 18, "#2b2045").rect(0, 18, 320, 2, INK);
  canvas.rect(0, 168, 320, 32, planks("#b9804a", "#ad7442", "#8a5730"));
  return bunting(canvas, 2, 5);
}

const footlights = new Canvas(320, 4, (x, y) => (x % 16 > 5 && x % 16 < 11 && y < 3 ? GOLD : "#3b2416"));

const pictures = {
  ...sprites,
  title: title(),
  plan: plan(),
  controls: controls(),
  cast: cast(),
  wardrobe: wardrobe(),
  rival: rival(),
  hall: hall(),
  concert: concert(),
  apprentice: apprentice(),
  grass: grass(),
  floor: floor(),
  footlights,
  won,
  flop,
  caught,
  soloist,
  mimes,
};

saveAll(
  new URL("../art/", import.meta.url),
  Object.fromEntries(Object.entries(pictures).map(([name, canvas]) => [`${name}.png`, encodePng(canvas)])),
);
