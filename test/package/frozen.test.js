// The two promises of docs/formats.md. Nothing under test/frozen may ever change.

import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readBundle } from "../../compiler/index.ts";
import { INK_SAVE_FORMAT, INK_SAVE_VERSION } from "../../compiler/ink/play/save.ts";
import { BUNDLE_FORMAT, BUNDLE_VERSION, FEATURES } from "../../runtime/format/bundle.ts";
import { SAVE_FORMAT, SAVE_VERSION } from "../../runtime/format/save.ts";
import { replay, Story } from "../../runtime/index.ts";
import { bundleAt } from "../support/compile.js";
import { advc, folderWith, ROOT } from "../support/files.js";
import { typeBreaks } from "./released-types.js";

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
    const kept = join(folder, `${name}.adv`);
    const story = new Story(bundleAt(existsSync(kept) ? kept : join(ROOT, `stories/${name}/${name}.adv`)));
    expect(story.load(read(`${name}.save.json`))).toEqual([]);
    expect(story.page.paragraphs).toEqual(JSON.parse(read(`${name}.resumed.json`)).resumed.paragraphs);
  });

  test.runIf(release !== "v1")("the save of a story on inkjs resumes", () => {
    const { stdout, stderr } = advc(["play", "market.ink", "--json", "--load", "market.save.json"], { cwd: folder });
    expect(stderr).toBe("");
    expect(JSON.parse(stdout)).toMatchObject(JSON.parse(read("market.resumed.json")));
  });

  test("today's exports can stand in for its types", () => {
    expect(typeBreaks(join(folder, "types"), join(ROOT, "dist/types"))).toBe("");
  });
});

test("every feature and today's version of each format have been frozen", () => {
  const folder = join(ROOT, "test/frozen");
  const files = readdirSync(folder, { recursive: true }).filter((file) => /^\w+[/\\]\w+(\.save)?\.json$/.test(file));
  const frozen = files.map((file) => JSON.parse(readFileSync(join(folder, file), "utf8")));
  expect(new Set(frozen.flatMap(({ features = [] }) => features))).toEqual(new Set(FEATURES));
  expect(frozen.map(({ format, version }) => `${format} ${version}`)).toEqual(
    expect.arrayContaining([
      `${BUNDLE_FORMAT} ${BUNDLE_VERSION}`,
      `${SAVE_FORMAT} ${SAVE_VERSION}`,
      `${INK_SAVE_FORMAT} ${INK_SAVE_VERSION}`,
    ]),
  );
});

describe("the comparison of types", () => {
  const released = join(ROOT, "test/frozen/v1/types");

  function breaksAfter(...edits) {
    const edited = folderWith();
    cpSync(released, edited, { recursive: true });
    for (const [module, before, after] of edits) {
      const path = join(edited, `${module}.d.ts`);
      expect(readFileSync(path, "utf8")).toContain(before);
      writeFileSync(path, readFileSync(path, "utf8").replace(before, after));
    }
    return typeBreaks(released, edited);
  }

  test("allows new members of the open unions", () => {
    expect(
      breaksAfter(
        ["runtime/format/code", "type Instruction =", 'type Instruction = [op: "new", value: Expression] |'],
        ["runtime/format/code", "type Expression =", 'type Expression = [op: "new", value: Expression] |'],
        ["runtime/format/code", "type TextPart =", 'type TextPart = [op: "new", text: Template] |'],
        ["runtime/format/bundle", 'kind: "var"', 'kind: "new" | "var"'],
        ["runtime/format/level", "type Motion =", 'type Motion = [op: "new"] |'],
      ),
    ).toBe("");
  });

  test.each([
    ["a lost export", "runtime/index", "applyMove, replay", "applyMove"],
    ["a lost type", "runtime/index", "Paragraph, Save,", "Paragraph,"],
    ["a changed signature", "runtime/vm/story", "choose(number: number)", "choose(number: string)"],
    ["a field gone", "runtime/vm/page", "inventory: PageItem[];", ""],
    ["an optional field gone", "runtime/vm/page", "prompt?: string;", ""],
    ["a changed operand", "runtime/format/code", '"pause", key: string', '"pause", key: number'],
    ["an opcode gone", "runtime/format/code", '[op: "return"] |', ""],
    ["a new member of a closed union", "runtime/format/bundle", 'Rank = "win"', 'Rank = "draw" | "win"'],
  ])("finds %s", (_, ...edit) => {
    expect(breaksAfter(edit)).toMatch(/error TS/);
  });
});
