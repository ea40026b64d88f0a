import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const ADVC = join(ROOT, "dist/advc.js");

const made = [];
afterAll(() => {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** A temporary folder that holds these files, removed when the test file ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "advc-"));
  made.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs the built command. */
export function advc(args, { cwd = ROOT, input = "", env = {} } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [ADVC, ...args], {
    cwd,
    input,
    env: { ...process.env, NO_COLOR: "1", ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

/** `describe` for tests on public data, which is not part of the project. `body` gets the data's folder. */
export function describeWithCorpus(name, part, body) {
  const folder = join(process.env.ADVC_CORPUS ?? join(ROOT, "../shared/corpus"), part);
  if (existsSync(folder)) return describe(name, () => body(folder));
  console.warn(`Skipped ${name}: the public test data "${part}" is not there. Set ADVC_CORPUS to its parent folder.`);
  return describe.skip(name, () => {});
}
