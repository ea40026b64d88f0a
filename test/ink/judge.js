// inkjs is the judge: these play a story on it and on our VM, with the same choices.

import { Compiler, CompilerOptions, JsonFileHandler } from "inkjs/full";
import { compileText } from "../../compiler/compile.ts";
import { importInk } from "../../compiler/ink/import.ts";
import { memoryReader } from "../../compiler/source/reader.ts";
import { Story } from "../../runtime/vm/story.ts";

/** For one page. */
const MAX_STEPS = 5000;

export class Endless extends Error {}

function filesOf(story) {
  return typeof story === "string" ? { "story.ink": story } : story;
}

/** A source of whole numbers below a limit, the same for the same seed. */
export function diceFrom(seed) {
  let state = seed;
  return (limit) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % limit;
  };
}

/** Gives nothing if inkjs does not compile it. */
export function onInkjs(story) {
  const files = filesOf(story);
  const compiler = new Compiler(
    files["story.ink"],
    new CompilerOptions(null, [], false, null, new JsonFileHandler(files)),
  );
  try {
    const compiled = compiler.Compile();
    return compiler.errors.length === 0 ? compiled : undefined;
  } catch {
    return undefined;
  }
}

export function lower(story) {
  return importInk("story.ink", memoryReader(filesOf(story)));
}

/** A lowered story's bundle as it is played directly, and as it is after `advc import`. */
export function bundlesOf({ bundle, source, diagnostics }) {
  const describe = (list) => list.map((d) => `${d.file}:${d.line} ${d.code}: ${d.message}`).join("\n");
  if (!bundle) throw new Error(describe(diagnostics));
  const imported = compileText(source);
  const slips = imported.diagnostics.filter(({ code }) => code !== "unreachable-scene");
  if (slips.length > 0) throw new Error(`${describe(slips)}\n${source}`);
  return [bundle, imported.bundle];
}

const folded = (text) => text.replace(/[ \t]+/g, " ").trim();

/** Plays on inkjs. `choose` is given the number of choices, and gives an index, or nothing to stop. */
export function playInk(story, choose, watch = () => {}) {
  const pages = [];
  const picks = [];
  const problems = [];
  let steps = 0;
  story.Step = function step() {
    if (++steps > MAX_STEPS) throw new Endless();
    watch(this);
    Object.getPrototypeOf(this).Step.call(this);
  };
  // When it takes a fallback choice at a `-> DONE`, inkjs forgets for a line that play has not ended there.
  story.TryFollowDefaultInvisibleChoice = function follow() {
    if (Object.getPrototypeOf(this).TryFollowDefaultInvisibleChoice.call(this)) this.state.didSafeExit = false;
  };
  story.onError = (message) => problems.push(message);
  story.ResetState();
  for (;;) {
    const page = { text: [], tags: [], choices: [], fails: false };
    pages.push(page);
    steps = 0;
    while (story.canContinue && problems.length === 0) {
      page.text.push(...story.Continue().split("\n").map(folded).filter(Boolean));
      page.tags.push(...story.currentTags.map(folded).filter(Boolean));
    }
    page.fails = problems.length > 0;
    if (!page.fails) page.choices = story.currentChoices.map(({ text }) => folded(text));
    const pick = page.choices.length > 0 ? choose(page.choices.length, picks.length) : undefined;
    if (pick === undefined) return { pages, picks, problems };
    picks.push(pick);
    story.ChooseChoiceIndex(pick);
  }
}

/** Plays these choices on our VM, as far as they apply. */
export function playOurs(bundle, picks, seed = 1) {
  const story = new Story(bundle, { seed, undoLimit: 0 });
  const pages = [story.page];
  for (const pick of picks) if (pick < story.page.choices.length) pages.push(story.choose(pick + 1));
  return pages.map(({ paragraphs, events, choices, fault }) => ({
    text: paragraphs.map(({ text }) => text),
    tags: events.flatMap(({ name, values }) => (name === "tag" && folded(values.join(""))) || []),
    choices: choices.map(({ text }) => text),
    fails: !!fault,
  }));
}

/** Each random playthrough on inkjs, beside the same one on each bundle. */
export function* playthroughs(ink, bundles, count, maxTurns = 30) {
  for (let seed = 0; seed < count; seed++) {
    const dice = diceFrom(seed);
    const { pages, picks } = playInk(ink, (choices, turn) => (turn < maxTurns ? dice(choices) : undefined));
    for (const bundle of bundles) yield { expected: pages, actual: playOurs(bundle, picks), picks };
    if (picks.length === 0) return;
  }
}
