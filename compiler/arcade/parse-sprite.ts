import { type Axes, BOT_SKILLS } from "../../runtime/format/level.ts";
import type { CodeParser } from "../syntax/code.ts";
import type { Cursor } from "../syntax/cursor.ts";
import type { Line } from "../syntax/layout.ts";
import { spanOfPiece } from "../syntax/piece.ts";
import { closingIf, firstWord, type Keys, look, number, oneOf, pair, readKey, spread, unknownKey } from "./lines.ts";
import type { MoveNode, PlacementNode, SpriteNode } from "./tree.ts";

const MOTIONS = ["drift", "player", "player2", "bot", "chase", "flee", "wander"] as const;
const SOURCE = "`top`, `bottom`, `left`, `right` or a sprite's name";

function axes(cursor: Cursor): Axes {
  return cursor.accept("x") ? "x" : cursor.accept("y") ? "y" : "xy";
}

function move(cursor: Cursor, line: Line, code: CodeParser): MoveNode | undefined {
  const span = spanOfPiece(line);
  const kind = oneOf(cursor, code, "a way to move", MOTIONS);
  switch (kind) {
    case "player":
    case "player2":
      return { kind, axes: axes(cursor), ...span };
    case "bot": {
      const skill = oneOf(cursor, code, "a bot's skill", BOT_SKILLS);
      return skill && { kind, skill, axes: axes(cursor), ...span };
    }
    case "chase":
    case "flee": {
      const sprite = cursor.name("a sprite's name");
      return sprite && { kind, sprite, ...span };
    }
    default:
      return kind && { kind, ...span };
  }
}

function spawn(cursor: Cursor, line: Line): PlacementNode | undefined {
  const span = spanOfPiece(line);
  if (cursor.peek()?.text.toLowerCase() === "on" && cursor.peek(1)?.text.toLowerCase() !== "per") {
    cursor.take();
    const from = cursor.expect("fire") && cursor.expect("from") && cursor.name("a sprite's name");
    return from && { kind: "fire", from, ...span };
  }
  const perMinute = spread(cursor);
  const from = cursor.expect("per") && cursor.expect("minute") && cursor.expect("from") && cursor.name(SOURCE);
  return from && { kind: "stream", perMinute, from, ...span };
}

function spreadKey(key: "speed" | "angle" | "gravity", usage: string): Keys<SpriteNode>[string] {
  return { usage, read: (cursor, sprite) => Object.assign(sprite, { [key]: spread(cursor) }) };
}

export const SPRITE_KEYS: Keys<SpriteNode> = {
  look: {
    usage: 'look: "🍎", or look: #c0392b, or an image\'s name',
    read: (cursor, sprite) => Object.assign(sprite, { look: look(cursor) }),
  },
  size: { usage: "size: 48, 32", read: (cursor, sprite) => Object.assign(sprite, { size: pair(cursor, spread) }) },
  speed: spreadKey("speed", "speed: 120, or speed: 90..170"),
  angle: spreadKey("angle", "angle: 180, or angle: -25..25"),
  gravity: spreadKey("gravity", "gravity: 400"),
  if: { usage: "if: round > 1", read: (cursor, sprite) => Object.assign(sprite, { if: cursor.expression() }) },
  at: {
    usage: "at: 320, 360",
    repeats: true,
    read: (cursor, { placements }, line) => {
      const [x, y] = pair(cursor, spread);
      placements.push({ kind: "at", x, y, ...spanOfPiece(line) });
    },
  },
  grid: {
    usage: "grid: 10, 4 at 50, 40 gap 6",
    repeats: true,
    read: (cursor, { placements }, line) => {
      const cells = pair(cursor, number);
      cursor.expect("at");
      const origin = pair(cursor, number);
      const gap = cursor.accept("gap") && number(cursor);
      placements.push({ kind: "grid", numbers: [...cells, ...origin], gap, ...spanOfPiece(line) });
    },
  },
  spawn: {
    usage: "spawn: 40 per minute from top, or spawn: on fire from ship",
    repeats: true,
    read: (cursor, { placements }, line) => {
      const placement = spawn(cursor, line);
      if (placement) placements.push(placement);
    },
  },
  move: {
    usage: "move: player x, or move: bot average, or move: chase ship @if round > 1",
    repeats: true,
    read: (cursor, { moves }, line, code) => {
      const node = move(cursor, line, code);
      if (node) moves.push({ ...node, if: closingIf(cursor) });
    },
  },
};

export function parseSprite(line: Line, code: CodeParser): SpriteNode | undefined {
  const cursor = code.cursor(line, "sprite apple, with its keys indented below");
  cursor?.take();
  const name = cursor?.name("the sprite's name");
  cursor?.accept(":");
  cursor?.finish();
  const sprite: SpriteNode = { name: name ?? firstWord(line), placements: [], moves: [] };
  const seen = new Set<string>();
  for (const child of line.children) {
    const word = firstWord(child);
    const key = word.text.toLowerCase();
    if (Object.hasOwn(SPRITE_KEYS, key)) readKey(code, child, SPRITE_KEYS, sprite, seen);
    else if (["on", "sprite", "counter"].includes(key))
      code.reporter.report("level-line-misplaced", word, word.text, "level");
    else unknownKey(code, word, Object.keys(SPRITE_KEYS));
  }
  return name && sprite;
}
