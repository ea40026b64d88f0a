// Stories of the shapes that authors write. Each must be decided with no test to help.
/** @module-tag slow */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Budget } from "../../compiler/check/budget.ts";
import { subjectOf } from "../../compiler/check/bundle/subject.ts";
import { checkBundle } from "../../compiler/check/index.ts";
import { Model } from "../../compiler/check/model.ts";
import { Prover } from "../../compiler/check/prove.ts";
import { TurnBudget } from "../../compiler/check/turns/turn-budget.ts";
import { compile } from "../../compiler/compile.ts";
import { lengthened } from "../bench/stats-game.mjs";
import { bundleAt, bundleOf } from "../support/compile.js";
import { ROOT } from "../support/files.js";
import { played } from "./compare.js";
import { Oracle } from "./oracle.js";
import { randomTerm } from "./random-term.js";

/** Speed is for the benchmarks. Here the budget must never be what decides. */
const PATIENT = { budgetSeconds: 150 };

function expectDecided(bundle, impossible) {
  const { complete, diagnostics, endings } = checkBundle(bundle, PATIENT);
  expect(complete).toBe(true);
  expect(endings.filter(({ reachable }) => !reachable).map(({ id }) => id)).toEqual(impossible);
  expect(diagnostics.filter(({ witness }) => witness)).toEqual([]);
  for (const { id, witness } of endings.filter(({ reachable }) => reachable)) {
    expect(played(bundle, witness).page.ending.id).toBe(id);
    expect(witness.filter((move) => move.startsWith("set "))).toEqual([]);
  }
}

test.each([
  ["test/check/stories/marrow-house/main.adv", []],
  ["test/check/stories/corsair.adv", ["legend", "saint"]],
  ["test/check/stories/night-ferry.adv", []],
  ["test/check/stories/castaway.adv", []],
  ["test/check/stories/summer-term.adv", ["everyone"]],
  ["test/language/stories/marrow-house.adv", []],
  ["test/language/stories/corsair.adv", ["legend", "saint"]],
  ["stories/slip/slip.adv", []],
])("%s", (path, impossible) => expectDecided(bundleAt(join(ROOT, path)), impossible), 200_000);

test.each([
  [1, ["legend", "saint"]],
  [5, []],
])(
  "the stats game at 20 chapters, from seed %i",
  (seed, impossible) => {
    const source = readFileSync(join(ROOT, "test/check/stories/corsair.adv"), "utf8");
    expectDecided(bundleOf(lengthened(source, 20, seed)), impossible);
  },
  200_000,
);

const [first, end] = (process.env.ADVC_ORACLE_SEEDS ?? "0..60").split("..").map(Number);

test(`counting turns, alone, agrees with a plain search of the VM on random games ${first} to ${end}`, () => {
  const tally = { true: 0, false: 0, undefined: 0 };
  for (let seed = first; seed < end; seed++) {
    const bundle = bundleOf(randomTerm(seed));
    const oracle = new Oracle(bundle, { limit: 20_000 });
    const budget = new Budget(150);
    const { graph } = subjectOf(bundle, budget);
    // Nothing has been played, so a bound that is too tight calls a reachable ending dead.
    for (const [index, { id }] of bundle.endings.entries()) {
      const mark = graph.knownMarkOf({ kind: "ending", index });
      const prover = new Prover(new Model(graph, budget));
      const final = [...graph.finals].find(([, its]) => its === mark)[0];
      const choices = prover.model.flow.entering(final).map(({ from }) => from);
      const verdict = choices.length > 0 ? new TurnBudget(prover, choices).run() : undefined;
      tally[verdict]++;
      if (verdict !== undefined) expect(verdict, `seed ${seed}, ${id}`).toBe(oracle.outcomes.has(`ending ${id}`));
    }
  }
  expect(Math.min(tally.true, tally.false)).toBeGreaterThan((end - first) / 10);
});

test("a trap deep in a mystery is found", () => {
  const folder = join(ROOT, "test/check/stories/marrow-house");
  const door = "* Turn your back -> killed";
  const ice = `${door}\n* Hide @if will -> ice\n== ice\n* Shout -> ice\n* Light the way out @needs toffee -> killed`;
  const { bundle } = compile("main.adv", (file) =>
    Buffer.from(readFileSync(join(folder, file), "utf8").replace(door, ice)),
  );
  const { complete, diagnostics } = checkBundle(bundle, PATIENT);
  const traps = diagnostics.filter(({ code }) => code === "trap");
  expect([complete, traps.length]).toEqual([true, 1]);
  const { choices } = played(bundle, traps[0].witness).page;
  expect(choices.filter(({ enabled }) => enabled).map(({ text }) => text)).toEqual(["Shout"]);
}, 200_000);
