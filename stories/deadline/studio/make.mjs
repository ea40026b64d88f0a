// Makes every picture and sound of the story: node stories/deadline/studio/make.mjs
import { encodePcx, encodePng, encodeWav, saveAll } from "../../tools/index.mjs";
import { CAST } from "./cast.mjs";
import { INDOORS } from "./indoors.mjs";
import { OUTDOORS } from "./outdoors.mjs";
import { PIECES, shining } from "./pieces.mjs";
import { inPalette } from "./scenery.mjs";
import { SOUNDS } from "./sounds.mjs";

// The ear is keenest at these two's pitch, so they are kept lower than the rest.
const PEAKS = { whistle: 0.25, shush: 0.25 };

function filesOf(works, extension, encode) {
  return Object.fromEntries(Object.entries(works).map(([name, work]) => [`${name}.${extension}`, encode(work, name)]));
}

saveAll(new URL("../art/", import.meta.url), {
  ...filesOf({ ...INDOORS, ...OUTDOORS }, "pcx", (backdrop) => encodePcx(inPalette(backdrop))),
  ...filesOf(CAST, "png", encodePng),
  ...filesOf(PIECES, "png", (piece) => encodePng(shining(piece))),
});
saveAll(
  new URL("../sounds/", import.meta.url),
  filesOf(SOUNDS, "wav", (clip, name) => encodeWav(clip, PEAKS[name] ?? 0.6)),
);
