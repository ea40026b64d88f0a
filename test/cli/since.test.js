import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { advc, folderWith, ROOT } from "../support/files.js";

const OLD =
  'story "Gate"\n== inn\n* Set out -> road\n== road\n* Walk on -> gate\n== gate\n* Unlock it\n    @end\n* Wait -> gate\n';
const NEW = OLD.replace("== inn\n", 'item key "the key"\n== inn\n@gain key\n').replace(
  "Unlock it",
  "Unlock it @needs key",
);
const UPGRADE = "== hand_out_key @upgrade\n@gain key quietly @if seen(inn)\n@return\n";

function published(files) {
  const cwd = folderWith({ "old.adv": OLD, ...files });
  expect(advc(["build", "old.adv"], { cwd }).status).toBe(0);
  return cwd;
}

test("a key that is added early strands old saves, as the witnesses and the test that they make show", () => {
  const cwd = published({ "new.adv": NEW });
  expect(advc(["check", "new.adv"], { cwd }).status).toBe(0);
  const { status, stdout } = advc(["check", "new.adv", "--since", "old.json", "--json", "--witnesses", "found"], {
    cwd,
  });
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    complete: true,
    diagnostics: [{ code: "save-stranded", severity: "error", line: 9, witness: [], witnessAfter: [] }],
  });
  expect(advc(["test", "found"], { cwd }).stdout).toContain("2 passed, 0 failed");

  const built = advc(["build", "new.adv", "--since", "old.adv"], { cwd });
  expect([built.status, existsSync(join(cwd, "new.json"))]).toEqual([1, false]);
  expect(built.stderr).toMatch(/save-stranded.*"old.adv".*load that in this story.*@upgrade/s);
});

test("an upgrade is the remedy, and is not called unreachable", () => {
  const cwd = published({ "new.adv": NEW + UPGRADE });
  const { status, stdout } = advc(["check", "new.adv", "--since", "old.json", "--since", "old.adv", "--json"], { cwd });
  expect([status, JSON.parse(stdout).diagnostics]).toEqual([0, []]);
});

test("the published page gives the findings that its bundle does, and is replaced only by a safe update", () => {
  const cwd = published({ "new.adv": NEW, "safe.adv": NEW + UPGRADE, "site.html": "<h1>My site</h1>" });
  const build = (story, ...flags) => advc(["build", story, "-o", "index.html", ...flags], { cwd });
  build("old.adv");
  const found = (file) => advc(["check", "new.adv", "--json", "--since", file], { cwd }).stdout.replaceAll(file, "");
  expect(found("index.html")).toBe(found("old.json"));
  expect(found("site.html")).toContain("There is no story in");
  expect(["new.adv", "new.adv", "safe.adv"].map((story) => build(story, "--since", "index.html").status)).toEqual([
    1, 1, 0,
  ]);
});

test("a file that is damaged, has errors or is another story gets a message that says so", () => {
  const cwd = published({ "other.adv": OLD.replace("Gate", "Ferry"), "broken.adv": "== a\n-> nowhere\n" });
  writeFileSync(join(cwd, "cut.json"), readFileSync(join(cwd, "old.json"), "utf8").slice(0, 200));
  const since = (file) => advc(["check", "old.adv", "--since", file], { cwd });
  expect(since("cut.json")).toMatchObject({ status: 2, stderr: expect.stringMatching(/--since.*"cut.json".*damaged/) });
  expect(since("broken.adv")).toMatchObject({ status: 2, stderr: expect.stringMatching(/"broken.adv" has errors/) });
  expect(since("other.adv")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/save-refused.*another story/s),
  });
});

test.each(["knight", "cabinet"])("the saves of the released %s are safe in today's", (name) => {
  const args = ["check", `stories/${name}/${name}.adv`, "--since", `test/frozen/v1/${name}.json`, "--json"];
  const { ok, complete } = JSON.parse(advc([...args, "--budget", "60"], { cwd: ROOT }).stdout);
  expect([ok, complete]).toEqual([true, true]);
});
