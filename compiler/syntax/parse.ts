import type { FrontEnd } from "../source/loader.ts";
import { CodeParser } from "./code.ts";
import { DeclarationParser, withStrays } from "./declarations.ts";
import { type Line, sectionsOf } from "./layout.ts";
import { slice, spanOfPiece } from "./piece.ts";
import { StatementParser } from "./statements.ts";
import { TextParser } from "./text.ts";
import type { SceneNode, Tree } from "./tree.ts";

function sceneHeader(header: Line, code: CodeParser): Pick<SceneNode, "name" | "was"> {
  const opening = (/^=+/.exec(header.text) as string[])[0].length;
  const rest = slice(header, opening);
  const words = { ...rest, text: rest.text.replace(/=+(?=\s*(?:$|@|\/\/))/, (signs) => " ".repeat(signs.length)) };
  const parsed = code.parse("sceneHeader", words, "== harbour_gate, with one word for a name");
  return parsed ?? { name: { text: words.text.trim().split(/\s/, 1)[0], ...spanOfPiece(header) }, was: [] };
}

/** Parses a `.adv` file and all that it includes. It always gives a tree; errors go to the loader's reporter. */
export const parseStory: FrontEnd = (entry, loader) => {
  const tree: Tree = { declarations: [], scenes: [], ignores: [] };
  const code = new CodeParser(loader.reporter);
  const texts = new TextParser(code);
  const statements = new StatementParser(code, texts);
  const files = [entry];
  for (const file of files) {
    const declarations = new DeclarationParser(code, texts);
    for (const { header, lines } of sectionsOf(file, loader.reporter, tree.ignores)) {
      if (header) {
        const { name, was } = sceneHeader(header, code);
        tree.scenes.push({
          name,
          was,
          body: statements.block(lines),
          at: header.at,
          end: (lines.at(-1) ?? header).end,
        });
        continue;
      }
      for (const line of withStrays(lines)) {
        const declaration = declarations.declaration(line);
        if (declaration) tree.declarations.push(declaration);
        const included = declaration?.kind === "include" && loader.include(declaration.path);
        if (included) files.push(included);
      }
    }
  }
  return tree;
};
