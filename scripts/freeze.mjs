// Keeps today's formats and public types under test/frozen/NAME, for every later release to be tested against.
// Run it once when a format gets a new version: `node scripts/freeze.mjs v2`, after a build.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { replay, Story } from "../dist/runtime.mjs";

const folder = join("test/frozen", process.argv[2] ?? "");
if (existsSync(folder))
  throw new Error(`${folder} is there already, and what is frozen never changes. Give a new name.`);
mkdirSync(folder, { recursive: true });
const write = (name, value) => writeFileSync(join(folder, name), `${JSON.stringify(value, undefined, 1)}\n`);
const movesOf = (text) => text.split("\n").filter((line) => /^(choose|roll|type|arcade) /.test(line));

const homes = ["stories", "test/package/stories"].flatMap((parent) =>
  readdirSync(parent).flatMap((name) => (existsSync(join(parent, name, `${name}.adv`)) ? join(parent, name) : [])),
);

for (const home of homes) {
  const name = basename(home);
  const filesEnding = (end) =>
    readdirSync(home, { recursive: true })
      .flatMap((file) => (file.endsWith(end) ? join(home, file) : []))
      .sort();
  const bundlePath = join(folder, `${name}.json`);
  const translations = filesEnding(".po");
  const languages = (translations.length > 0 ? ["source", ...translations] : []).flatMap((one) => [
    "--translation",
    one,
  ]);
  execFileSync(process.execPath, [
    "dist/advc.js",
    "build",
    join(home, `${name}.adv`),
    "-o",
    bundlePath,
    "--no-check",
    ...languages,
  ]);
  // A shipped story is edited as an author's would be. These others are kept as they were written.
  if (!home.startsWith("stories")) cpSync(join(home, `${name}.adv`), join(folder, `${name}.adv`));
  const texts = filesEnding(".play")
    .map((file) => readFileSync(file, "utf8"))
    .filter((text) => !/^(start|set|goto|load) /m.test(text));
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

// A story that cannot be converted plays on inkjs, and has a save of another format.
const [ink, inkSave] = ["market.ink", "market.save.json"].map((name) => join(folder, name));
cpSync("test/package/stories/market/market.ink", ink);
const input = "choose Take what\nchoose Haggle\ntype 4\nchoose Have your fortune\n";
const stops = execFileSync(
  process.execPath,
  ["dist/advc.js", "play", ink, "--json", "--seed", "7", "--save", inkSave],
  {
    input,
    encoding: "utf8",
  },
);
write("market.resumed.json", JSON.parse(stops.trim().split("\n").at(-1)));

cpSync("dist/types", join(folder, "types"), { recursive: true });
