// What the stories' scripts draw their pictures and make their sounds with.
import { mkdirSync, writeFileSync } from "node:fs";

export * from "./canvas.mjs";
export * from "./font.mjs";
export * from "./paint.mjs";
export * from "./pictures.mjs";
export * from "./random.mjs";
export * from "./synth.mjs";

/** Writes `{ "name.png": bytes }` into a folder, given as a URL that ends in a slash. */
export function saveAll(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(new URL(name, folder), bytes);
}
