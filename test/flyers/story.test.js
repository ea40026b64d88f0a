import { beforeAll, expect, test } from "vitest";
import { playWithBot } from "../../runtime/arcade/index.ts";
import { Story } from "../../runtime/vm/story.ts";
import { bundleAt } from "../support/compile.js";
import { advc } from "../support/files.js";
import { FLYERS } from "./levels.js";

let bundle;
beforeAll(() => {
  bundle = bundleAt(FLYERS);
});

test("it passes a strict check, and every ending can be reached", () => {
  const { status, stdout } = advc(["check", FLYERS, "--strict", "--json"]);
  const { complete, diagnostics, endings } = JSON.parse(stdout);
  expect({ status, complete, diagnostics }).toEqual({ status: 0, complete: true, diagnostics: [] });
  expect(endings.map(({ reachable }) => reachable)).toEqual(new Array(6).fill(true));
});

test("round one is fair, and better skills win it more", () => {
  const { levels } = JSON.parse(advc(["odds", FLYERS, "--json", "--runs", "60", "--budget", "2"]).stdout);
  const [idle, novice, average, expert] = ["idle", "novice", "average", "expert"].map(
    (skill) => levels.find((row) => row.id === "lawn" && row.skill === skill).outcomes.won,
  );
  expect(idle).toBeLessThanOrEqual(0.05);
  expect(average).toBeGreaterThanOrEqual(0.4);
  expect(average).toBeLessThanOrEqual(0.8);
  expect(idle < novice && novice < average && average < expert).toBe(true);
});

test("each day is harder than the last, and none is hopeless", () => {
  const story = new Story(bundle);
  const wins = [];
  while (wins.length < 3) {
    const { waiting, level } = story.page;
    if (waiting === "pause") story.next();
    else if (waiting === "choice") story.choose(1);
    else {
      const results = Array.from({ length: 60 }, (_, seed) => playWithBot(bundle, { ...level, seed }, "average", seed));
      wins.push(results.filter(({ outcome }) => outcome === "won").length);
      story.finishLevel({ outcome: "won" });
    }
  }
  expect(wins[0]).toBeGreaterThan(wins[1]);
  expect(wins[1]).toBeGreaterThan(wins[2]);
  expect(wins[2]).toBeGreaterThan(0);
});
