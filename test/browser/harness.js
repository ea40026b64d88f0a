import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { renderPage } from "../../compiler/page/index.ts";
import { launchBrowser } from "../support/browser.js";
import { folderWith } from "../support/files.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, deviceScaleFactor: 2 };
export const LAPTOP = { viewport: { width: 1280, height: 720 } };

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** The `file://` address of a bundle's page. */
export function published(bundle) {
  return pathToFileURL(join(folderWith({ "index.html": renderPage(bundle) }), "index.html")).href;
}

/**
 * Gives `open(url, options)`, which opens a tab in a new profile; a `file://` page has the network off. `prepare` runs
 * in the page before its own script. A test fails if its page throws, or asks for anything beyond its own origin.
 */
export function useBrowser() {
  let browser;
  const contexts = [];
  const mishaps = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close();
    expect(mishaps.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (url, { prepare, ...options } = {}) => {
    const offline = url.startsWith("file:");
    const context = await browser.newContext({ ...LAPTOP, reducedMotion: "reduce", offline, ...options });
    contexts.push(context);
    context.setDefaultTimeout(30_000);
    if (prepare) await context.addInitScript(prepare);
    const page = await context.newPage();
    page.on("pageerror", (error) => mishaps.push(error.message));
    page.on("dialog", (dialog) => mishaps.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on("requestfailed", (request) => {
      const isOwn = !offline && request.url().startsWith(new URL(url).origin);
      if (!isOwn && !/^(data|blob):/.test(request.url()) && request.failure().errorText !== "csp") {
        mishaps.push(`a request: ${request.url()}`);
      }
    });
    await page.goto(url);
    return page;
  };
}

/** `expect.poll`, with time to spare on a busy machine. */
export function eventually(read) {
  return expect.poll(read, { timeout: 30_000 });
}

export const paragraphs = (page) => page.locator(".advc-page:last-child > p:not(.advc-answer)").allTextContents();
export const choices = (page) => page.locator(".advc-choice > :last-child").allTextContents();
export const notices = (page) => page.locator(".advc-notice p").allTextContents();
export const ending = (page) => page.evaluate(() => document.querySelector("[data-ending]")?.dataset.ending);
export const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** What axe-core finds, and whether the page scrolls sideways. */
export async function flaws(page) {
  await page.evaluate(`if (!window.axe) { ${AXE} }`);
  return page.evaluate(async () => {
    const { violations } = await axe.run({ preload: false });
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    return document.documentElement.scrollWidth > innerWidth ? [...found, "scrolls sideways"] : found;
  });
}

export function svg(width, height, inside = '<rect width="100%" height="100%" fill="teal"/>') {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${inside}</svg>`;
}

/** Silence, as an 8-bit WAV. */
export function wav(seconds) {
  const rate = 8000;
  const file = Buffer.alloc(44 + seconds * rate, 128);
  file.write("RIFF    WAVEfmt ");
  file.write("data", 36);
  const fields = { 4: file.length - 8, 16: 16, 20: 0x10001, 24: rate, 28: rate, 32: 0x80001, 40: file.length - 44 };
  for (const [offset, value] of Object.entries(fields)) file.writeUInt32LE(value, Number(offset));
  return file;
}
