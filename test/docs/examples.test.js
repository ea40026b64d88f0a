import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { compile } from "../../compiler/compile.ts";
import { Reporter } from "../../compiler/diagnostics/reporter.ts";
import { Sources } from "../../compiler/source/sources.ts";
import { ParseCache } from "../../compiler/syntax/cache.ts";
import { Loader } from "../../compiler/syntax/loader.ts";
import { parseStory } from "../../compiler/syntax/parse.ts";
import { PICTURE, SOUND } from "../support/assets.js";
import { diagnosticsOfTest } from "../support/examples.js";
import { advc, ROOT } from "../support/files.js";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
const read = (page) => readFileSync(join(ROOT, page), "utf8");

/** Any asset that an example names is there. */
const readerOf = (source) => (path) => {
  if (path === "story.adv") return Buffer.from(source);
  return /\.(wav|mp3|ogg)$/.test(path) ? SOUND : Buffer.from(/\.(css|adv)$/.test(path) ? "" : PICTURE);
};

function parseErrors(source) {
  const loader = new Loader(readerOf(source), new Reporter(new Sources()), new ParseCache());
  parseStory(loader.entry("story.adv"), loader);
  return loader.reporter.diagnostics;
}

/** A fragment is declarations, the lines of a scene, or the lines of a level. */
function fragmentErrors(source) {
  const settings = [source, `== scene\n${source}`, `arcade level "Level"\n${source.replace(/^/gm, "  ")}`];
  return settings.map(parseErrors).sort((a, b) => a.length - b.length)[0];
}

describe.each(PAGES)("%s", (page) => {
  test("its stories compile, its fragments parse, and its tests pass on the story above them", () => {
    let bundle;
    const problems = [...read(page).matchAll(/^```(adv|adv fragment|play)\n([\s\S]*?)^```/gm)].flatMap(
      ([, kind, source]) => {
        if (kind === "adv fragment") return fragmentErrors(source);
        if (kind === "play")
          return diagnosticsOfTest(/^story /m.test(source) ? source : `story above\n${source}`, () => bundle);
        const compiled = compile("story.adv", readerOf(source));
        bundle = compiled.bundle;
        return compiled.diagnostics;
      },
    );
    expect(problems).toEqual([]);
  });

  test("its links lead somewhere", () => {
    const prose = read(page).replace(/^```[\s\S]*?^```|`[^`\n]*`/gm, "");
    const broken = [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      if (!existsSync(join(ROOT, target))) return true;
      const slug = (heading) =>
        heading
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .trim()
          .replaceAll(" ", "-");
      return (
        anchor &&
        !read(target)
          .match(/^#+ .*/gm)
          .map(slug)
          .includes(anchor)
      );
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test("the README lists every page of the manual", () => {
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("the command line's page has every command and flag", () => {
  const commands = [...advc(["--help"]).stdout.matchAll(/^ {2}(?!help)([a-z]+) /gm)].map(([, name]) => name);
  const flags = commands.flatMap((name) => advc([name, "--help"]).stdout.match(/(?<=^ {2}(?:-\w, )?)--[a-z-]+/gm));
  expect(commands).toContain("build");
  expect(
    [...commands.map((name) => `advc ${name}`), ...flags].filter((word) => !read("docs/cli.md").includes(word)),
  ).toEqual([]);
});
