// Flyers as it is published: the one-file page, played with the mouse.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { Autopilot, Simulation } from "../../runtime/arcade/index.ts";
import { describeInBrowser } from "../support/browser.js";
import { bundleAt } from "../support/compile.js";
import { advc, folderWith } from "../support/files.js";
import { FLYERS, firstLevel } from "./levels.js";
import { countIn, inWindow, run, useBrowser } from "./support.js";

/** The mouse moves four times a second. */
const TICKS_A_MOVE = 15;

/** Each gives a function that says where to put the mouse next. */
const TACTICS = {
  won(bundle, start) {
    const rehearsal = new Simulation(bundle, start);
    const pilot = new Autopilot(rehearsal);
    return () => {
      for (let tick = 0; tick < TICKS_A_MOVE; tick++) rehearsal.step([pilot.input()]);
      return rehearsal.spriteOf(0);
    };
  },
  flop: () => () => ({ x: 20, y: 30 }),
  caught: () => (simulation) => simulation.kinds.find(({ rules }) => rules.name === "groundskeeper").sprites.at(-1),
};

/** Finds, in Node, a seed and a path for the mouse that lead to an outcome. */
function routeTo(bundle, outcome) {
  for (let seed = 1; seed <= 50; seed++) {
    const start = firstLevel(bundle, seed);
    const simulation = new Simulation(bundle, start);
    const aim = TACTICS[outcome](bundle, start);
    const path = [];
    while (!simulation.outcome) {
      const { x, y } = aim(simulation) ?? { x: 320, y: 200 };
      const target = { x: Math.round(x), y: Math.max(0, Math.round(y)) };
      path.push(target);
      for (let tick = 0; tick < TICKS_A_MOVE; tick++) simulation.step([{ target }]);
    }
    if (simulation.outcome === outcome) return { seed, path, score: simulation.result.counters.score };
  }
  throw new Error(`No seed leads to ${outcome}`);
}

describeInBrowser("Flyers in a browser", () => {
  const { open } = useBrowser();
  let bundle;
  let address;

  beforeAll(() => {
    bundle = bundleAt(FLYERS);
    const file = join(folderWith(), "flyers.html");
    expect(advc(["build", FLYERS, "--no-check", "-o", file]).status).toBe(0);
    address = pathToFileURL(file);
  });

  test.each([
    ["won", "Thirty names!"],
    ["flop", "The bell goes."],
    ["caught", "Off. The. Grass."],
  ])("the mouse steers to %s, and the lawn lingers behind its screen", async (outcome, heading) => {
    const { seed, path, score } = routeTo(bundle, outcome);
    const page = await open();
    await page.goto(`${address}?seed=${seed}`);
    for (const words of ["FLYERS", "The plan", "The technique", "The groundskeeper."]) {
      await page.getByText(words, { exact: true }).last().waitFor();
      await page.getByRole("button", { name: "Continue" }).dispatchEvent("click");
    }
    await page.getByRole("button", { name: /band uniform/ }).dispatchEvent("click");
    const canvas = page.locator("canvas");
    const box = await canvas.boundingBox();
    await countIn(page);
    for (const [index, target] of path.entries()) {
      const before = path[index - 1];
      if (target.x !== before?.x || target.y !== before.y) await page.mouse.move(...inWindow(box, target));
      await run(page, TICKS_A_MOVE / 60, 60 / TICKS_A_MOVE);
    }
    expect(await page.locator(".advc-arcade-counter").textContent()).toBe(`Names ${score}`);

    await run(page, 1);
    expect(await page.locator(".advc-page").innerText()).toContain(heading);
    expect(await page.getByRole("button", { name: "Skip level" }).count()).toBe(0);
    const picture = () => canvas.evaluate((element) => element.toDataURL());
    const first = await picture();
    await run(page, 0.5);
    expect((await picture()) === first).toBe(false);
  });
});
