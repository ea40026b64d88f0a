import { join } from "node:path";
import { build } from "vite";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { BEAT_TICKS } from "../../runtime/arcade/session.ts";
import { launchBrowser } from "../support/browser.js";
import { ROOT } from "../support/files.js";
import { firstLevel } from "./levels.js";

const COUNTDOWN_SECONDS = (3 * BEAT_TICKS) / 60;

/** Puts the display under the test's control: nothing is drawn but by `runFrames`. */
function takeOverFrames() {
  const waiting = new Map();
  let [now, lastId] = [0, 0];
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.runFrames = (count, milliseconds) => {
    for (let frame = 0; frame < count; frame++) {
      now += milliseconds;
      const callbacks = [...waiting.values()];
      waiting.clear();
      for (const callback of callbacks) callback(now);
    }
    return waiting.size;
  };
}

/** Lets `seconds` pass, and returns how many callbacks wait for the next frame. */
export function run(page, seconds, framesPerSecond = 20) {
  const frames = [Math.round(seconds * framesPerSecond), 1000 / framesPerSecond];
  return page.evaluate((frames) => window.runFrames(...frames), frames);
}

/** The first frame only starts the clock. */
export async function countIn(page) {
  await run(page, 0.25 + COUNTDOWN_SECONDS, 4);
}

/** Shares one browser among a file's tests. Each page is closed after its test, and must have raised no error. */
export function useBrowser() {
  let browser;
  let harness;
  const pages = [];
  const errors = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  async function open(options = {}) {
    const page = await browser.newPage({ viewport: { width: 800, height: 700 }, ...options });
    pages.push(page);
    page.on("pageerror", (error) => errors.push(error.message));
    await page.addInitScript(takeOverFrames);
    await page.goto("about:blank");
    return page;
  }

  /** A bare page with a story's first level in it, at the start of its countdown. */
  async function mount(bundle, { start = firstLevel(bundle), style = "width:640px", ...options } = {}) {
    harness ??= bundleHarness();
    const page = await open(options);
    await page.setContent(
      `<!doctype html><html lang="en"><title>Level</title><meta name="viewport" content="width=device-width">
      <body style="margin:0;height:3000px"><main><h1 style="font-size:16px;margin:0">Level</h1>
      <div id="host" style="${style}"></div><input aria-label="Notes"></main>`,
    );
    await page.addScriptTag({ content: await harness });
    await page.evaluate((level) => probe.mount(...JSON.parse(level)), JSON.stringify([bundle, start]));
    return page;
  }

  /** The same, at the first tick of play. */
  async function play(bundle, options) {
    const page = await mount(bundle, options);
    await countIn(page);
    return page;
  }

  return { open, mount, play };
}

async function bundleHarness() {
  const lib = { entry: join(ROOT, "test/flyers/harness.js"), formats: ["iife"], name: "harness" };
  const [{ output }] = await build({ configFile: false, logLevel: "silent", build: { write: false, lib } });
  return output[0].code;
}

/** Where a point of a 640 by 400 field is in the window. */
export function inWindow(box, { x, y }) {
  return [box.x + (x * box.width) / 640, box.y + (y * box.height) / 400];
}

/** Where a seat's sprite is, to the nearest pixel. */
export function placeOf(page, seat = 0) {
  return page.evaluate((seat) => {
    const { x, y } = probe.simulation.spriteOf(seat);
    return [Math.round(x), Math.round(y)];
  }, seat);
}
