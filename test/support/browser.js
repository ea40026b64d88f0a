import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { describe, test } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const executablePath = [
  process.env.CHROMIUM,
  ...NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))),
].find((path) => path && existsSync(path));

/** `describe` for tests that need Chromium. Without one they are skipped aloud, or fail in CI. */
export function describeInBrowser(name, body) {
  if (executablePath) return describe(name, body);
  const reason = `${name}: no Chromium found. Put one on PATH, or set CHROMIUM to its path.`;
  if (process.env.CI) {
    return test(name, () => {
      throw new Error(reason);
    });
  }
  console.warn(`Skipped ${reason}`);
  return describe.skip(name, body);
}

export function launchBrowser() {
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}
