// Two stories that were written before the language had parameters or state in rows, beside their rewrites.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyMove, Story } from "../../runtime/index.ts";
import { dice } from "../bench/make-story.mjs";
import { bundleAt } from "../support/compile.js";
import { ROOT } from "../support/files.js";

const ORIGINALS = join(ROOT, "test/check/stories");
const REWRITES = join(ROOT, "test/language/stories");
const linesIn = (path) => readFileSync(path, "utf8").split("\n").length - 1;
const offerOf = ({ page }) => [page.choices.map(({ text, enabled }) => [text, enabled]), page.status, page.ending?.id];

/** Plays both with the same moves, and gives the endings that were met. */
function playSideBySide(paths, runs, opening = () => []) {
  const bundles = paths.map((path) => bundleAt(path));
  const { pick } = dice(1);
  const endings = new Set();
  for (let run = 0; run < runs; run++) {
    const [before, after] = bundles.map((bundle) => new Story(bundle));
    const planned = opening(run);
    while (before.page.waiting) {
      const open = before.page.choices.flatMap(({ enabled }, index) => (enabled ? `${index + 1}` : []));
      const move = planned.shift() ?? (open.length > 0 ? pick(open) : "type Vale");
      for (const story of [before, after]) applyMove(story, move);
      expect(offerOf(after)).toEqual(offerOf(before));
    }
    endings.add(before.page.ending.id);
  }
  return [...endings].sort();
}

test("Marrow House offers the same choices and endings in at most 60% of its lines", { tags: "slow" }, () => {
  const folder = join(ORIGINALS, "marrow-house");
  const rewrite = join(REWRITES, "marrow-house.adv");
  const files = readdirSync(folder).filter((name) => name.endsWith(".adv"));
  expect(linesIn(rewrite)).toBeLessThanOrEqual(0.6 * files.reduce((sum, name) => sum + linesIn(join(folder, name)), 0));

  const toTheCellar =
    "Search the grate,See the pedlar,A lamp,Roses,Toffee,Nothing more,Talk to Lady Ada,Offer,Ask about the letter,Leave,Go elsewhere,The kitchen,Look in the scullery,Talk to Cora,Offer,Ask about the boots,Leave,Go elsewhere,The cellar,Search the racks";
  const toTheDoctor = `${toTheCellar},Wait,Wait,Go elsewhere,The hall,Talk to Dr Benn`;
  const ways = [
    `${toTheDoctor},Ask about the vial,Leave,Accuse,Dr Benn`,
    `${toTheDoctor},Lean on,Leave,Wait,Wait,Go elsewhere,The cellar,Turn your back`,
  ].map((way) => ["type Vale", "3", ...way.split(",").map((text) => `choose ${text}`)]);
  // Most runs leave one of those ways part of the way along.
  const opening = (run) => ways[run % 2].slice(0, run < 2 ? undefined : run % 35);
  const endings = playSideBySide([join(folder, "main.adv"), rewrite], 200, opening);
  expect(endings).toEqual(["acquitted", "confession", "killed", "too_late", "wrong"]);
});

test("the corsair plays the same with its formula stated once", () => {
  const rewrite = join(REWRITES, "corsair.adv");
  expect(readFileSync(rewrite, "utf8").match(/\/ 100/g)).toHaveLength(1);
  expect(playSideBySide([join(ORIGINALS, "corsair.adv"), rewrite], 200)).toContain("retired");
});
