import { expect, test, vi } from "vitest";
import { dice } from "../bench/make-story.mjs";

const PIECES = `Go on var let item status x it NOT _ 7 , . ; ' " ! ? : = - > -> * # @if { } <> \\ // é`.split(" ");
const FRAMES = [
  (words) => words,
  (words) => `* ${words} -> x`,
  (words) => `* Go -> ${words}`,
  (words) => `== ${words}`,
];

async function parser(knowsPlainLines) {
  vi.resetModules();
  const never = () => undefined;
  if (knowsPlainLines) vi.doUnmock("../../compiler/syntax/plain.ts");
  else
    vi.doMock("../../compiler/syntax/plain.ts", () => ({
      plainProse: never,
      plainChoice: never,
      plainSceneName: never,
      plainSet: never,
      plainExpression: never,
    }));
  const { parseFile } = await import("../../compiler/syntax/parse.ts");
  const { Reporter } = await import("../../compiler/diagnostics/reporter.ts");
  const { Sources } = await import("../../compiler/source/sources.ts");
  return (text) => {
    const reporter = new Reporter(new Sources());
    return [parseFile(reporter.sources.add("story.adv", text), reporter), reporter.diagnostics];
  };
}

test("a line that is known on sight gives the tree that the grammar would", async () => {
  const [quick, thorough] = [await parser(true), await parser(false)];
  const { below, pick } = dice(1);
  for (let run = 0; run < 2000; run++) {
    const words = Array.from(
      { length: 1 + below(4) },
      () => pick(PIECES.slice(0, pick([16, 16, undefined]))) + pick([" ", " ", "", "  "]),
    );
    const source = `== a\n${pick(FRAMES)(words.join("").slice(0, pick([-1, undefined])))}${pick(["", "", "\n  Under."])}`;
    expect(quick(source), source).toEqual(thorough(source));
  }
});

test("so does code that is known on sight", async () => {
  const [quick, thorough] = [await parser(true), await parser(false)];
  const { pick } = dice(1);
  const names = "coins Coins_2 _ x of at held where quietly TRUE it not and in é a.b 7".split(" ");
  const signs = "= += -= == != < <= > >= => =< <> + - !".split(" ");
  const numbers = "0 7 007 2147483648 99999999999999999999 1.5 -1 2x3 x".split(" ");
  const gap = () => pick([" ", " ", " ", " ", "", "  "]);
  for (let run = 0; run < 4000; run++) {
    const code = pick(names) + pick(["", gap() + pick(signs) + gap() + pick(numbers)]);
    const line = pick([`@set ${code}`, `@set ${code} @if lit`, `{${code}}`, `{${code}${gap()}? Yes | No}`]);
    const source = `== a\n${line}${pick(["", "", "\n  Under."])}`;
    expect(quick(source), source).toEqual(thorough(source));
  }
});
