import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { FormatError, loadBundle, Story } from "../../runtime/index.ts";
import { bundleOf } from "../support/compile.js";
import { gzippedVmSize } from "../support/vm-size.mjs";

const throwsOf = (sides, count) =>
  bundleOf(`var n = 0\n== a\n@set n = random(1, ${sides})\n{n}\n-> a @if visits(a) < ${count}\n@end`);
const shown = (bundle, seed) => new Story(bundle, { seed }).page.paragraphs.map(({ text }) => text);

describe("dice", () => {
  /** The generator as docs/language.md states it, in arithmetic that shares nothing with the VM's. */
  function* splitMix32(seed) {
    const word = 2n ** 32n;
    for (let state = BigInt(seed); ; ) {
      state = (state + 0x9e3779b9n) % word;
      let bits = ((state ^ (state >> 16n)) * 0x21f0aaadn) % word;
      bits = ((bits ^ (bits >> 15n)) * 0x735a2d97n) % word;
      yield bits ^ (bits >> 15n);
    }
  }

  test.each([0, 1, 2, 2 ** 32 - 1, 2 ** 40 + 5])("seed %d follows SplitMix32", (seed) => {
    const draws = splitMix32(seed);
    const expected = Array.from({ length: 50 }, () => `${1n + (draws.next().value * 1000n) / 2n ** 32n}`);
    expect(shown(throwsOf(1000, 50), seed)).toEqual(expected);
  });

  test("the manual's test vectors hold", () => {
    expect(shown(throwsOf(6, 8), 1).join(" ")).toBe("3 1 5 5 1 4 4 5");
    expect(shown(throwsOf(100, 5), 7).join(" ")).toBe("90 99 19 39 39");
  });

  test("small seeds do not bias the first throw", () => {
    const bundle = throwsOf(6, 1);
    const counts = Array(6).fill(0);
    for (let seed = 1; seed <= 600; seed++) counts[shown(bundle, seed)[0] - 1]++;
    const chiSquare = counts.reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0);
    expect(chiSquare).toBeLessThan(15.09); // The 99th percentile for five degrees of freedom.
  });

  test("any shows every alternative, and deck deals each once a round", () => {
    const sequence = (form, seed) =>
      shown(bundleOf(`== a\n{${form}: a | b | c | d}\n-> a @if visits(a) < 40\n@end`), seed).join("");
    expect(new Set(sequence("any", 1)).size).toBe(4);
    expect(sequence("any", 1)).not.toBe(sequence("any", 2));
    const rounds = sequence("deck", 1).match(/..../g);
    expect(rounds.map((round) => [...round].sort().join(""))).toEqual(Array(10).fill("abcd"));
    expect(new Set(rounds).size).toBeGreaterThan(3);
  });
});

describe("bundles", () => {
  const SOURCE = "== a\nOne.\nOne.\n* Go -> b\n== b\nOne.\n@end";
  const idsOf = ({ texts, textIds }, text) => textIds.filter((_, index) => texts[index] === text);

  test("a text's id holds while its scene and wording do", () => {
    const before = idsOf(bundleOf(SOURCE), "One.");
    expect(new Set(before).size).toBe(3);
    expect(idsOf(bundleOf(`var n = 0\n${SOURCE.replace("== a\n", "== a\nNew {n}.\n")}`), "One.")).toEqual(before);
  });

  test("all that a player reads is in the text table, so replacing it translates the story", () => {
    const bundle = bundleOf(
      'story "Ttl"\n  id: x\nitem k "Key"\nstatus "Lbl" = 1\n== a\n@gain k\nHi.\n* Go\n@end win "Won"',
    );
    const shout = (part) => (typeof part === "string" ? part.toUpperCase() : part);
    const story = new Story({
      ...bundle,
      texts: bundle.texts.map((text) => (Array.isArray(text) ? text.map(shout) : shout(text))),
    });
    expect(story.page).toMatchObject({
      paragraphs: [{ text: "YOU NOW HAVE KEY." }, { text: "HI." }],
      choices: [{ text: "GO" }],
      status: [{ label: "LBL" }],
    });
    expect(story.choose(1).ending.title).toBe("WON");
  });

  test("unknown fields are ignored", () => {
    const bundle = bundleOf(SOURCE);
    const grown = { ...bundle, later: 1, story: { ...bundle.story, later: [] } };
    expect(new Story(grown).choose(1).ending.id).toBe("b");
  });

  test("a loop that the jump limit would not count is refused", () => {
    const bundle = bundleOf(SOURCE);
    expect(() => loadBundle({ ...bundle, code: bundle.code.with(1, ["jump", 0]) })).toThrow("damaged at code.1.1");
  });

  test("lookups that are built to hang give a fault", () => {
    const bundle = bundleOf(SOURCE);
    const lookups = Array.from({ length: 60 }, (_, i) => ({
      name: "",
      values: [i ? ["+", ["at", i - 1, 0], ["at", i - 1, 0]] : 1],
    }));
    const story = new Story({ ...bundle, lookups, code: bundle.code.with(0, ["assert", ["at", 59, 0]]) });
    expect(story.page.fault.code).toBe("damaged-bundle");
  });
});

describe("saves and undo", () => {
  const LOOP = bundleOf(
    "var n: 0..9 = 0\n== a\n@label top\n{cycle: x | y}\n* Again\n    @set n = random(0, 9)\n    @call b\n    -> top\n== b\n@return",
  );

  test.each([
    ["cut short", (text) => text.slice(0, 50), "not complete JSON"],
    ["newer", (text) => text.replace('"version":2', '"version":3'), "newer advc"],
    ["damaged", (text) => text.replace(/"n":\d/, '"n":[]'), "damaged at state.variables.n"],
    ["a bundle", () => JSON.stringify(LOOP), "not an advc save"],
  ])("a save that is %s is refused, and play stays as it was", (_, spoil, message) => {
    const story = new Story(LOOP);
    const spoilt = spoil(JSON.stringify(story.save()));
    const page = story.choose(1);
    expect(() => story.load(spoilt)).toThrow(FormatError);
    expect(() => story.load(spoilt)).toThrow(message);
    expect([story.page, story.canUndo]).toEqual([page, true]);
  });

  test("names such as __proto__ are ordinary", () => {
    const bundle = bundleOf("var __proto__ = 1\nvar constructor = 2\n== toString\n@set __proto__ = 5\n* Go\n@end");
    const story = new Story(bundle);
    story.load(JSON.stringify(story.save()));
    expect(Object.entries(story.variables)).toEqual([
      ["__proto__", 5],
      ["constructor", 2],
    ]);
  });

  describe("100,000 moves with undo on", { tags: "slow" }, () => {
    const LONG = bundleOf(`item coin "Coins": 0..9
var n: 0..9 = 0
== a
@label top
{cycle: x | *y {n}*}
* Again {n}
    @set n = random(0, 9)
    @call b
    -> top
== b
@gain coin n - 4
@return`);
    setFlagsFromString("--expose-gc");
    const collectGarbage = runInNewContext("gc");

    /** The heap at the end, and the largest page and save of the last 300 moves. */
    function sizesAfter(story, moves) {
      const sizes = { page: 0, save: 0 };
      for (let move = 0; move < moves; move++) {
        story.choose(1);
        if (move % 7 === 6) story.undo();
        if (move < moves - 300) continue;
        sizes.page = Math.max(sizes.page, JSON.stringify(story.page).length);
        sizes.save = Math.max(sizes.save, JSON.stringify(story.save()).length);
      }
      collectGarbage();
      return { ...sizes, heap: process.memoryUsage().heapUsed };
    }

    test("keep the memory, the page and the save bounded", () => {
      const story = new Story(LONG);
      const [early, late] = [sizesAfter(story, 10_000), sizesAfter(story, 100_000)];
      expect(late.page).toBeLessThan(early.page * 1.1);
      expect(late.save).toBeLessThan(early.save * 1.1);
      // Less than one pointer a move.
      expect(late.heap - early.heap).toBeLessThan(8 * 100_000);
      expect(story.canUndo).toBe(true);
    });

    test("show in that measure of memory when undo has no limit", () => {
      const story = new Story(LONG, { undoLimit: Infinity });
      const [early, late] = [sizesAfter(story, 10_000), sizesAfter(story, 100_000)];
      expect(late.heap - early.heap).toBeGreaterThan(100 * 100_000);
      expect(story.canUndo).toBe(true);
    });
  });

  test("undo goes back through the limit and no further", () => {
    const story = new Story(LOOP, { undoLimit: 3 });
    const saves = Array.from({ length: 16 }, () => story.choose(1) && story.save());
    for (const expected of [saves[14], saves[13], saves[12]]) expect(story.undo() && story.save()).toEqual(expected);
    expect(story.canUndo).toBe(false);
  });
});

test("a typed name keeps its own form of a letter, and still equals the story's", () => {
  const source = 'var name = ""\n== a\n@input name "Who?"\n{name} {name == "\ufa19様" ? yes | no}\n-> a';
  const story = new Story(bundleOf(source));
  expect(story.type("\ufa19田").paragraphs[0].text).toBe("\ufa19田 no");
  expect(story.type("\ufa19様").paragraphs[0].text).toMatch(/ yes$/);
});

test("the VM is at most 15 kB, minified and gzipped", async () => {
  expect(await gzippedVmSize()).toBeLessThanOrEqual(15_000);
});

test.each([
  ["paragraphs", "One.\nTwo.", 100, 4],
  ["glued text", "Round and round <>", 1, 10_000],
])(
  "an endless loop of %s ends in its fault, with a page that can be shown",
  { tags: "slow" },
  (_, lines, count, length) => {
    const { fault, paragraphs, events } = new Story(bundleOf(`== a\n${lines}\n@emit "again"\n-> a`)).page;
    expect([fault.code, paragraphs.length, paragraphs[0].text.length, events]).toEqual([
      "infinite-loop",
      count,
      length,
      [],
    ]);
  },
);
