import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith, ROOT } from "../support/files.js";

// npm hands its own settings down to scripts, and those would point the inner npm at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/i.test(name)),
);

function run(cwd, command, args, input = "") {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, input, encoding: "utf8" });
  expect(status, `${command} ${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

/** The working tree, as a clone would have it. */
function cleanCopy() {
  const folder = folderWith();
  for (const name of readdirSync(ROOT)) {
    if (!["node_modules", "dist", ".git", "test"].includes(name))
      cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  }
  return folder;
}

const SOURCES = {
  "npm pack"() {
    const folder = cleanCopy();
    symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
    return join(folder, run(folder, "npm", ["pack", "--silent"]).trim().split("\n").at(-1));
  },
  "a git URL"() {
    const folder = cleanCopy();
    run(folder, "git", ["init", "--quiet"]);
    run(folder, "git", ["add", "."]);
    run(folder, "git", [
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.invalid",
      "commit",
      "--quiet",
      "--no-gpg-sign",
      "-m",
      "test",
    ]);
    return `git+${pathToFileURL(folder)}`;
  },
};

const CONSUMER = `import { checkBundle, compileText } from "advc";
import { type Page, Story } from "advc/runtime";
import advc from "advc/vite";

const { bundle } = compileText("== a\\nHello.\\n@end");
if (!bundle) throw new Error("no bundle");
const page: Page = new Story(bundle).page;
// @ts-expect-error The types are real, so a choice must be a number.
export const wrong = () => new Story(bundle).choose("one");
console.log(page.paragraphs[0].text, checkBundle(bundle).complete, advc().name);
`;

test.each(Object.keys(SOURCES))(
  "installed from %s, the commands and the exports work",
  { timeout: 600_000 },
  (kind) => {
    const cwd = folderWith({
      "package.json": '{ "type": "module" }',
      "use.ts": CONSUMER,
      "tale.ink": "Hi.\n* Go\n- -> END\n",
    });
    run(cwd, "npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", SOURCES[kind]()]);
    const advc = (args, input) => run(cwd, join(cwd, "node_modules/.bin/advc"), args.split(" "), input);
    advc("new tale");
    advc("build tale/tale.adv");
    advc("build tale/tale.adv --target html");
    advc("map tale.ink -o tale.svg");
    expect(readFileSync(join(cwd, "tale.html"), "utf8")).toContain("lighthouse");
    expect(advc("play tale.json", "2\n2\n")).toContain("The light is lit");
    expect(advc("test")).toContain("1 passed, 0 failed");
    expect(existsSync(join(cwd, "node_modules/advc/dist/bundle.schema.json"))).toBe(true);

    const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")];
    run(cwd, process.execPath, [
      join(ROOT, "node_modules/typescript/bin/tsc"),
      "--strict",
      "--module",
      "nodenext",
      ...types,
      "use.ts",
    ]);
    expect(run(cwd, process.execPath, ["use.js"])).toBe("Hello. true advc\n");
  },
);
