import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compileText } from "../../compiler/compile.ts";
import { Reporter, TooManyErrors } from "../../compiler/diagnostics/reporter.ts";
import { MAX_ERRORS, MAX_WAITING_SCENES } from "../../compiler/limits.ts";
import { Sources } from "../../compiler/source/sources.ts";
import { ParseCache } from "../../compiler/syntax/cache.ts";
import { parseFile } from "../../compiler/syntax/parse.ts";
import { dice } from "../bench/make-story.mjs";
import { readCases } from "./cases.js";

const CASES = readdirSync(import.meta.dirname)
  .filter((name) => name.endsWith(".cases"))
  .flatMap((name) => readCases(readFileSync(new URL(name, import.meta.url), "utf8")));

/** Lines that bear on where a scene ends, or on what the rest of the story needs of it. */
const LINES = [
  "",
  "// A comment.",
  "// advc-ignore unreachable-scene",
  "// advc-ignore no-such-code",
  "== added",
  "  == indented",
  "\t==",
  "\u00a0== after_a_hard_space",
  "== listed @SHARED",
  "\u3000@pause",
  "@LABEL here",
  "@var n = 1",
  "* Stay @id stay",
  "   Too far in.",
  'arcade maze "Maze"\n  map:\n    ====\n    =..=',
];

function expectSameAsEager(source, files) {
  const [lazy, eager] = [{}, { cache: new ParseCache() }].map((options) => {
    const { bundle, diagnostics } = compileText(source, files, options);
    return { bundle, diagnostics };
  });
  expect(lazy, source).toEqual(eager);
}

test("only the scenes that no other depends on wait to be parsed", () => {
  const reporter = new Reporter(new Sources());
  const source = "== a\n-> b.x\n== b\n@label x\n-> c\n== c\n@var n = 1\n-> d\n== d\n* @from e\n== e @shared\n* Go -> a";
  const { scenes } = parseFile(reporter.sources.add("story.adv", source), reporter, true);
  expect(scenes.filter(({ parseBody }) => parseBody).map(({ name }) => name.text)).toEqual(["a", "d"]);
});

test("a runaway file of faulty scenes is refused while it is parsed", () => {
  const reporter = new Reporter(new Sources());
  const file = reporter.sources.add("story.adv", "== a\n@x\n".repeat(MAX_WAITING_SCENES + 2 * MAX_ERRORS));
  expect(() => void parseFile(file, reporter, true)).toThrow(TooManyErrors);
});

test("a story gives the same bundle and messages whenever its scenes are parsed", () => {
  const { below, pick } = dice(1);
  for (const { source, files } of CASES) {
    expectSameAsEager(source, files);
    for (let run = 0; run < 3; run++) {
      const lines = source.split("\n");
      lines.splice(below(lines.length + 1), 0, pick(LINES));
      expectSameAsEager(lines.join("\n"), files);
    }
  }
});
