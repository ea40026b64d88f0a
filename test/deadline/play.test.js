import { join } from "node:path";
import { expect, test } from "vitest";
import { Story } from "../../runtime/index.ts";
import { nextDiceState } from "../../runtime/vm/dice.ts";
import { seeded } from "../../stories/tools/index.mjs";
import { bundleAt } from "../support/compile.js";
import { ROOT } from "../support/files.js";

const bundle = bundleAt(join(ROOT, "stories/deadline/deadline.adv"));
const HEROES = [1, 2, 3];
const GAMES = 300;

// What a reader gathers from each dilemma's hint: the number of the choice that cannot work.
const HOPELESS = [
  ["inspector", "trials", "referee", "silence", "standoff"],
  ["recipe", "stopwatch", "cutting", "fines", "sentry"],
  ["rush", "laps", "pruning", "catalogue", "chase"],
];

/** Takes the hint, then the best chance for each hour, as the choices state them. */
function careful({ choices, scene, status }) {
  const worth = choices.map(({ text }, index) => {
    const [chance, hours] = /(\d+)%, (\d+)h/.exec(text).slice(1).map(Number);
    return HOPELESS[index].includes(scene) || hours > status[0].value ? 0 : chance / hours;
  });
  return worth.indexOf(Math.max(...worth)) + 1;
}

/** Plays on the story's own dice, and returns the ending and every encounter's page. */
function playOut(story, seed, hero, pick) {
  const toStop = (page) => (page.waiting === "pause" ? toStop(story.next()) : page);
  toStop(story.restart(seed));
  const encounters = [];
  for (let page = toStop(story.choose(hero)); page.waiting; page = toStop(story.choose(pick(page)))) {
    encounters.push(page);
  }
  return { ending: story.page.ending.id, encounters };
}

function playMany(hero, pick) {
  const story = new Story(bundle, { undoLimit: 0 });
  const random = seeded(hero);
  return Array.from({ length: GAMES }, () => playOut(story, random.between(0, 65534), hero, pick));
}

const winRate = (games) => games.filter(({ ending }) => ending === "gold_star").length / games.length;
const guess = seeded(9);
const guessed = HEROES.map((hero) => playMany(hero, () => guess.between(1, 3)));

test.each(HEROES)("on the story's own dice, hero %i wins by taking the hints and not by guessing", (hero) => {
  expect(winRate(playMany(hero, careful))).toBeGreaterThanOrEqual(0.7);
  expect(winRate(guessed[hero - 1])).toBeLessThan(0.25);
});

test("every encounter has three choices, a full stage and a sound, and costs time", () => {
  for (const { encounters } of guessed.flat()) {
    encounters.forEach(({ choices, stage, events, status }, turn) => {
      expect(choices.map((choice) => choice.enabled)).toEqual([true, true, true]);
      expect([stage.backdrop, stage.left, stage.right]).not.toContain(null);
      expect(events.some((event) => event.type === "sound")).toBe(true);
      expect(status[0].value).toBeLessThan(encounters[turn - 1]?.status[0].value ?? 241);
    });
  }
});

test("the dice bring every dilemma to every place", () => {
  const pages = guessed.flat().flatMap((game) => game.encounters);
  expect(new Set(pages.map(({ scene, stage }) => `${scene} ${stage.backdrop}`)).size).toBe(15 * 5);
});

test("the generator goes through 65,280 of its 65,535 states before it repeats", () => {
  let period = 1;
  for (let state = nextDiceState(bundle.story, 1); state !== 1; period++) state = nextDiceState(bundle.story, state);
  expect(period).toBe(255 * 256);
});
