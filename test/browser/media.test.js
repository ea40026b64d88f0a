import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { bundleOf } from "../support/compile.js";
import { click, eventually, PHONE, paragraphs, press, published, svg, useBrowser, wav } from "./harness.js";

const SOURCE = `story "Show"
image day "day.svg" "Day"
image night "night.svg" "Night"
image cat "cat.svg" "A cat"
image giant "giant.svg" "A giant"
sound bell "bell.wav"
sound tune "tune.wav"
var rings = 0
status "Rings" = rings

== a
@backdrop day
@show cat at left
@music tune
@label ask
Rung {rings}.
* Ring
    @sound bell
    @set rings += 1
* Night
    @backdrop night
    @hide left
    @show giant at right
    @music off
* Stop
    @end
-> ask
`;
const FILES = {
  "day.svg": svg(320, 200),
  "night.svg": svg(640, 400),
  "cat.svg": svg(40, 60),
  "giant.svg": svg(400, 400),
  "bell.wav": wav(1),
  "tune.wav": wav(2),
};

const pictures = (page) => page.locator("img").evaluateAll((all) => all.map(({ alt }) => alt).sort());
const heard = (page) => page.evaluate(() => window.heard);

function listen() {
  window.heard = [];
  for (const verb of ["start", "stop"]) {
    const original = AudioBufferSourceNode.prototype[verb];
    AudioBufferSourceNode.prototype[verb] = function (...times) {
      window.heard.push(`${verb} ${Math.round(this.buffer.duration)}s${this.loop ? " loop" : ""}`);
      original.apply(this, times);
    };
  }
}

/** Left, top, width and height, in the stage's own pixels. */
async function placeOf(page, alt) {
  const stage = await page.locator(".advc-stage").boundingBox();
  const { x, y, width, height } = await page.getByAltText(alt).boundingBox();
  return [x - stage.x, y - stage.y, width, height].map((length) => Math.round((length * 320) / stage.width));
}

describeInBrowser("pictures and sound", () => {
  const open = useBrowser();
  const show = (options) => open(published(bundleOf(SOURCE, FILES)), options);

  test("figures stand on the stage at their own size, or shrunk to fit", async () => {
    const page = await show(PHONE);
    expect(await placeOf(page, "A cat")).toEqual([60, 140, 40, 60]);
    await press(page, "2");
    expect(await placeOf(page, "A giant")).toEqual([120, 0, 200, 200]);
    expect(await placeOf(page, "Night")).toEqual([0, 0, 320, 200]);
    await click(page, "Undo");
    await eventually(() => pictures(page)).toEqual(["A cat", "Day"]);
  });

  test("the stage changes in one step, to pictures that are ready, and is left alone otherwise", async () => {
    const page = await show();
    await eventually(() => pictures(page)).toEqual(["A cat", "Day"]);
    await page.evaluate(() => {
      window.states = [];
      const stage = document.querySelector(".advc-stage");
      const note = () => states.push([...stage.children].map(({ alt, complete }) => complete && alt));
      new MutationObserver(note).observe(stage, { childList: true, attributes: true, subtree: true });
    });
    await press(page, "1", "1", "2");
    await eventually(() => page.evaluate(() => states)).toEqual([["Night", "A giant"]]);
  });

  test.each([
    [1280, 720, 1, 2],
    [1920, 1080, 1, 4],
    [1536, 730, 1.25, 4],
    [960, 720, 1, 2],
  ])("at %ix%i and ratio %f, a stage pixel is %i of the display's", async (width, height, ratio, scale) => {
    const page = await show({ viewport: { width, height }, deviceScaleFactor: ratio });
    const stage = await page.locator(".advc-stage").boundingBox();
    const status = await page.locator(".advc-status").boundingBox();
    expect(stage.width * ratio).toBe(320 * scale);
    expect([status.x > stage.x + stage.width, status.y]).toEqual([true, stage.y]);
  });

  test("music waits for the first input, and is not restarted by a move", async () => {
    const page = await show({ prepare: listen });
    await eventually(() => pictures(page)).toHaveLength(2);
    expect(await heard(page)).toEqual([]);
    await press(page, "x");
    await eventually(() => heard(page)).toEqual(["start 2s loop"]);
    await press(page, "1");
    await eventually(() => heard(page)).toEqual(["start 2s loop", "start 1s"]);
    await press(page, "2");
    await eventually(() => heard(page)).toEqual(["start 2s loop", "start 1s", "stop 2s loop"]);
  });

  test("the mute is remembered", async () => {
    const page = await show({ prepare: listen });
    await click(page, "Mute");
    await page.reload();
    expect(await page.getByRole("button", { name: "Mute", pressed: true }).count()).toBe(1);
    await press(page, "1");
    await click(page, "Mute");
    await eventually(() => heard(page)).toEqual(["start 2s loop"]);
  });

  test("a sound that cannot be decoded is silent, and play goes on", async () => {
    const bundle = bundleOf(SOURCE, FILES);
    bundle.sounds[0].data = "not base64!";
    bundle.sounds[1].data = btoa("not a sound");
    const page = await open(published(bundle), { prepare: listen });
    await press(page, "1", "1");
    expect([await paragraphs(page), await heard(page)]).toEqual([["Rung 2."], []]);
  });
});
