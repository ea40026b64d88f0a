// A command among files that are not its own.
import * as fs from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { afterEach, expect, test, vi } from "vitest";
import { isSameFile, writeAtomically } from "../../compiler/cli/output.ts";
import { bundleSchema, compile, compileText } from "../../compiler/index.ts";
import { Story } from "../../runtime/index.ts";
import { caseBlindReader } from "../support/examples.js";
import { advc, folderWith } from "../support/files.js";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync), statSync: vi.fn(real.statSync) };
});
afterEach(() => {
  vi.resetAllMocks();
  vi.unstubAllGlobals();
});

const STORY = "== quay\nFog.\n* Board\n    Away.\n* Stay\n@end\n";
const SAVE = JSON.stringify(new Story(compileText(STORY).bundle).save());

test.each([
  ["package.adv", "package.json", '{ "name": "my-game" }'],
  ["ferry.adv", "ferry.json", SAVE],
  ["index.adv --target html", "index.html", "<!doctype html><h1>My site</h1>"],
  ["map ferry.adv", "ferry.map.html", "<h1>Notes</h1>"],
  ["map ferry.adv --format svg", "ferry.map.svg", "<svg/>"],
  ["map ferry.adv --format dot", "ferry.map.dot", "digraph story {\n a -> b }"],
  ["map ferry.adv --format mmd", "ferry.map.mmd", "flowchart TD\n a --> b"],
])("`advc %s` replaces its own %s, and no other", (command, name, theirs) => {
  const cwd = folderWith({ [/\w+\.adv/.exec(command)[0]]: STORY, [name]: theirs });
  const run = (...more) => advc([...command.split(" "), "--no-check", ...more], { cwd });
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining(`I will not write over "${name}"`) });
  expect(fs.readFileSync(join(cwd, name), "utf8")).toBe(theirs);
  expect(run("-o", name).status).toBe(0);
  expect(run().status).toBe(0);
});

test("--root adds a folder to the story's own", () => {
  const cwd = folderWith({
    "game/main.adv": 'include "near.adv"\ninclude "../shared/far.adv"\n== a\n-> near',
    "game/near.adv": "== near\n-> far",
    "shared/far.adv": "== far\n@end",
    "other/empty": "",
  });
  expect(advc(["check", "game/main.adv", "--root", "shared"], { cwd }).status).toBe(0);
  expect(advc(["check", "game/main.adv", "--root", "other"], { cwd }).stderr.match(/outside-root/g)).toHaveLength(1);
});

test("a path in the wrong letter case names the real file, whether or not the disk minds", () => {
  const files = { "main.adv": 'include "parts/two.adv"\n== a\n-> b', "Parts/Two.adv": "== b\n@end" };
  expect(advc(["check", "main.adv"], { cwd: folderWith(files) }).stderr).toContain('"Parts/Two.adv"');
  expect(compile("main.adv", caseBlindReader(files)).diagnostics).toMatchObject([
    { code: "letter-case", severity: "warning" },
  ]);
});

test("a page's own bundle fits the schema, and the commands take it", () => {
  const cwd = folderWith({ "ferry.adv": STORY });
  const page = advc(["ferry.adv", "--target", "html", "-o", "-"], { cwd }).stdout;
  const [, json] = /id="advc-story">(.*?)<\/script>/s.exec(page);
  expect(new Ajv({ strict: true }).compile(bundleSchema())(JSON.parse(json))).toBe(true);
  fs.writeFileSync(join(cwd, "page.json"), json);
  expect(advc(["play", "page.json"], { cwd, input: "1\n" }).stdout).toContain("Away.");
  for (const command of ["check", "map", "disassemble"]) expect(advc([command, "page.json"], { cwd }).status).toBe(0);
});

test("inode numbers that differ only past a double's precision are two files", () => {
  fs.statSync.mockImplementation((path, { bigint }) => {
    const ino = 2n ** 60n + BigInt(path.length);
    return { dev: 1, ino: bigint ? ino : Number(ino), isFile: () => true };
  });
  expect([isSameFile("a", "bb"), isSameFile("a", "b")]).toEqual([false, true]);
});

test("on Windows, a rename waits for another program to let go", () => {
  vi.stubGlobal("process", { ...process, platform: "win32" });
  const held = () => {
    throw Object.assign(new Error("held"), { code: "EBUSY" });
  };
  fs.renameSync.mockImplementationOnce(held).mockImplementationOnce(held);
  const path = join(folderWith(), "out.json");
  writeAtomically(path, "whole");
  expect(fs.readFileSync(path, "utf8")).toBe("whole");
});

test.each(["", "a", "ab", "abc"])("a long text after %j is written whole, with no character split", (opening) => {
  const path = join(folderWith(), "out.json");
  for (const text of [opening, opening + "🦉".repeat(50_000), opening + "é霧".repeat(50_000)]) {
    const size = writeAtomically(path, text);
    expect(fs.readFileSync(path, "utf8") === text).toBe(true);
    expect(size).toBe(fs.statSync(path).size);
  }
});
