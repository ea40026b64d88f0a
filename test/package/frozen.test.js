// The two promises of docs/formats.md. Nothing under test/frozen may ever change.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readBundle } from "../../compiler/index.ts";
import { replay, Story } from "../../runtime/index.ts";
import { bundleAt } from "../support/compile.js";
import { advc, folderWith, ROOT } from "../support/files.js";

const ENTRIES = ["compiler/index", "runtime/index", "runtime/browser/index", "compiler/vite/index"];

describe.each(readdirSync(join(ROOT, "test/frozen")))("what was frozen as %s", (release) => {
  const folder = join(ROOT, "test/frozen", release);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const stories = readdirSync(folder).flatMap((file) => /^(\w+)\.play$/.exec(file)?.[1] ?? []);

  test("its tests pass on its bundles", () => {
    expect(advc(["test", folder]).stdout).toContain(`${stories.length} passed, 0 failed`);
  });

  test.each(stories)("the save of %s resumes, and plays to its ending", (name) => {
    const { resumed, moves, last } = JSON.parse(read(`${name}.resumed.json`));
    const story = new Story(readBundle(read(`${name}.json`)), { manualDice: true });
    expect(story.load(read(`${name}.save.json`))).toEqual([]);
    expect(story.page).toMatchObject(resumed);
    expect(replay(story, moves)).toMatchObject(last);
    expect(last.ending).toBeDefined();
  });

  test.each(stories)("the save of %s resumes at the same place in the story as it is compiled today", (name) => {
    const story = new Story(bundleAt(join(ROOT, `stories/${name}/${name}.adv`)));
    expect(story.load(read(`${name}.save.json`))).toEqual([]);
    expect(story.page.paragraphs).toEqual(JSON.parse(read(`${name}.resumed.json`)).resumed.paragraphs);
  });

  test("today's exports can stand in for its types", () => {
    const lines = ENTRIES.flatMap((entry, index) => {
      const [then, now] = [join(folder, "types", entry), join(ROOT, "dist/types", entry)].map((path) =>
        JSON.stringify(`${path}.js`),
      );
      const exported = read(`types/${entry}.d.ts`).matchAll(/^export (?:type )?\{(.*)\}|^export interface (\w+)/gm);
      const names = [...exported].flatMap(
        ([, list, name]) => name ?? list.split(",").map((item) => item.trim().replace("type ", "")),
      );
      return [
        `declare const now${index}: typeof import(${now});`,
        `export const then${index}: typeof import(${then}) = now${index};`,
        `import type { ${names.filter(Boolean).map((name) => `${name} as ${name}${index}`)} } from ${now};`,
      ];
    });
    const cwd = folderWith();
    writeFileSync(join(cwd, "fits.mts"), lines.join("\n"));
    const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "fits.mts"];
    const { status, stdout } = spawnSync(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), ...flags], {
      cwd,
      encoding: "utf8",
    });
    expect([status, stdout]).toEqual([0, ""]);
  });
});
