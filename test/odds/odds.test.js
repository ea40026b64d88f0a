import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { explore } from "../../compiler/odds/explore.ts";
import { oddsOf } from "../../compiler/odds/index.ts";
import { marginOf, sample } from "../../compiler/odds/sample.ts";
import { silence } from "../../compiler/odds/silence.ts";
import { bundleAt, bundleOf } from "../support/compile.js";
import { advc, folderWith, ROOT } from "../support/files.js";
import { FERRY, ORCHARD } from "../terminal/support.js";
import { bruteForceOdds, randomStory } from "./oracle.js";

const ENDS = "\n== won\n@end win\n== lost\n@end lose\n";
const RANDOM_STORIES = Number(process.env.ADVC_ODDS_STORIES ?? 120);

/** Each case: the story, then `won` under random and best play, then anything else that must hold. */
const EXACT = {
  "a story with no choice": ["== a\n-> won", 1, 1],
  "an ending that cannot be reached": ["== a\n-> lost", 0, 0],
  "disabled and hidden choices": [
    "var n = 0\n== a\n* A -> won\n* B -> lost\n* C @needs n > 0 -> lost\n* D @if n > 0 -> lost",
    1 / 2,
    1,
  ],
  "two dice": ["== a\n-> won @if random(1, 6) + random(1, 6) == 7\n-> lost", 1 / 6, 1 / 6],
  weights: ["== a\n@random\n  * @weight 3 -> won\n  * -> lost", 3 / 4, 3 / 4],
  "a choice made after the dice are seen": [
    "var n: 1..4 = 1\n== a\n@set n = random(1, 4)\n* Low\n  -> won @if n == 1\n* High\n  -> won @if n > 2\n-> lost",
    3 / 8,
    3 / 4,
  ],
  "a gamble that can be tried again": ["== a\n* Try\n  -> won @if chance(10)\n  -> a\n* Stop -> lost", 1 / 11, 1],
  "waiting for ever is no way to win": [
    "== a\n* Wait -> b\n* Try\n  -> won @if chance(30)\n  -> lost\n== b\n* Back -> a",
    0.3,
    0.3,
  ],
  "a rare way out of a loop": [
    "== a\n* On\n@if random(1, 1000) == 1 and random(1, 1000) == 1\n  -> won @if chance(25)\n  -> lost\n-> a",
    1 / 4,
    1 / 4,
  ],
  "a long random walk": [
    "var n: 0..3000 = 1000\n== a\n-> won @if n == 3000\n-> lost @if n == 0\n* Up\n  @set n += 1\n* Down\n  @set n -= 1\n-> a",
    1 / 3,
    1,
  ],
  "bold play at unfair odds": [
    `var n: 0..128 = 32\nvar bet: 0..64 = 0\n== a\n-> won @if n == 128\n-> lost @if n == 0
* Timid\n  @set bet = 1\n* Bold\n  @set bet = min(n, 128 - n)\n@set n += pick(chance(40), bet, -bet)\n-> a`,
    undefined,
    0.4 * 0.4,
  ],
  "visit counts in a loop": ["== a\n* Stay -> a\n* Go\n-> won @if visits(a) >= 3\n-> lost", 1 / 4, 1],
  "a remainder of a count": ["== a\n* Stay -> a\n* Go\n-> won @if visits(a) % 2 == 0\n-> lost", 1 / 3, 1],
  "a tally with no range": [
    "var n = -1\n== a\n* Add\n  @set n += 2\n  -> a\n* Go\n-> won @if n > 2\n-> lost",
    1 / 4,
    1,
  ],
  "a score that is only shown": [
    'var n = 1\nstatus "N" = n\n== a\n{n}\n* More\n  @set n = n * 3 - 1\n  -> a\n* A -> won\n* B -> lost',
    1 / 2,
    1,
    { states: 1 },
  ],
  "a password": [
    'var word = ""\nvar copy = ""\n== a\n@input word "?"\n@set copy = word\n-> won @if copy == "owl"\n-> lost',
    1 / 2,
    1,
  ],
  "a password beside a test of another text": [
    'var word = ""\nvar place = "inn"\n== a\n@input word "?"\n-> won @if count(word == "owl", place == "wood") == 1\n-> lost',
    1 / 2,
    1,
  ],
  "a password that picks another text": [
    'var word = ""\nvar door = ""\n== a\n@input word "?"\n@set door = pick("owl" == word, "open", "shut")\n-> won @if door == "open"\n-> lost',
    1 / 2,
    1,
  ],
  "a password that cannot be typed": ['var word = ""\n== a\n@input word "?"\n-> won @if word == "a\tb"\n-> lost', 0, 0],
  "a dead end": ["var n = 0\n== a\n* A -> won\n* B\n@label stuck\n* C @if n > 0 -> lost", 1 / 2, 1, { faults: 0.5 }],
  "a trap": ["== a\n* A -> won\n* B -> b\n== b\n* Round -> c\n== c\n* Round -> b", 1 / 2, 1, { endless: 0.5 }],
  "a status row that faults": [
    'var n = 1\nstatus "S" = 4 / n\n== a\n* A\n* B\n  @set n = 0\n-> won',
    1 / 2,
    1,
    { faults: 0.5 },
  ],
};

describe("exact odds", () => {
  test.each(Object.entries(EXACT))("%s", (_, [source, random, best, rest = {}]) => {
    const odds = oddsOf(bundleOf(source + ENDS));
    const won = odds.endings.find(({ id }) => id === "won");
    expect(odds).toMatchObject({ exact: true, faults: 0, endless: 0, ...rest });
    if (random !== undefined) expect(won.random).toBeCloseTo(random, 10);
    expect(won.best).toBeCloseTo(best, 10);
  });

  test("the knight ends among turnips 10 times in 24", () => {
    const { exact, endings } = oddsOf(bundleAt(join(ROOT, "stories/knight/knight.adv")));
    expect(exact).toBe(true);
    expect(endings.find(({ id }) => id === "turnips").random).toBeCloseTo(10 / 24, 11);
    expect(endings.map(({ best }) => best)).toEqual(Array(7).fill(1));
  });

  test("state that is read no more is dropped", () => {
    const flags = [...Array(40).keys()];
    const scenes = flags.map((i) => `* Yes\n  @set f${i} = true\n* No\n@call rest\n@set n += 1 @if f${i}\n`);
    const source = `${flags.map((i) => `var f${i} = false`).join("\n")}\nvar n: 0..40 = 0\n== a\n${scenes.join("")}`;
    const odds = oddsOf(bundleOf(`${source}-> won @if n == 40\n-> lost\n== rest\n* Rest\n@return${ENDS}`));
    expect(odds.endings[0].random / 2 ** -40).toBeCloseTo(1, 10);
    expect(odds.states).toBeLessThan(5000);
  });

  test("they agree with brute force on random stories", { tags: "slow" }, () => {
    let inBetween = 0;
    for (let seed = 1; seed <= RANDOM_STORIES; seed++) {
      const source = randomStory(seed);
      const bundle = bundleOf(source);
      const [odds, expected] = [oddsOf(bundle), bruteForceOdds(bundle)];
      expect(odds.exact, source).toBe(true);
      expect(odds.faults, source).toBeCloseTo(expected("fault", false), 8);
      for (const { id, random, best } of odds.endings) {
        expect(random, source).toBeCloseTo(expected(id, false), 8);
        expect(best, source).toBeCloseTo(expected(id, true), 8);
        if (best > 0 && best < 1) inBetween++;
      }
    }
    expect(inBetween).toBeGreaterThan(RANDOM_STORIES / 4);
  });
});

describe("sampled odds", () => {
  test("a story with too many states is sampled, the same each time", () => {
    const bundle = bundleOf(`== a\n* Go\n-> won @if random(1, 2000000000) <= 600000000\n-> lost${ENDS}`);
    const odds = oddsOf(bundle);
    expect(odds).toMatchObject({ exact: false, runs: 20_000, reason: expect.stringContaining("too many states") });
    const [{ random, margin, best }] = odds.endings;
    expect(Math.abs(random - 0.3)).toBeLessThan(margin);
    expect(margin).toBeLessThan(0.007);
    expect(best).toBeNull();
    expect(oddsOf(bundle)).toEqual(odds);
  });

  test("a story with far too many states is known for one long before the budget is spent", { tags: "slow" }, () => {
    const flags = [...Array(60).keys()];
    const offers = flags.map((i) => `* Yes\n  @set f${i} = true\n* No\n@label after${i}\n`).join("");
    const verdict = `-> won @if count(${flags.map((i) => `f${i}`)}) > 30\n-> lost`;
    const source = `${flags.map((i) => `var f${i} = false\n`).join("")}== a\n${offers}${verdict}${ENDS}`;
    let moves = 0;
    expect(() => explore(silence(bundleOf(source)), () => moves++)).toThrow("too many states");
    expect(moves).toBeLessThan(1_000_000);
  });

  test("a story with no end of states stops at its budget", () => {
    const source = `var n = 0\n== a\n* Up\n  @set n += 1\n* Down\n  @set n -= 1\n* Go\n  -> won @if n > 0\n  -> lost\n-> a${ENDS}`;
    expect(oddsOf(bundleOf(source), { budgetSeconds: 0.05 })).toMatchObject({ exact: false });
  });

  test("the jumps between two stops count as work, so that the budget holds", () => {
    const workOf = (laps) => {
      let work = 0;
      const source = `var n = 0\n== a\n@set n += 1\n-> a @if n < ${laps}\n* Go -> won${ENDS}`;
      explore(silence(bundleOf(source)), (more = 1) => {
        work += more;
      });
      return work;
    };
    expect(workOf(50_002) - workOf(2)).toBeCloseTo(5000);
  });

  test("about 19 margins in 20 hold the exact chance", { tags: "slow" }, () => {
    const misses = [];
    for (let seed = 1; misses.length < 20; seed++) {
      const bundle = bundleOf(randomStory(seed));
      const exact = oddsOf(bundle);
      if (exact.endless > 0) continue;
      const { runs, counts } = sample(bundle, silence(bundle), Infinity);
      for (const [index, { random }] of exact.endings.entries()) {
        if (random > 0 && random < 1)
          misses.push(Math.abs(counts[index] / runs - random) > marginOf(counts[index], runs));
      }
    }
    expect(misses.filter(Boolean).length).toBeLessThanOrEqual(3);
  });

  test("an ending that was never seen still has a margin", () => {
    expect(marginOf(0, 1000)).toBeCloseTo(0.00383, 5);
  });

  test("each bot plays a level as the shortest way to it leaves it", { tags: "slow" }, () => {
    const rowsAt = (round) =>
      oddsOf(bundleOf(ORCHARD.replace("== harvest", `== harvest\n@set round = ${round}`)), { levelRuns: 20 });
    const easy = rowsAt(1);
    expect(easy.exact).toBe(false);
    expect(easy.levels.map(({ id, skill, runs }) => `${id} ${skill} ${runs}`)).toEqual(
      ["idle", "novice", "average", "expert"].map((skill) => `orchard ${skill} 20`),
    );
    const [idle, , average, expert] = easy.levels.map(({ outcomes }) => outcomes);
    expect(expert.full).toBeGreaterThan(idle.full + 0.5);
    expect(average.full + average.dusk).toBeCloseTo(1);
    expect(Math.abs(easy.endings[0].random - average.full)).toBeLessThan(0.25);
    expect(rowsAt(3).levels[3].outcomes.full).toBeLessThan(expert.full - 0.5);
  });
});

describe("the command", () => {
  const cwd = folderWith({ "ferry.adv": FERRY, "bad.adv": "== a\n-> nowhere" });

  test("--json has the documented shape", () => {
    const { status, stdout } = advc(["odds", "ferry.adv", "--json"], { cwd });
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ exact: true, levels: [] });
    expect(JSON.parse(stdout).endings).toEqual([
      { id: "quay", random: 0.75, margin: 0, best: 1 },
      { id: "crossing", random: 0.25, margin: 0, best: 1 },
    ]);
  });

  test("--json gives one JSON value for a story with errors too", () => {
    const { status, stdout, stderr } = advc(["odds", "bad.adv", "--json"], { cwd });
    expect([status, JSON.parse(stdout)]).toEqual([1, { error: "The story has errors." }]);
    expect(stderr).toContain("nowhere");
  });

  test("the chart has a bar for each ending", () => {
    expect(advc(["odds", "ferry.adv"], { cwd }).stdout).toContain(`Ending    Rank  Best  Random
quay      lose  100%   75.0%  ██████████████████████▌
crossing  win   100%   25.0%  ███████▌
`);
  });

  test.each([
    [["bad.adv"], 1],
    [["missing.adv"], 2],
    [["ferry.adv", "--runs", "0"], 2],
    [["ferry.adv", "--budget", "soon"], 2],
  ])("%j exits with %i", (args, status) => {
    expect(advc(["odds", ...args], { cwd })).toMatchObject({ status, stdout: "" });
  });
});
