import type { Reporter } from "../diagnostics/reporter.ts";
import { MAX_WAITING_SCENES } from "../limits.ts";
import type { SourceFile } from "../source/sources.ts";
import { CodeParser } from "./code.ts";
import { DeclarationParser, withStrays } from "./declarations.ts";
import { type Line, linesOf, sectionsOf } from "./layout.ts";
import { withMapRows } from "./level-map.ts";
import type { FrontEnd } from "./loader.ts";
import { slice, spanOfPiece } from "./piece.ts";
import { plainSceneName } from "./plain.ts";
import type { SceneHeader } from "./scene-grammar.ts";
import { isDirective, StatementParser } from "./statements.ts";
import { TextParser, trimmed } from "./text.ts";
import type { Body, SceneNode, Tree } from "./tree.ts";
import { withWideIndents } from "./wide-indent.ts";

const LABEL = /@(?:label|id)\b/i;
const KNOWN_OUTSIDE = /@(?:label|id|var|shared)\b/i;

/** Whether a scene's lines matter to nothing before its own turn to be checked, and need no context to be read. */
function canWait(scene: string): boolean {
  return !KNOWN_OUTSIDE.test(scene) && !scene.includes("advc-ignore") && !scene.includes("\u3000");
}

function usageOf(header: string): string {
  if (header.includes("(")) return "== warm(s: Suspect, n: -2..2)";
  return /@in\b/i.test(header)
    ? "== storm @in events @if hour >= 6 @once @priority 1"
    : "== harbour_gate, with one word for a name";
}

function sceneHeader(header: Line, code: CodeParser): SceneHeader {
  const name = plainSceneName(header);
  if (name) return { name, was: [] };
  const opening = (/^=+/.exec(header.text) as string[])[0].length;
  const rest = slice(header, opening);
  const words = { ...rest, text: rest.text.replace(/=+(?=\s*(?:$|@|\/\/))/, (signs) => " ".repeat(signs.length)) };
  const parsed = code.parse("sceneHeader", words, usageOf(words.text));
  if (parsed) return parsed;
  // The name is all of the first word, so that `== 2nd` and `== old-mill` are known as they were meant.
  const line = trimmed(words);
  const first = slice(line, 0, line.text.search(/[\s(]|$/));
  const { parameters, shared } = code.recover("sceneHeader", words) ?? {};
  return { name: { text: first.text, ...spanOfPiece(first) }, was: [], parameters, shared, isBroken: true };
}

function sceneOf(
  header: Line,
  lines: Line[],
  file: SourceFile,
  code: CodeParser,
  statements: StatementParser,
): SceneNode {
  const { at, end, unread } = header;
  const declared = sceneHeader(header, code);
  const bodyOf = (own: Line[]): Body => ({ at, end: own.at(-1)?.end ?? end, body: statements.block(own) });
  if (unread) {
    const parseBody = (): Body => {
      const [section] = sectionsOf(linesOf(unread, []), code.reporter);
      return bodyOf(section.lines);
    };
    return Object.assign({ at, end, body: [], hasNoLabels: true, parseBody }, declared);
  }
  const body = bodyOf(lines);
  return Object.assign(body, declared, {
    hasNoLabels: !LABEL.test(file.text.slice(at - file.base, body.end - file.base)),
  });
}

/** Parses one `.adv` file, whatever other files hold. It always gives a tree. If `isLazy`, scenes that can wait do. */
export function parseFile(file: SourceFile, reporter: Reporter, isLazy = false): Tree {
  const tree: Tree = { declarations: [], scenes: [], ignores: [] };
  const code = new CodeParser(reporter);
  const texts = new TextParser(code);
  const statements = new StatementParser(code, texts);
  const declarations = new DeclarationParser(code, texts);
  const waits = (scene: string): boolean => tree.scenes.length < MAX_WAITING_SCENES && canWait(scene);
  const plain = linesOf(file, tree.ignores, isLazy ? waits : undefined);
  const written = /arcade/i.test(file.text) ? withMapRows(plain) : plain;
  const indented = file.text.includes("\u3000") ? withWideIndents([...written], isDirective) : written;
  for (const { header, lines } of sectionsOf(indented, reporter)) {
    if (header) tree.scenes.push(sceneOf(header, lines, file, code, statements));
    else for (const line of withStrays(lines)) tree.declarations.push(declarations.declaration(line));
  }
  return tree;
}

/** Parses a `.adv` file and all that it includes. Errors go to the loader's reporter. With no cache to fill, it is lazy. */
export const parseStory: FrontEnd = (entry, loader) => {
  const { reporter, cache } = loader;
  const files = [entry];
  const trees: Tree[] = [];
  for (const file of files) {
    const tree = cache?.treeOf(file, reporter, () => parseFile(file, reporter)) ?? parseFile(file, reporter, true);
    trees.push(tree);
    for (const declaration of tree.declarations) {
      const included = declaration.kind === "include" && loader.include(declaration.path);
      if (included) files.push(included);
    }
  }
  if (trees.length === 1) return trees[0];
  return {
    declarations: trees.flatMap(({ declarations }) => declarations),
    scenes: trees.flatMap(({ scenes }) => scenes),
    ignores: trees.flatMap(({ ignores }) => ignores),
  };
};
