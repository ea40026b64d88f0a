import { closest } from "../diagnostics/suggest.ts";
import type { CodeParser } from "../syntax/code.ts";
import type { Cursor } from "../syntax/cursor.ts";
import { type Line, rejectChildren } from "../syntax/layout.ts";
import { spanOfPiece } from "../syntax/piece.ts";
import type { Name } from "../syntax/tree.ts";
import { closingIf, firstWord } from "./lines.ts";
import type { EffectNode, RuleNode, TriggerNode } from "./tree.ts";

const USAGE = {
  remove: "remove apple",
  bounce: "bounce ball",
  block: "block walker",
  spawn: "spawn ball",
  sound: "sound pickup",
  finish: "finish won",
};
const VERBS = Object.keys(USAGE) as (keyof typeof USAGE)[];
const ASSIGNMENTS = ["=", "+=", "-="];

/** Words that other engines, or scenes, use for an effect. */
const HABITS = new Map([
  ["destroy", "remove"],
  ["kill", "remove"],
  ["delete", "remove"],
  ["create", "spawn"],
  ["play", "sound"],
  ["@sound", "sound"],
  ["end", "finish"],
  ["@end", "finish"],
  ["->", "finish"],
]);

function names(cursor: Cursor, expected: string): Name[] {
  const list: Name[] = [];
  do {
    const name = cursor.name(expected);
    if (name) list.push(name);
  } while (cursor.accept(","));
  return list;
}

function trigger(cursor: Cursor): TriggerNode {
  const second = cursor.peek(1)?.text.toLowerCase() ?? "";
  if (cursor.peek()?.text.toLowerCase() === "time" && second === "up") {
    cursor.take();
    cursor.take();
    return { kind: "time" };
  }
  // No condition has two names in a row, so `on ball hits wall` is a touch with a slip in it.
  const isWord = (text = ""): boolean => /^[\p{ID_Start}_]/u.test(text) && !/^(and|or|not)$/i.test(text);
  if (!isWord(cursor.peek()?.text) || !(second === "," || isWord(second))) {
    return { kind: "condition", condition: cursor.expression() };
  }
  const sprites = names(cursor, "a sprite's name");
  const others = cursor.expect("touches") ? names(cursor, "a sprite's name or an edge") : [];
  return { kind: "touch", sprites, others, if: closingIf(cursor) };
}

function effect(line: Line, code: CodeParser): EffectNode | undefined {
  const span = spanOfPiece(line);
  const word = firstWord(line);
  const lower = word.text.toLowerCase();
  const verb = VERBS.find((known) => known === lower);
  const cursor = code.cursor(line, verb ? USAGE[verb] : "score += 1");
  rejectChildren(line, code.reporter);
  if (!cursor) return undefined;
  let node: EffectNode | undefined;
  if (ASSIGNMENTS.includes(cursor.peek(1)?.text ?? "")) {
    const counter = cursor.name("a counter's name");
    const operator = cursor.take()?.text ?? "=";
    node = counter && { kind: "set", counter, operator, value: cursor.expression(), ...span };
  } else if (!verb) {
    const suggestion = lower === "@set" ? line.text.slice(4).trim() : (HABITS.get(lower) ?? closest(lower, VERBS));
    code.reporter.report("unknown-effect", word, word.text, suggestion);
    return undefined;
  } else {
    cursor.take();
    if (verb === "sound") node = { kind: verb, sound: cursor.expression(), ...span };
    else {
      const name = cursor.name(verb === "finish" ? "a name for the outcome" : "a sprite's name");
      node = name && { kind: verb, name, ...span };
    }
  }
  const condition = cursor.failed ? undefined : cursor.accept("@if");
  if (condition) code.reporter.report("conditional-effect", condition);
  else cursor.finish();
  return node;
}

export function parseRule(line: Line, code: CodeParser): RuleNode {
  const cursor = code.cursor(line, "on basket touches apple, or on score >= 30, or on time up");
  cursor?.take();
  const node = cursor && trigger(cursor);
  cursor?.accept(":");
  const isGood = cursor?.finish();
  if (isGood && line.children.length === 0) code.reporter.report("empty-rule", spanOfPiece(line));
  return {
    trigger: node && isGood ? node : { kind: "invalid" },
    effects: line.children.flatMap((child) => effect(child, code) ?? []),
    ...spanOfPiece(line),
  };
}
