#!/usr/bin/env node
// Writes large .adv stories whose faults are known by construction.
import { basename } from "node:path";
import { parseArgs } from "node:util";

const USAGE = `usage: make-story.mjs FAMILY [--size N] [--seed N] [--plant dead-end|trap] [--ink] [--truth]

  novel  10,000 scenes of prose, three choices each; --ink writes the same story in ink
  gates  200 flags set in the first half and tested in the second (about 1e55 states)
  hub    one conversation with 60 once-only topics, some unlocking others (about 1e14 states)
  map    100 rooms with 30 keys and locked doors, free movement
  stats  300 chapters that push six 0..100 stats around, with threshold tests
  saga   10,000 scenes with 500 flags, 50 of them read from start to finish

  --plant  hides one fault behind a rare state (gates, hub and map)
  --truth  prints the diagnostics that must be found, as JSON, in place of the story`;

const WORDS = `the old door lantern you walk through dark hall and hear a distant bell stone river cold
  wind under tower quiet guard waits near broken gate with silver key light falls across floor`.split(/\s+/);

const range = (n) => [...Array(n).keys()];

export function dice(seed) {
  let state = seed >>> 0;
  const below = (n) => {
    state = (state + 0x9e3779b9) >>> 0;
    let z = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    z = Math.imul(z ^ (z >>> 15), 0x735a2d97);
    return Math.floor((((z ^ (z >>> 15)) >>> 0) / 2 ** 32) * n);
  };
  const shuffled = (list) =>
    list
      .map((x) => [below(2 ** 30), x])
      .sort((a, b) => a[0] - b[0])
      .map(([, x]) => x);
  const pick = (list) => list[below(list.length)];
  const words = (n) =>
    range(n)
      .map(() => pick(WORDS))
      .join(" ");
  return { below, shuffled, pick, words };
}

class Story {
  lines = [];
  truth = [];

  add(...lines) {
    this.lines.push(...lines);
  }

  /** Records that the checker must report `code` on the next line added. */
  expect(code) {
    this.truth.push({ code, line: this.lines.length + 1 });
  }

  /** Ends the story; with `plant`, players for whom `needle` holds meet that fault first. */
  finish(plant, needle) {
    this.add("== finale");
    if (plant) this.add(`-> pit @if ${needle}`);
    this.add('@end win "Done"');
    if (!plant) return;
    this.add("== pit", "The floor gives way.");
    this.expect(plant);
    if (plant === "dead-end") this.add(`* Climb out @if not (${needle}) -> finale`);
    else this.add("* Wait -> pit", `* Climb out @if not (${needle}) -> finale`);
  }
}

function novel(story, { below, words }, { size = 10_000, ink }) {
  for (const v of range(20)) story.add(ink ? `VAR v${v} = 0` : `var v${v} = 0`);
  if (ink) story.add("-> s0");
  for (const i of range(size)) {
    story.add(`== s${i}`, ...range(3).map(() => `The ${words(17)}.`));
    const [raised, test, aside] = [`v${below(20)}`, `v${below(20)} > ${below(5)}`, `The ${words(5)}.`];
    story.add(ink ? `~ ${raised} += 1` : `@set ${raised} += 1`, ink ? `{${test}: ${aside}}` : `{${test} ? ${aside}}`);
    for (const step of [1, 2 + below(4), 2 + below(18)]) {
      const [text, target] = [`Go ${words(3)}`, i + step < size ? `s${i + step}` : "finale"];
      story.add(ink ? `+ [${text}] -> ${target}` : `* ${text} -> ${target}`);
    }
  }
  story.add("== finale", ink ? "-> END" : "@end");
}

function gates(story, { shuffled }, { size = 200, plant }) {
  const order = shuffled(range(size));
  const rivals = range(size >> 2).map((i) => [order[2 * i], order[2 * i + 1]].sort((a, b) => a - b));
  const barredBy = new Map(rivals.map(([early, late]) => [late, early]));
  for (const f of range(size)) story.add(`var f${f} = false`);
  for (const f of range(size)) {
    story.add(`== offer${f}`, `* Take it${barredBy.has(f) ? ` @if not f${barredBy.get(f)}` : ""}`);
    story.add(`    @set f${f} = true`, "* Leave it", `-> ${f + 1 < size ? `offer${f + 1}` : "reckoning"}`);
  }
  story.add("== reckoning");
  const dozens = range(20).map(() => shuffled(range(size)).slice(0, 12));
  for (const flags of shuffled([...range(size).map((f) => [f]), ...rivals, ...dozens])) {
    if (flags.some((f) => flags.includes(barredBy.get(f)))) story.expect("unreachable-branch");
    story.add(`@if ${flags.map((f) => `f${f}`).join(" and ")}`, "    It is remembered.");
  }
  story.add("-> finale");
  const compatible = order.filter((f) => !barredBy.has(f)).slice(0, 40);
  story.finish(plant, compatible.map((f) => `f${f}`).join(" and "));
}

function hub(story, { below, shuffled }, { size = 60, plant }) {
  const needs = range(size).map((t) => (t > 5 && below(10) < 6 ? below(t) : null));
  story.add(`var asked: 0..${size} = 0`, "== hub");
  for (const t of shuffled(range(size))) {
    story.add(`* Topic ${t} @once @id t${t}${needs[t] === null ? "" : ` @if seen(t${needs[t]})`}`);
    story.add("    @set asked += 1", "    -> hub");
  }
  story.add(`* Leave @if asked >= ${size - 5} -> finale`);
  const skippable = range(size)
    .filter((t) => !needs.includes(t))
    .slice(0, 5);
  story.finish(plant, skippable.map((t) => `not seen(hub.t${t})`).join(" and "));
}

function map(story, { below, pick, shuffled }, { size = 100, plant }) {
  const rooms = range(size);
  const parent = rooms.map((r) => (r === 0 ? null : Math.max(0, r - 1 - below(8))));
  const locked = shuffled(rooms.slice(5)).slice(0, Math.floor(size * 0.3));
  // A key lies in a lower-numbered room than its door, so every room can be opened.
  const keyRoom = new Map(locked.map((r) => [r, pick(range(r))]));
  const door = (to, lock) => `* Go to room ${to}${locked.includes(lock) ? ` @needs key${lock}` : ""} -> room${to}`;
  for (const r of locked) story.add(`item key${r} "key ${r}"`);
  for (const r of rooms) {
    story.add(`== room${r}`, `Room ${r}.`);
    for (const k of locked.filter((k) => keyRoom.get(k) === r)) {
      story.add(`* Take key ${k} @if not key${k}`, `    @gain key${k}`, `    -> room${r}`);
    }
    story.add(...rooms.filter((c) => parent[c] === r).map((c) => door(c, c)));
    story.add(
      r
        ? door(parent[r], r)
        : `* Leave @needs ${locked
            .slice(0, 8)
            .map((k) => `key${k}`)
            .join(" and ")} -> finale`,
    );
  }
  story.finish(plant, locked.map((k) => `key${k}`).join(" and "));
}

function stats(story, { below, shuffled }, { size = 300 }) {
  const two = () => shuffled(range(6)).slice(0, 2);
  const threshold = (s) => (below(2) ? `s${s} >= ${55 + below(45)}` : `s${s} <= ${below(45)}`);
  const test = () => two().slice(below(2)).map(threshold).join(" and ");
  for (const s of range(6)) story.add(`var s${s}: 0..100 = 50`);
  for (const c of range(size)) {
    story.add(`== chapter${c}`);
    for (const option of range(3)) {
      story.add(`* Option ${option}${option === 2 && below(3) === 0 ? ` @if ${test()}` : ""}`);
      story.add(...two().map((s) => `    @set s${s} ${below(2) ? "+=" : "-="} ${1 + below(10)}`));
    }
    story.add(`@if ${test()}`, "    People notice.", `-> ${c + 1 < size ? `chapter${c + 1}` : "finale"}`);
  }
  story.finish();
}

function saga(story, { below, pick }, { size = 10_000 }) {
  const scenes = range(size).map(() => ({ sets: [], tests: [], inScope: [] }));
  for (const f of range(Math.ceil(size / 20))) {
    const global = f < size / 200;
    const span = global ? size : Math.min(size, 20 + below(180));
    const from = below(size - span + 1);
    story.add(`var f${f} = false`);
    for (const _ of range(global ? 3 : 1)) scenes[from + below(span >> 1)].sets.push(f);
    for (const _ of range(global ? 20 : 5)) scenes[from + below(span)].tests.push(f);
    for (const i of range(span)) scenes[from + i].inScope.push(f);
  }
  scenes.forEach(({ sets, tests, inScope }, i) => {
    const sometimes = (prefix) => (below(10) < 3 ? `${prefix}${below(10) < 7 ? "" : "not "}f${pick(inScope)}` : "");
    story.add(`== s${i}`, "* Go on", "* Linger");
    for (const f of sets) story.add(`* Act on ${f}${sometimes(" @if ")}`, `    @set f${f} = true`);
    for (const f of tests) story.add(`@if f${f}${sometimes(" and ")}`, "    It is remembered.");
    story.add(`-> ${i + 1 < size ? `s${i + 1}` : "finale"}`);
  });
  story.finish();
}

const FAMILIES = { novel, gates, hub, map, stats, saga };

/** `truth` lists diagnostics that the checker must report, as `{ code, line }`. */
export function makeStory(family, { size, seed = 1, plant, ink } = {}) {
  const canPlant = ["gates", "hub", "map"].includes(family) && ["dead-end", "trap"].includes(plant);
  if (!Object.hasOwn(FAMILIES, family) || (plant && !canPlant) || (ink && family !== "novel")) throw new Error(USAGE);
  const story = new Story();
  FAMILIES[family](story, dice(seed), { size, plant, ink });
  return { source: `${story.lines.join("\n")}\n`, truth: story.truth };
}

function main() {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }];
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { size: text, seed: text, plant: text, ink: flag, truth: flag },
  });
  const size = values.size ? Number(values.size) : undefined;
  const { source, truth } = makeStory(positionals[0], { ...values, size, seed: Number(values.seed ?? 1) });
  process.stdout.write(values.truth ? `${JSON.stringify(truth)}\n` : source);
}

if (basename(process.argv[1] ?? "") === "make-story.mjs") {
  try {
    main();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 2;
  }
}
