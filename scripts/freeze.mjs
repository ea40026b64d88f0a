// Keeps today's formats and public types under test/frozen/NAME, for every later release to be tested against.
// Run it once when a format gets a new version: `node scripts/freeze.mjs v2`, after a build.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { replay, Story } from "../dist/runtime.mjs";

const folder = join("test/frozen", process.argv[2] ?? "");
if (existsSync(folder))
  throw new Error(`${folder} is there already, and what is frozen never changes. Give a new name.`);
mkdirSync(folder, { recursive: true });
const write = (name, value) => writeFileSync(join(folder, name), `${JSON.stringify(value, undefined, 1)}\n`);
const movesOf = (text) => text.split("\n").filter((line) => /^(choose|roll|type|arcade) /.test(line));

for (const name of readdirSync("stories").filter((entry) => existsSync(`stories/${entry}/${entry}.adv`))) {
  const bundlePath = join(folder, `${name}.json`);
  execFileSync(process.execPath, ["dist/advc.js", "build", `stories/${name}/${name}.adv`, "-o", bundlePath]);
  const tests = readdirSync(`stories/${name}`, { recursive: true }).filter((file) => file.endsWith(".play"));
  const texts = tests.sort().map((file) => readFileSync(`stories/${name}/${file}`, "utf8"));
  const longest = texts.reduce((best, text) => (movesOf(text).length >= movesOf(best).length ? text : best));
  writeFileSync(join(folder, `${name}.play`), longest.replace(/^story .*/m, `story ${name}.json`));

  const moves = movesOf(longest);
  const half = moves.findIndex((move, index) => index >= moves.length / 2 && !move.startsWith("roll"));
  const seed = Number(/^seed (\d+)/m.exec(longest)?.[1] ?? 1);
  const story = new Story(readFileSync(bundlePath, "utf8"), { seed, manualDice: true });
  const resumed = { ...replay(story, moves.slice(0, half)), events: [] };
  write(`${name}.save.json`, story.save());
  write(`${name}.resumed.json`, { resumed, moves: moves.slice(half), last: replay(story, moves.slice(half)) });
}
cpSync("dist/types", join(folder, "types"), { recursive: true });
