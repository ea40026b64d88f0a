// check, play and test, through the command, on stories that play on inkjs.
/** @module-tag slow */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compileInk } from "../../compiler/ink/engine/load.ts";
import { InkEngine } from "../../compiler/ink/play/index.ts";
import { memoryReader } from "../../compiler/source/reader.ts";
import { FormatError } from "../../runtime/format/validate.ts";
import { advc, folderWith } from "../support/files.js";

const SHOP = `# title: The Shop
LIST Bag = (map), key, gem
EXTERNAL price(item)
EXTERNAL ring()
VAR coins = 0
-> shop
== shop
~ ring()
You hold {Bag}. # bell
* [Dig]
  ~ Bag += LIST_RANDOM((key, gem))
  -> shop
* (sold) {Bag ? gem} [Sell]
  He looks it over.
  ~ coins = price("gem")
  You get {coins}.
  {coins > 5: -> END}
  -> shop
* {Bag ? key} [Unlock] -> END
`;

const open = (source, options) =>
  new InkEngine(compileInk("shop.ink", memoryReader({ "shop.ink": source })).program).open(options);
const stops = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("play", () => {
  it("asks for what an EXTERNAL returns, and passes on the calls that return nothing", () => {
    const cwd = folderWith({ "shop.ink": SHOP });
    const input = "1\nroll axe\nroll gem\nchoose Sell\ntype 9\n";
    const args = ["play", "shop.ink", "--json", "--manual-dice", "--record", "sale.play"];
    expect(stops(advc(args, { cwd, input }))).toMatchObject([
      { text: ["You hold map."], events: [{ values: ["title: The Shop"] }, { values: ["bell"] }, { name: "ring" }] },
      { waiting: "roll", throw: { kind: "row" } },
      { error: expect.stringContaining("only key, gem") },
      { text: ["You hold map, gem."], choices: [{ text: "Sell" }] },
      { text: ["He looks it over."], waiting: "input", prompt: 'What does price("gem") return?' },
      { text: ["You get 9."], ending: { id: "shop" } },
    ]);
    expect(readFileSync(join(cwd, "sale.play"), "utf8")).toMatch(
      /choose Dig\nroll gem\nchoose Sell\ntype 9\nexpect ending shop\n$/,
    );
    expect(advc(["test"], { cwd }).status).toBe(0);
  });

  it("starts at a knot, and refuses one that is not there", () => {
    const cwd = folderWith({ "a.ink": "== bob\nHello.\n-> END\n== ann\n{bob: Again.}\n-> END" });
    const played = advc(["play", "a.ink", "--json", "--start", "bob"], { cwd, input: "goto ann\n" });
    expect(stops(played).map(({ text }) => text)).toEqual([["Hello."], ["Again."]]);
    expect(advc(["check", "a.ink", "--start", "bbo"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("`bob`"),
    });
  });

  it("undoes, through a question too", () => {
    const story = open(SHOP, { manualDice: true });
    story.choose(1);
    story.roll("gem");
    story.choose(1);
    story.type("9");
    expect(story.undo().waiting).toBe("input");
    expect(story.type("2").fault).toMatchObject({ code: "dead-end", line: 9 });
    story.undo();
    story.undo();
    expect(story.undo().choices).toMatchObject([{ text: "Dig" }]);
  });
});

describe("a save", () => {
  const saved = () => {
    const story = open(SHOP, { seed: 4 });
    story.choose(1);
    return [story.page, JSON.stringify(story.save())];
  };

  it("resumes, also after an edit, and says when its moves no longer fit", () => {
    const [{ paragraphs, choices }, text] = saved();
    const story = open(SHOP, { seed: 9 });
    expect(story.load(`\uFEFF${text}\r\n`)).toEqual([]);
    expect(story.page).toMatchObject({ paragraphs, choices });
    const edited = open(SHOP.replace("* [Dig]", "+ [Wait] -> shop\n* [Dig]"));
    expect(edited.load(text)).toEqual([expect.stringContaining("edited")]);
    expect(edited.page.paragraphs).toEqual(paragraphs);
    expect(() => open(SHOP.replace("[Dig]", "[Search]")).load(text)).toThrow(/no longer fit/);
  });

  it("that is damaged loads or is refused, and then leaves play as it was", () => {
    const [, text] = saved();
    const story = open(SHOP);
    const field = fc.constantFrom(...Object.keys(JSON.parse(text)));
    const moves = fc.array(
      fc.constantFrom("1", "choose 9", "roll key", "type (gem)", "goto shop", "start x", "set a = 1", "next", ""),
    );
    const damaged = fc.oneof(
      fc.nat(text.length).map((length) => text.slice(0, length)),
      fc
        .tuple(field, fc.oneof(fc.jsonValue(), moves))
        .map(([name, value]) => JSON.stringify({ ...JSON.parse(text), [name]: value })),
    );
    const loadsOrRefuses = (save) => {
      const { page } = story;
      try {
        story.load(save);
      } catch (error) {
        expect(error).toBeInstanceOf(FormatError);
        expect(story.page).toBe(page);
      }
    };
    fc.assert(fc.property(damaged, loadsOrRefuses), { seed: 1, numRuns: 300 });
  });
});

describe("test", () => {
  it("reads conditions as ink, and lists what is not covered", () => {
    const moves = "story shop.ink\nchoose Dig\nroll gem\nexpect Bag ? gem and shop == 1 and not shop.sold\n";
    const cwd = folderWith({
      "shop.ink": SHOP,
      "a.play": moves,
      "b.play": `${moves}expect Bag == (map, key)\nexpect cions > 0`,
    });
    const { status, stdout, stderr } = advc(["test", "--coverage"], { cwd });
    expect(status).toBe(1);
    expect(stdout).toMatch(/pass {2}a.play\nFAIL {2}b.play.*1 of 3 choices.*shop.ink:13 {2}choice "Sell"/s);
    expect(stderr).toMatch(/`Bag` is \(map, gem\).*no variable, knot, label or list item `cions`/s);
  });

  it.each([
    ["a story on inkjs", SHOP, []],
    [
      "faults that play goes on from",
      "LIST L = a\n{false:\n~ temp t = 1\n}\n{t}\n* [On] {1 / t}\n- * [End] -> END",
      [],
    ],
    [
      "a converted story with other throws",
      "-> a\n== a\n~ temp n = 1\n{~{n}|two}\n{RANDOM(1, 9) == 4: -> END}\nStuck.",
      [],
    ],
    ["starts", "== a\n* [Go] -> END\n== b\n{not a: -> END}\nStuck.", ["--start", "a", "--start", "b"]],
  ])("passes on the witnesses of %s", (_, story, flags) => {
    const cwd = folderWith({ "a.ink": story });
    expect(advc(["check", "a.ink", "--witnesses", "tests", "--budget", "3", ...flags], { cwd }).stdout).toMatch(
      /Wrote [2-9] tests/,
    );
    expect(advc(["test"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  });
});

it("build reports what check finds, and says what takes a story that it refuses", () => {
  const cwd = folderWith({ "a.ink": "-> a\n== a\nText.\n* One -> a", "shop.ink": SHOP });
  const heading = ({ stderr }) => stderr.match(/^a\.ink.*/gm);
  expect(heading(advc(["build", "a.ink"], { cwd }))).toEqual(["a.ink:3:1: error [dead-end]"]);
  expect(advc(["build", "shop.ink"], { cwd }).stderr).toContain(
    "`advc check`, `advc play` and `advc test` take the story",
  );
});
