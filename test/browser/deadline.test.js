import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { Story } from "../../runtime/vm/story.ts";
import { describeInBrowser } from "../support/browser.js";
import { bundleAt } from "../support/compile.js";
import { ROOT } from "../support/files.js";
import {
  click,
  ending,
  eventually,
  flaws,
  LAPTOP,
  PHONE,
  paragraphs,
  press,
  published,
  useBrowser,
} from "./harness.js";

const SEED = 3;

const BY_MOUSE = {
  choose: (page, number) =>
    page
      .locator(".advc-choice")
      .nth(number - 1)
      .click(),
  next: (page) => click(page, "Continue"),
};
const BY_KEYBOARD = { choose: (page, number) => press(page, `${number}`), next: (page) => press(page, "Enter") };

describeInBrowser("Deadline in a browser", () => {
  const open = useBrowser();
  let bundle;
  let url;
  beforeAll(() => {
    bundle = bundleAt(join(ROOT, "stories/deadline/deadline.adv"));
    url = `${published(bundle)}?seed=${SEED}`;
  });

  const drawn = (page) =>
    page.locator("img").evaluateAll((all) => all.map((img) => `${img.alt} ${img.naturalWidth}`).sort());
  const staged = ({ backdrop, left, center, right }) =>
    [backdrop, left, center, right]
      .flatMap((index) => bundle.images[index] ?? [])
      .map(({ alt, width }) => `${bundle.texts[alt]} ${width}`)
      .sort();

  test.each([
    ["mouse", BY_MOUSE, { ...LAPTOP, colorScheme: "light" }],
    ["keyboard", BY_KEYBOARD, { ...PHONE, colorScheme: "dark" }],
  ])("it plays to an ending by %s, through a reload, page for page with the VM", async (_, hand, options) => {
    const page = await open(url, options);
    const story = new Story(bundle, { seed: SEED });
    const stageTops = new Set();
    for (let turn = 0; ; turn++) {
      if (turn === 5) await page.reload();
      expect(await paragraphs(page)).toEqual(story.page.paragraphs.map(({ text }) => text));
      await eventually(() => drawn(page)).toEqual(staged(story.page.stage));
      stageTops.add((await page.locator(".advc-stage").boundingBox()).y);
      if (turn === 5) expect(await flaws(page)).toEqual([]);
      if (!story.page.waiting) break;
      const move = story.page.waiting === "pause" ? "next" : "choose";
      await hand[move](page, 2);
      story[move](2);
    }
    const pieces = story.page.inventory.length;
    expect(pieces).toBeGreaterThan(0);
    expect(await page.locator(".advc-row").last().textContent()).toBe(`Pieces${pieces}/5 ${pieces * 20}%`);
    expect(await ending(page)).toBe(story.page.ending.id);
    expect(stageTops.size).toBe(1);
    expect(await flaws(page)).toEqual([]);
  });
});
