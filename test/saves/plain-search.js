// What an update does to saves, the slow way: every old state is saved, loaded and explored, through the public API alone.
import { replay, Story } from "../../runtime/index.ts";
import { applyMove, parseMove, settleFor } from "../../runtime/vm/moves.ts";

const STATE_LIMIT = 1500;

class TooLarge extends Error {}

const newStory = (bundle) => new Story(bundle, { manualDice: true });

/** A save as the first release wrote it. */
export function inVersion1({ format, story, seed, state, stop: { landmarks, ...stop }, entry }, bundle) {
  const keyOf = ({ key, text }) => key ?? bundle.textIds[text];
  const menus = bundle.code.flatMap(([op, options]) =>
    op === "menu" || op === "random" ? { scene: "", place: 0, keys: options.map(keyOf) } : [],
  );
  return { format, version: 1, story, seed, state, stop, entry: { scene: entry.scene, state: entry.state }, menus };
}

/** These stories only ask whether a count is 0. */
function essence({ variables, counts }) {
  return [
    variables,
    Object.entries(counts).flatMap(([key, count]) => (/^(new_)?s[12]$|:/.test(key) ? `${key} ${+!!count}` : [])),
  ];
}

function movesAt({ waiting, choices, throw: pending }) {
  if (waiting === "choice") return choices.flatMap(({ enabled }, index) => (enabled ? `choose ${index + 1}` : []));
  if (waiting === "roll") return pending.options.flatMap(({ weight, value }) => (weight ? `roll ${value}` : []));
  return waiting === "pause" ? ["next"] : [];
}

/** Walks every state that follows from some openings, each a function that gives a story. */
function explore(openings, keyOf) {
  const states = new Map();
  const pending = openings.map((open) => ({ open, moves: [] }));
  for (const { open, moves, from } of pending) {
    const story = open();
    for (const move of moves) applyMove(story, move);
    const { page, machine } = story;
    const key = page.fault ? `${page.fault.code} ${page.fault.line}` : page.throw ? Symbol() : keyOf(story);
    from?.next.push(key);
    if (states.has(key)) continue;
    if (states.size >= STATE_LIMIT) throw new TooLarge();
    const state = { key, page, line: story.bundle.positions[machine.address * 3 + 1], next: [] };
    if (!page.fault && !page.throw) state.save = story.save();
    states.set(key, state);
    for (const move of movesAt(page)) pending.push({ open, moves: [...moves, move], from: state });
  }
  return states;
}

function presentKey(story) {
  const { state, stop } = story.save();
  return JSON.stringify([essence(state), stop.landmarks]);
}

/** What a load can depend on: the stop, the earlier stops, the entry, and the page. */
function historyKey(story) {
  const { earlier, entry, stop } = story.save();
  const stops = earlier.map((one) => one.stop.landmarks);
  return (
    presentKey(story) + JSON.stringify([stops, entry.scene, entry.label, essence(entry.state), stop.paragraphs.at(-1)])
  );
}

/** The faults, as `CODE LINE`, and each loop that cannot be left, as the line of its first menu. */
function troublesOf(states) {
  const closure = (start) => {
    const found = new Set([start]);
    for (const { next } of found) for (const key of next) found.add(states.get(key));
    return found;
  };
  const all = [...states.values()];
  const hopeful = new Set(all.filter(({ next }) => next.length === 0).map(({ key }) => key));
  for (let size = 0; size < hopeful.size; ) {
    size = hopeful.size;
    for (const { key, next } of all) if (next.some((one) => hopeful.has(one))) hopeful.add(key);
  }
  const doomed = new Map(all.filter(({ key }) => !hopeful.has(key)).map((state) => [state, closure(state)]));
  const sinks = [...doomed].filter(([state, after]) => [...after].every((other) => doomed.get(other).has(state)));
  const firstMenu = (loop) =>
    Math.min(...[...loop].flatMap(({ page, line }) => (page.waiting === "choice" ? line : [])));
  return new Set([
    ...all.flatMap(({ page, key }) => (page.fault ? key : [])),
    ...sinks.map(([, loop]) => `trap ${firstMenu(loop)}`),
  ]);
}

/** Gives nothing if there are too many states. */
export function plainSearch(old, edited, versions) {
  try {
    const found = { isRefused: false, moved: new Set(), losesValue: false };
    const loaded = new Map();
    for (const { save, line } of explore([() => newStory(old)], historyKey).values()) {
      for (const written of save ? versions.map((version) => (version === 1 ? inVersion1(save, old) : save)) : []) {
        const story = newStory(edited);
        try {
          if (story.load(written).some((notice) => notice.includes("resumes"))) found.moved.add(line);
        } catch (error) {
          if (error.name !== "FormatError") throw error;
          found.isRefused = true;
          continue;
        }
        const { page } = story;
        const open = () => {
          const again = newStory(edited);
          again.load(written);
          return again;
        };
        loaded.set(
          page.fault || page.throw ? JSON.stringify([written.entry, written.version, page.fault]) : presentKey(story),
          open,
        );
      }
    }
    const fresh = troublesOf(explore([() => newStory(edited)], presentKey));
    const stranded = [...troublesOf(explore([...loaded.values()], presentKey))].filter((one) => !fresh.has(one));
    return { ...found, stranded: stranded.sort() };
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

/** Plays a finding's two witnesses, with a real save and load between them. Gives the story, or the load's error. */
export function replayUpdate(old, edited, { witness, witnessAfter, savedAtPause, saveVersion }) {
  const [before, after] = [old, edited].map(newStory);
  if (savedAtPause) {
    const moves = witness.map(parseMove);
    for (const [index, move] of moves.entries()) {
      settleFor(before, moves, index);
      applyMove(before, move);
    }
  } else replay(before, witness);
  const save = saveVersion === 1 ? inVersion1(before.save(), old) : before.save();
  try {
    const notices = after.load(JSON.stringify(save));
    replay(after, witnessAfter);
    return { story: after, notices };
  } catch (error) {
    if (error.name !== "FormatError") throw error;
    return { error };
  }
}

/** Whether no ending or fault can follow. */
export function isTrapped(story) {
  const save = story.save();
  const open = () => {
    const again = newStory(story.bundle);
    again.load(save);
    return again;
  };
  return [...explore([open], presentKey).values()].every(({ next }) => next.length > 0);
}
