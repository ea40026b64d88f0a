import { expect, test } from "vitest";
import { compileText } from "../../compiler/compile.ts";
import { storyAround } from "./support.js";

const FRAME = ["counter score: 0..99 = 0", "on score == 99 :> finish won"];
const ball = (...keys) => `sprite ball :> ${["look: #fff", "at: 9, 9", ...keys].join("; ")}`;
const rule = (...effects) => [ball(), `on ball touches top :> ${effects.join("; ")}`];

/** A slip, the one code that it raises, the text that is underlined, and a part of what is said. */
const SLIPS = [
  [["tiem: 5"], "unknown-key", "tiem", "`time`"],
  [["size 640, 400"], "syntax", " ", "size: 640, 400"],
  [["size: 640"], "syntax", "", "`,`"],
  [["size: 99x9000"], "level-number", "9000", "16..4096"],
  [["linger: true", "linger: false"], "repeated", "linger", "twice"],
  [["linger: yes"], "syntax", "yes", "`true` or `false`"],
  [["goal: wno"], "unknown-name", "wno", "`won`"],
  [["skip: scor = 3"], "unknown-name", "scor", "`score`"],
  [["skip: score = 100"], "level-number", "100", "0..99"],
  [["background: #12345"], "bad-colour", "#12345", "#3a7d44"],
  [["background: 5"], "type-mismatch", "5", "an image, an emoji"],
  [["background: grass"], "unknown-name", "grass", "image grass"],
  [["music: tune"], "unknown-name", "tune", "sound tune"],
  [["counter lives = 3", "on lives == 0 :> finish lost"], "syntax", "=", "a range"],
  [["counter lives: 0..3 = 5"], "out-of-range", "5", "0..3"],
  [["counter lives: 0..coins = 0"], "not-constant", "coins", "before play"],
  [["counter Score: 0..3 = 0"], "duplicate-name", "score", "taken"],
  [[ball(), ball()], "duplicate-name", "ball", "taken"],
  [[ball("sped: 5")], "unknown-key", "sped", "`speed`"],
  [[ball("on time up")], "level-line-misplaced", "on", "Line it up"],
  [[ball("speed: 1.5")], "not-whole", "1.5", "whole"],
  [[ball("speed: 170..90")], "empty-range", "170..90", "90..170"],
  [[ball("speed: -5")], "level-number", "-5", "angle: 180"],
  [[ball("speed: coins > 1")], "syntax", ">", "speed: 120"],
  [[ball('speed: "fast"')], "type-mismatch", '"fast"', "a number"],
  [[ball("speed: scor")], "unknown-name", "scor", "`score`"],
  [[ball("speed: cons")], "unknown-name", "cons", "`coins`"],
  [[ball("speed: random(1, 9)")], "dice-in-level", "random(1, 9)", "90..170"],
  [[ball("size: 0, 5")], "level-number", "0", "1 or more"],
  [[ball("grid: 100, 100 at 0, 0")], "level-number", "grid: 100, 100 at 0, 0", "1..5000"],
  [[ball("if: score > 1")], "read-once", "score > 1", "`spawn`"],
  [[ball("move: plyer")], "unknown-word", "plyer", "`player`"],
  [[ball("move: bot easy")], "unknown-word", "easy", "`novice`"],
  [[ball("move: chase bal", "speed: 5")], "unknown-name", "bal", "`ball`"],
  [[ball("move: wander")], "no-speed", "move: wander", "speed: 120"],
  [[ball("spawn: 5 per second from top")], "syntax", "second", "`minute`"],
  [[ball("spawn: 5 per minute from tpo")], "unknown-name", "tpo", "`top`"],
  [[ball("spawn: on fire from top")], "unknown-name", "top", "is an edge"],
  [[ball(), "on ball hits top :> score += 1"], "syntax", "hits", "`touches`"],
  [[ball(), "on bal touches top :> bounce ball"], "unknown-name", "bal", "`ball`"],
  [[ball(), "on left(ball, 2) == 0 :> score += 1"], "wrong-arguments", "left(ball, 2)", "left(brick)"],
  [["on score :> score += 1"], "type-mismatch", "score", "Compare it"],
  [["on score = 3 :> score += 1"], "foreign-operator", "=", "=="],
  [["on score > 99 :> score += 1"], "never-fires", "score > 99", "0..99"],
  [rule("coins += 1"), "unknown-name", "coins", "cannot change the story"],
  [rule("@set score += 1"), "unknown-effect", "@set", "`score += 1`?"],
  [rule("remvoe ball"), "unknown-effect", "remvoe", "`remove`?"],
  [rule("-> start"), "unknown-effect", "->", "`finish`?"],
  [rule("remove"), "syntax", "", "a sprite's name"],
  [rule("sound pickpu"), "unknown-name", "pickpu", "`pickup`"],
  [rule("sound bang"), "unknown-name", "bang", "pickup, hit, win, lose"],
  [rule("score += 1 @if coins > 1"), "conditional-effect", "@if", "a rule to itself"],
];

test.each(SLIPS)("%j is one %s", (lines, code, underlined, said) => {
  const source = storyAround([...lines, ...FRAME], "var coins = 3");
  const { diagnostics } = compileText(source);
  expect(diagnostics.map((diagnostic) => diagnostic.code)).toEqual([code]);
  const [{ line, column, endColumn, message, fix }] = diagnostics;
  const characters = [...source.split("\n")[line - 1]];
  expect(characters.slice(column - 1, endColumn && endColumn - 1).join("")).toBe(underlined);
  expect(`${message} ${fix}`).toContain(said);
});

test("one run reports the slips in every part of a level", () => {
  const lines = ["goal: wno", ball("speed: cons"), "on ball touches tpo :> scor += 1; sound bang", ...FRAME];
  expect(compileText(storyAround(lines, "var coins = 3")).diagnostics).toHaveLength(5);
});

test.each([
  [["size: 320x200"], ["SIZE: 320, 200 // small"]],
  [["size: 320 x 200"], ["size: 320×200"]],
  [['sprite a :> look: "🍎"; at: 1, 2'], ["Sprite a: :> look: 🍎 // an apple; At: 1,2"]],
  [['background: "#123"'], ["background: #123"]],
  [rule("remove ball"), [ball(), "ON Ball Touches TOP: :> Remove BALL"]],
])("%j and %j are the same level", (...spellings) => {
  const [first, second] = spellings.map((lines) => compileText(storyAround([...lines, ...FRAME])));
  expect(second.diagnostics).toEqual([]);
  expect(second.bundle.levels[0].rules).toEqual(first.bundle.levels[0].rules);
});

test("constants are folded, and each story expression is one parameter", () => {
  const lines = [
    ball("speed: 2 * pace + round * 10 + score", "angle: 2 * pace + round * 10", "gravity: pace * 2"),
    ...FRAME,
  ];
  const [{ parameters, rules }] = compileText(storyAround(lines, "let pace = 50\nvar round = 1")).bundle.levels;
  expect(parameters).toHaveLength(1);
  expect(rules.sprites[0].speed[0]).toEqual(["+", ["parameter", 0], ["counter", 0]]);
  expect(rules.sprites[0].gravity).toEqual([100, 100]);
});

test("no cut through a level makes the compiler throw, or pass in silence without a bundle", () => {
  const source = storyAround([
    "background: pick(score > 1, #123, #456) scroll 4",
    "skip: score = 1",
    ball("grid: 2x2 at 1, 2 gap 3", "spawn: 1..2 per minute from top", "move: bot expert x @if score > 0"),
    "on ball, ball touches top, ball @if left(ball) > 1 :> bounce ball; sound hit",
    ...FRAME,
  ]);
  for (let cut = source.indexOf("  "); cut < source.indexOf("== start"); cut++) {
    const { bundle, diagnostics } = compileText(source.slice(0, cut) + source.slice(source.indexOf("\n", cut)));
    expect(!bundle).toBe(diagnostics.some(({ severity }) => severity === "error"));
  }
});
