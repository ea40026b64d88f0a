import type { CodeParser } from "../syntax/code.ts";
import { type Line, rejectChildren } from "../syntax/layout.ts";
import { closingIf, firstWord, type Keys, look, number, pair, readKey, unknownKey } from "./lines.ts";
import { parseRule } from "./parse-rule.ts";
import { parseSprite, SPRITE_KEYS } from "./parse-sprite.ts";
import type { ArcadeBody, CounterNode } from "./tree.ts";

const LEVEL_KEYS: Keys<ArcadeBody> = {
  size: { usage: "size: 640, 400", read: (cursor, body) => Object.assign(body, { size: pair(cursor, number) }) },
  time: { usage: "time: 60", read: (cursor, body) => Object.assign(body, { time: number(cursor) }) },
  goal: { usage: "goal: won", read: (cursor, body) => Object.assign(body, { goal: cursor.name("an outcome's name") }) },
  skip: {
    usage: "skip: score = 30, lives = 1",
    repeats: true,
    read: (cursor, { skip }) => {
      do {
        const counter = cursor.name("a counter's name");
        if (counter && cursor.expect("=")) skip.push({ counter, value: cursor.expression() });
      } while (cursor.accept(","));
    },
  },
  background: {
    usage: "background: #3a7d44, or background: grass scroll 40",
    read: (cursor, body) => {
      body.background = look(cursor);
      cursor.accept(",");
      body.scroll = cursor.accept("scroll") && number(cursor);
    },
  },
  music: { usage: "music: theme", read: (cursor, body) => Object.assign(body, { music: cursor.expression() }) },
  linger: {
    usage: "linger: true",
    read: (cursor, body) => {
      body.linger = cursor.accept("true") !== undefined;
      if (!body.linger && !cursor.accept("false")) cursor.fail("`true` or `false`");
    },
  },
};

function parseCounter(line: Line, code: CodeParser): CounterNode | undefined {
  const cursor = code.cursor(line, 'counter score "Apples": 0..99 = 0');
  rejectChildren(line, code.reporter);
  cursor?.take();
  const name = cursor?.name("the counter's name");
  if (!cursor || !name) return undefined;
  const label = cursor.literal();
  if (!cursor.accept(":")) cursor.fail("`:` and a range");
  const low = number(cursor);
  cursor.expect("..");
  const high = number(cursor);
  cursor.expect("=");
  const initial = number(cursor);
  const condition = closingIf(cursor);
  return cursor.finish() ? { name, label, range: { low, high }, initial, if: condition } : { name, label };
}

/** Parses the lines that are indented under an `arcade` line. It always gives a body. */
export function parseArcade(header: Line, code: CodeParser): ArcadeBody {
  const body: ArcadeBody = { skip: [], linger: false, counters: [], sprites: [], rules: [], damaged: false };
  const errorsBefore = code.reporter.errorCount;
  const seen = new Set<string>();
  for (const line of header.children) {
    const word = firstWord(line);
    const key = word.text.toLowerCase();
    if (key === "counter") {
      const counter = parseCounter(line, code);
      if (counter) body.counters.push(counter);
    } else if (key === "sprite") {
      const sprite = parseSprite(line, code);
      if (sprite) body.sprites.push(sprite);
    } else if (key === "on") body.rules.push(parseRule(line, code));
    else if (Object.hasOwn(LEVEL_KEYS, key)) readKey(code, line, LEVEL_KEYS, body, seen);
    else if (Object.hasOwn(SPRITE_KEYS, key)) code.reporter.report("level-line-misplaced", word, word.text, "sprite");
    else unknownKey(code, word, [...Object.keys(LEVEL_KEYS), "counter", "sprite", "on"]);
  }
  body.damaged = code.reporter.errorCount > errorsBefore;
  return body;
}
