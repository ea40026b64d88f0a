import { beforeAll, expect, test } from "vitest";
import { Autopilot, Simulation } from "../../runtime/arcade/index.ts";
import { Story } from "../../runtime/vm/story.ts";
import { describeInBrowser } from "../support/browser.js";
import { bundleAt } from "../support/compile.js";
import { FLYERS } from "./levels.js";
import { stateOf } from "./state.js";
import { run, useBrowser } from "./support.js";

/** The start of each level of a playthrough that wins them all. */
function startsOf(bundle) {
  const story = new Story(bundle, { seed: 7 });
  const starts = [];
  while (story.page.level?.id !== "party") {
    if (story.page.waiting === "pause") story.next();
    else if (story.page.waiting === "choice") story.choose(1);
    else {
      starts.push(story.page.level);
      story.finishLevel({ outcome: "won", counters: { score: 30 } });
    }
  }
  return { "the lawn, against Quill": starts[1], "the party": story.page.level };
}

function record(bundle, start) {
  const simulation = new Simulation(bundle, start);
  const pilot = new Autopilot(simulation);
  const inputs = [];
  while (!simulation.outcome) {
    inputs.push(structuredClone([pilot.input()]));
    simulation.step(inputs.at(-1));
  }
  return { inputs, state: stateOf(simulation), result: simulation.result };
}

describeInBrowser("one seed and one recorded input", () => {
  const { mount } = useBrowser();
  let bundle;
  beforeAll(() => {
    bundle = bundleAt(FLYERS);
  });

  test.each([
    ["the lawn, against Quill", 30],
    ["the lawn, against Quill", 60],
    ["the lawn, against Quill", 144],
    ["the party", 60],
  ])("end %s in Chromium at %i frames a second just as in Node", async (name, rate) => {
    const start = startsOf(bundle)[name];
    const { inputs, state, result } = record(bundle, start);
    expect(inputs.length).toBeGreaterThan(600);
    const page = await mount(bundle, { start, style: "width:80px" });
    await page.evaluate((recorded) => {
      probe.replay = JSON.parse(recorded);
    }, JSON.stringify(inputs));
    await run(page, inputs.length / 60 + 4, rate);
    expect(await page.evaluate(() => probe.finalState)).toBe(state);
    expect(await page.evaluate(() => probe.result)).toEqual(result);
  });
});
