// Makes every picture and sound of the story: node stories/deadline/studio/make.mjs
import { encodePcx, encodePng, encodeWav, saveAll } from "../../tools/index.mjs";
import { CAST } from "./cast.mjs";
import { INDOORS } from "./indoors.mjs";
import { OUTDOORS } from "./outdoors.mjs";
import { PIECES, shining } from "./pieces.mjs";
import { inPalette } from "./scenery.mjs";
import { SOUNDS } from "./sounds.mjs";

function filesOf(works, extension, encode) {
  return Object.fromEntries(Object.entries(works).map(([name, work]) => [`${name}.${extension}`, encode(work)]));
}

saveAll(new URL("../art/", import.meta.url), {
  ...filesOf({ ...INDOORS, ...OUTDOORS }, "pcx", (backdrop) => encodePcx(inPalette(backdrop))),
  ...filesOf(CAST, "png", encodePng),
  ...filesOf(PIECES, "png", (piece) => encodePng(shining(piece))),
});
saveAll(
  new URL("../sounds/", import.meta.url),
  filesOf(SOUNDS, "wav", (clip) => encodeWav(clip, 0.6)),
);
