import { expect, it } from "vitest";
import { memoryReader } from "../../compiler/source/reader.ts";
import { crossCheck } from "./cross.js";
import { generateLoose } from "./generate-loose.js";

const [FIRST, END] = (process.env.ADVC_INK_SEEDS ?? "0..30").split("..").map(Number);

it("rules out nothing that play meets, on stories that keep to no style", { timeout: (END - FIRST) * 20_000 }, () => {
  const tally = { dead: 0, faults: 0 };
  for (let seed = FIRST; seed < END; seed++) {
    const reader = memoryReader({ "story.ink": generateLoose(seed) });
    const starts = seed % 7 === 0 ? ["k0", "k1.s"] : [];
    const { wrong, dead, faults } = crossCheck("story.ink", reader, { seconds: 1.2, steps: 25_000, starts });
    expect(wrong, `seed ${seed}`).toEqual([]);
    tally.dead += dead;
    tally.faults += faults;
  }
  for (const count of Object.values(tally)) expect(count).toBeGreaterThan(0);
});
