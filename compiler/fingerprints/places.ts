import type { Choice } from "../../runtime/format/code.ts";
import { fold } from "../../runtime/format/names.ts";
import { combine, hashOf, sketchOf } from "./hash.ts";
import { NONE } from "./layout.ts";
import { FAR_REACH, type Reading } from "./reading.ts";
import { oldestName, wordsOf } from "./signatures.ts";
import { type Trait, trait } from "./trait-list.ts";

/** How many lines and effects on each side, blocks above, and choices of a menu, a fingerprint holds. */
const REACH = 3;
/** A choice as short as "Continue" says little about where it stands. */
export const TELLING_LENGTH = 12;

const [BEFORE, AFTER, TOP] = [1, 2, 3];

/** Adds the traits of a stop or a call: what it is, what stands on each side of it, and what it lies under. */
export function describePlace(reading: Reading, address: number): void {
  const { layout, list } = reading;
  list.add("q", 0);
  addOwn(reading, address);
  const nest = layout.nestOf(address);
  const effects: number[] = [];
  const shapeBefore = addSide(reading, address, BEFORE, effects);
  const ran = effects.reverse().length;
  const shape = combine(shapeBefore, addSide(reading, address, AFTER, effects));
  // Like effects are numbered in reading order, so that each keeps its hash if a place moves past it.
  for (let index = 0; index < effects.length; index++) {
    let earlier = 0;
    for (let other = 0; other < index; other++) earlier += +(effects[other] === effects[index]);
    list.add(index < ran ? "e" : "f", effects[index], earlier);
  }
  addTurns(reading, address);
  const op = reading.bundle.code[address][0];
  if (op !== "menu" && op !== "end") addRun(reading, address);
  list.add("u", nest === NONE ? shape : hashOf(layout.kindOf(nest), shape), 1);
  addNests(reading, nest);
  list.sumUp();
}

/**
 * Nothing tells like lines apart if they stand side by side. So a line that gains or loses such a twin must not match, and
 * is given a pair of effects that then cross.
 */
function addRun(reading: Reading, address: number): void {
  const { layout, list } = reading;
  const isTwin = (line: number): boolean =>
    line !== NONE &&
    withPreamble(reading, line) === withPreamble(reading, address) &&
    layout.loops.turnAt(line) === layout.loops.turnAt(address);
  const hasTwin = isTwin(layout.lineBefore(address)) || isTwin(layout.lineAfter(address));
  list.add("e", +hasTwin, TOP);
  list.add("f", +!hasTwin, TOP);
}

/** Gathers that side's effects too, nearest first, and gives a hash of the kinds of its lines. */
function addSide(reading: Reading, address: number, side: number, effects: number[]): number {
  const { bundle, layout, signatures, list } = reading;
  const role = side === BEFORE ? "b" : "a";
  const mostEffects = effects.length + REACH;
  let line = address;
  let told = 0;
  let shape = side;
  for (let count = 0; count < FAR_REACH; count++) {
    line = side === BEFORE ? layout.lineBefore(line) : layout.lineAfter(line);
    if (count === 0) list.add("p", line === NONE ? 0 : signatures.exact(line), side);
    if (line === NONE) break;
    if (count === 0) list.add("q", signatures.sketch(line), side);
    const op = bundle.code[line][0];
    if (op !== "pause" && told < REACH) {
      list.add(role, signatures.exact(line));
      shape = hashOf(op, shape);
      told++;
    }
    if (effects.length < mostEffects && reading.isEffect(line)) effects.push(withPreamble(reading, line));
  }
  if (told < REACH) list.add(role, side);
  return shape;
}

/** A line's hash, with the throws and the arguments that it is given. */
function withPreamble({ layout, signatures }: Reading, address: number, own = signatures.exact(address)): number {
  let hash = own;
  for (let at = address - 1; layout.isPreamble(at); at--) hash = combine(hash, signatures.exact(at));
  return hash;
}

function addOwn(reading: Reading, address: number): void {
  const { bundle, signatures, list } = reading;
  const instruction = bundle.code[address];
  if (instruction[0] === "menu") addChoices(reading, instruction[1]);
  else if (instruction[0] === "call") {
    list.add("d", withPreamble(reading, address));
    // A later edition may drop the `@was`, and know the scene by its present name alone.
    const { name, was, start } = bundle.scenes[instruction[2] ?? 0];
    if (was && start === instruction[1])
      list.add("d", withPreamble(reading, address, hashOf("call", hashOf(fold(name)))));
  } else if (instruction[0] === "input") {
    list.add("m", signatures.exact(address));
    list.add("d", hashOf(wordsOf(bundle.texts[instruction[2]])));
  } else if (instruction[0] === "end") {
    const { id, was } = bundle.endings[instruction[1]];
    list.add("m", hashOf(oldestName({ name: id, was })));
    list.add("d", signatures.exact(address));
  } else if (instruction[0] !== "pause") list.add("t", signatures.exact(address));
}

function addChoices(reading: Reading, choices: Choice[]): void {
  const { signatures, list } = reading;
  const texts: Trait[] = [];
  const hints: Trait[] = [];
  const deeds: Trait[] = [];
  const lines: Trait[] = [];
  for (const choice of choices) {
    const { deed, prose } = reading.bodyOf(choice);
    const words = signatures.words(choice);
    texts.push(trait(words.length < TELLING_LENGTH ? "d" : "m", signatures.option(choice)));
    hints.push(choice.id === undefined ? trait("l", sketchOf(words)) : trait("m", hashOf(fold(choice.id)), 1));
    deeds.push(trait("l", deed, 1));
    if (prose !== NONE) lines.push(trait("d", signatures.exact(prose), 1));
  }
  list.addSample(texts, REACH);
  list.addSample(hints, 2);
  list.addSample(deeds, 2);
  list.addSample(lines, 2);
}

/** In a `@for` whose lines change something, the other rows are effects that have run, or are still to. */
function addTurns(reading: Reading, address: number): void {
  for (let turn = reading.layout.loops.turnAt(address); turn; turn = turn.outer) {
    let hasEffect = false;
    for (let at = turn.start; at < turn.end && !hasEffect; at++) hasEffect = reading.isEffect(at);
    const { index, loop } = turn;
    const last = hasEffect ? Math.min(loop.length - 1, index + FAR_REACH) : NONE;
    for (let other = Math.max(0, index - FAR_REACH); other <= last; other++)
      if (other !== index) reading.list.add(other < index ? "e" : "f", hashOf(loop[other].row));
  }
}

function addNests(reading: Reading, innermost: number): void {
  const { layout, signatures, list } = reading;
  if (innermost === NONE) list.add("u", TOP);
  for (let nest = innermost, depth = 0; nest !== NONE && depth < REACH; depth++) {
    list.add("u", reading.nameOfNest(nest));
    if (depth === 0) {
      const option = reading.optionOf(nest);
      const words = option && signatures.words(option);
      list.add("q", words ? sketchOf(words) : hashOf(layout.kindOf(nest), option ? 0 : reading.sideOf(nest)), TOP);
    }
    nest = layout.nestOf(layout.openerOf(nest));
  }
}
