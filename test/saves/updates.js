// Seeded pairs of a small story and an update of it, with few enough states for a plain search.
import { dice } from "../bench/make-story.mjs";
import { indent, range } from "../check/random-story.js";
import { Editor } from "./edits.js";
import { isChoice, lineOf, linesIn, Manuscript, parse } from "./manuscript.js";

const SCENES = 4;

const GUESTS = ["table Guest", "  | id   |", "  | ada  |", "  | bert |", "var Guest.met = false"];

function smallStory({ below, pick, words }, hasRows) {
  const line = () => `${words(4)}.`;
  const test = () =>
    pick(["lit", "not lit", "n > 0", "n < 2", "mood == calm", "seen(s1)", ...(hasRows ? ["ada.met"] : [])]);
  const effect = () =>
    pick(["@set lit = not lit", "@set lit = true", "@set n += 1", "@set n -= 1", "@set mood = wild"]);
  const step = (calls) =>
    pick([
      () => [effect()],
      () => [effect()],
      () => [line(), "@pause"],
      () => (calls ? ["@call aside", line()] : [line()]),
      () => [`@if ${test()}`, ...indent([effect()]), line()],
      () => ["@random", ...indent(["*", ...indent([effect()]), "*", ...indent([line()])])],
      ...(hasRows && calls ? [() => [`@call greet(${pick(["ada", "bert"])})`, line()]] : []),
    ])();
  const steps = (calls) => range(below(3)).flatMap(() => step(calls));
  const scene = (index) => {
    const onward = index + 1 < SCENES ? `-> s${index + 1}` : '@end win "Out"';
    const detour = () => [
      `* ${line()}${pick(["", " @once", ` @if ${test()}`])}`,
      ...indent([...steps(true), `-> s${below(3) ? index : below(SCENES)}${pick(["", "", ".hub"])}`]),
    ];
    const forEach = [`* ${line()} @for g in Guest where not g.met`, ...indent(["@call greet(g)", `-> s${index}.hub`])];
    const detours = [...range(below(3)).flatMap(detour), ...(hasRows && below(3) === 0 ? forEach : [])];
    const menu = [...detours, `* ${line()}`, ...indent([...steps(true), onward])];
    return [`== s${index}`, line(), ...steps(true), "@label hub", line(), ...menu];
  };
  const aside = ["== aside", line(), ...steps(false), `* ${line()}`, ...indent([effect()]), `* ${line()}`, "@return"];
  const declarations = ['story "Pair"', "var lit = false", "var n: 0..2 = 0", "var mood: calm | wild = calm"];
  const greet = hasRows ? ["== greet(guest: Guest)", line(), "@pause", "@set guest.met = true", "@return"] : [];
  return [...declarations, ...(hasRows ? GUESTS : []), ...range(SCENES).flatMap(scene), ...aside, ...greet].join("\n");
}

/** The edits that change what a state can do, and so can strand a save. */
class Updater extends Editor {
  declare(text) {
    this.manuscript.files.get("story.adv").splice(1, 0, { ...lineOf(text), isDeclaration: true });
  }

  /** Something is given early, and wanted later. An upgrade may hand it out. */
  addKey() {
    const key = `key${++this.names}`;
    const early = this.below(SCENES - 1);
    const [giver, taker] = [early, early + 1 + this.below(SCENES - 1 - early)].map((index) => this.scenes[index]);
    const choice = taker.children.findLast(isChoice);
    if (!choice || choice.text.includes("@")) return undefined;
    this.declare(`item ${key} "a key"`);
    giver.children.unshift(lineOf(`@gain ${key}`));
    const want = this.pick(["@needs", "@if", "@assert"]);
    if (want === "@assert") choice.children.unshift(lineOf(`@assert ${key}`));
    else choice.text += ` ${want} ${key}`;
    const remedy = this.pick([
      [],
      [],
      [`@gain ${key} quietly`],
      [`@gain ${key} @if lit`],
      ["@assert n < 2", `@gain ${key}`],
    ]);
    if (remedy.length > 0) {
      const lines = [...remedy, "@return"].map((text) => lineOf(text));
      this.manuscript.files.get("story.adv").push(lineOf(`== give_${key} @upgrade`, lines));
    }
    return choice;
  }

  /** Only a save can have been to a scene that play now passes by, and only the update asks. */
  bypass() {
    const [first, , , last] = this.scenes;
    first.children = ["@label hub", `-> s${SCENES - 1}`].map((text) => lineOf(text));
    last.children = last.children.filter((line) => !isChoice(line) || line === last.children.findLast(isChoice));
    last.children.findLast(isChoice)?.children.unshift(lineOf("@assert not seen(s2)"));
    return first;
  }

  changeEffect() {
    const spot = this.spot(({ text }) => text.startsWith("@set"));
    if (spot) spot.line.text = this.pick(["@set n = 0", "@set lit = false", "@set n += 1", "Nothing."]);
    return spot?.line;
  }

  addClaim() {
    const spot = this.spot((...at) => this.isBoundary(...at));
    const claims = ["@assert n < 2", "@assert not lit", "{6 / (2 - n)}"];
    return spot && this.add(spot, lineOf(this.pick(claims)));
  }

  changeType() {
    const [from, to] = this.pick([
      ["0..2", "0..1"],
      ["calm | wild", "wild | calm"],
      ["wild", "fierce"],
      ["lit", "bright"],
      ["bert", "cleo"],
    ]);
    for (const line of linesIn(this.manuscript.top)) line.text = line.text.replaceAll(from, to);
    return this.scenes[0];
  }

  /** A scene or its label gets another name, with no `@was`. */
  forgetName() {
    const name = this.pick([`s${this.below(SCENES)}`, "s0", "aside", "hub"]);
    this.replace(new RegExp(`\\b${name}\\b`, "g"), `new_${name}`);
    return this.scenes[0];
  }

  /** The first scenes lose their stops, so that their saves can only go back to where play entered. */
  cutOpening() {
    const count = 1 + this.below(SCENES - 1);
    this.declare(`var begun${++this.names} = false`);
    for (const [index, scene] of this.scenes.slice(0, count).entries()) {
      const first =
        index === 0 ? `@set begun${this.names} = true` : this.pick([`@assert begun${this.names} or n == 0`, "On."]);
      scene.children = [first, "@label hub", `-> s${index + 1}`].map((text) => lineOf(text));
    }
    return this.scenes[0];
  }

  update() {
    const kind = this.pick([
      "addKey",
      "addKey",
      "changeEffect",
      "addClaim",
      "changeType",
      "forgetName",
      "cutOpening",
      "bypass",
      "edit",
      "edit",
      "edit",
    ]);
    if (this[kind]() && kind !== "edit") this.log.push(kind);
  }
}

/** Gives nothing if the update does not compile. */
export function seededUpdate(seed) {
  const random = dice(seed);
  const hasRows = seed % 3 === 0;
  const manuscript = new Manuscript(new Map([["story.adv", parse(smallStory(random, hasRows))]]));
  const updater = new Updater(manuscript.copy(), random, new Set(linesIn(manuscript.top).map(({ id }) => id)));
  for (let left = 1 + random.below(4); left > 0; left--) updater.update();
  const [old, edited] = [manuscript, updater.manuscript].map((one) => ({ ...one.compile(), source: one.source }));
  return old.bundle && edited.bundle ? { old, edited, hasRows, log: updater.log } : undefined;
}
