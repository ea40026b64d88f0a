import type { Bundle } from "../../runtime/format/bundle.ts";
import { fold } from "../../runtime/format/names.ts";
import { keysOf } from "../../runtime/vm/keys.ts";
import { FormerNames } from "../emit/former-names.ts";
import { addTo } from "../groups.ts";
import { addCallers } from "./callers.ts";
import { describeOption } from "./counts.ts";
import { Evidence } from "./evidence.ts";
import { combine, hashOf } from "./hash.ts";
import { Reading } from "./reading.ts";
import { type Draft, rowsIn, Survey } from "./survey.ts";
import { weightOfTrait } from "./trait-list.ts";

/** How many look-alikes a save carries for each landmark, and how many on each side are considered. */
const MOST_RIVALS = 3;
const RIVAL_REACH = 20;

const [IN_NO_SCENE, IN_SEVERAL_SCENES] = [-1, -2];

function likeness(traits: Int32Array, one: Draft, other: Draft): number {
  let weight = 0;
  for (let at = one.start; at < one.end; at++)
    for (let there = other.start; there < other.end; there++)
      if (traits[at] === traits[there]) weight += weightOfTrait(traits[at]);
  return weight;
}

/** Notes the others in a scene that each of its landmarks is most easily taken for. */
function addRivals(traits: Int32Array, drafts: Draft[]): void {
  const families = new Map<string, number[]>();
  for (const [index, { family }] of drafts.entries()) addTo(families, family, index);
  for (const members of families.values()) {
    for (const [rank, index] of members.entries()) {
      const draft = drafts[index];
      // Counts are many, so only those with the same words are worth their room in a save.
      const isRival = (other: number): boolean =>
        other !== index && ("address" in draft.landmark || traits[drafts[other].start] === traits[draft.start]);
      const rivals = members
        .slice(Math.max(0, rank - RIVAL_REACH), rank + RIVAL_REACH + 1)
        .filter(isRival)
        .map((other) => ({ other, weight: likeness(traits, draft, drafts[other]), distance: Math.abs(other - index) }))
        .sort((a, b) => b.weight - a.weight || a.distance - b.distance);
      if (rivals.length > 0) draft.landmark.rivals = rivals.slice(0, MOST_RIVALS).map(({ other }) => other);
    }
  }
}

/** 1 for each trait that nothing of its family has in another scene. A `Map` of them all would take five times as long. */
function uniqueTraits(traits: Int32Array, length: number, drafts: Draft[]): Uint8Array {
  const mask = 2 ** Math.ceil(Math.log2(2 * length + 1)) - 1;
  /** Pairs of a key and its scene. */
  const homes = new Int32Array(2 * (mask + 1)).fill(IN_NO_SCENE);
  const cells = new Int32Array(length);
  for (const { family, scene, start, end } of drafts) {
    const seed = hashOf(family);
    for (let at = start; at < end; at++) {
      const key = combine(seed, traits[at]);
      let cell = key & mask;
      while (homes[2 * cell + 1] !== IN_NO_SCENE && homes[2 * cell] !== key) cell = (cell + 1) & mask;
      const home = homes[2 * cell + 1];
      homes[2 * cell] = key;
      homes[2 * cell + 1] = home === IN_NO_SCENE || home === scene ? scene : IN_SEVERAL_SCENES;
      cells[at] = cell;
    }
  }
  const isUnique = new Uint8Array(length);
  for (let at = 0; at < length; at++) isUnique[at] = +(homes[2 * cells[at] + 1] !== IN_SEVERAL_SCENES);
  return isUnique;
}

/** Gives each scene its digest and its landmarks, by which a save finds its way in a later edition. */
export function addLandmarks(bundle: Bundle): void {
  const survey = new Survey(bundle);
  const { drafts, reading } = survey;
  const { list } = reading;
  const evidence = new Evidence(bundle);
  for (let index = 0; index < bundle.scenes.length; index++) {
    const first = drafts.length;
    const digest = survey.read(index);
    if (drafts.length === first) continue;
    const own = drafts.slice(first);
    const scene = bundle.scenes[index];
    scene.digest = digest;
    scene.landmarks = own.map(({ landmark }) => landmark);
    if (own.length > 1) addRivals(list.traits, own);
    evidence.addTo(scene.landmarks);
  }
  const isUnique = uniqueTraits(list.traits, list.length, drafts);
  const formerNames = new FormerNames(bundle);
  for (const { landmark, family, start, end } of drafts) {
    const hasRows = family.includes("[");
    landmark.fingerprint = `${list.spell(start, end, isUnique)} ${hasRows ? fold(family) : family}`;
    const former = hasRows ? formerNames.ofRows(family).slice(1) : undefined;
    if (former?.length) landmark.was = former.map((rows) => fold(family.split("[")[0] + rows));
  }
  addCallers(bundle);
}

/** Lets `runtime/vm/follow.ts` follow any choice across an edit. No save needs these, so no published bundle has them. */
export function addChoiceFingerprints(bundle: Bundle): void {
  const reading = new Reading(bundle);
  const { list } = reading;
  for (const landmark of bundle.scenes.flatMap(({ landmarks = [] }) => landmarks)) {
    const { address = -1 } = landmark;
    const instruction = bundle.code[address];
    if (instruction?.[0] !== "menu") continue;
    landmark.choices = keysOf(bundle, instruction).map((key, index) => {
      list.begin();
      describeOption(reading, address, instruction[1], index);
      return `${list.spell(list.start, list.length)} o${fold(rowsIn(key, true))}`;
    });
  }
}
