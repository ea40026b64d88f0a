import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { compile } from "../../compiler/compile.ts";
import { decodeText } from "../../compiler/source/decode.ts";
import { Story } from "../../runtime/index.ts";
import { bundleAt, bundleOf } from "../support/compile.js";
import { diagnosticsOfTest } from "../support/examples.js";
import { advc, folderWith, ROOT } from "../support/files.js";

const HIGH_1252 = { "€": 0x80, "…": 0x85, "‘": 0x91, "’": 0x92, "“": 0x93, "”": 0x94, "•": 0x95, "–": 0x96, "—": 0x97 };
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const isCode = (line) => /^\s*(story|item|status|image|sound|include|arcade|var|let|@|\||look:)/.test(line);

/** Each gives the file's bytes, or nothing if the text cannot be saved that way. */
const WAYS = {
  "a BOM": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16, little end first": utf16,
  "UTF-16, big end first": (text) => utf16(text).swap16(),
  "Windows-1252": (text) => {
    const codes = Array.from(text, (character) => HIGH_1252[character] ?? character.codePointAt(0));
    return codes.every((code) => code < 256) ? Buffer.from(codes) : undefined;
  },
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  CR: (text) => Buffer.from(text.replaceAll("\n", "\r")),
  tabs: (text) => Buffer.from(text.replace(/^(?: {4})+/gm, (spaces) => "\t".repeat(spaces.length / 4))),
  "no-break spaces": (text) => Buffer.from(text.replace(/^ +/gm, (spaces) => "\u00a0".repeat(spaces.length))),
  "curly quotes": (text) =>
    Buffer.from(
      text.replace(/^.*$/gm, (line) =>
        isCode(line) && !/\\"|[“”]/.test(line) ? line.replace(/"([^"]*)"/g, "“$1”") : line,
      ),
    ),
  "decomposed accents": (text) => Buffer.from(text.normalize("NFD")),
  "spaces at the ends of lines": (text) => Buffer.from(text.replaceAll("\n", "  \n")),
  "no last line end": (text) => Buffer.from(text.trimEnd()),
};

/** All but the columns, which tabs move. */
const essence = ({ code, texts, textIds, story, endings, images }) => ({
  code: JSON.stringify(code),
  texts: JSON.stringify(texts).replace(/,\d+\]/g, "]"),
  textIds,
  story,
  endings,
  images: images.map(({ data }) => data.length),
});

const stories = readdirSync(join(ROOT, "stories")).filter((name) => name !== "tools");

describe.each(stories)("%s", (name) => {
  const folder = join(ROOT, "stories", name);
  const original = bundleAt(join(folder, `${name}.adv`));
  const tests = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".play"));

  test.each(Object.entries(WAYS))("saved with %s, it compiles the same and its tests pass", (_, save) => {
    const resaved = (path) =>
      (/\.(adv|play)$/.test(path) && save(readFileSync(join(folder, path), "utf8"))) ||
      readFileSync(join(folder, path));
    const { bundle, diagnostics } = compile(`${name}.adv`, resaved);
    expect(diagnostics.filter(({ code }) => code !== "legacy-encoding")).toEqual([]);
    expect(essence(bundle)).toEqual(essence(original));
    expect(tests.length).toBeGreaterThan(0);
    for (const path of tests) {
      const bundleNamed = (story) => (join(dirname(path), story) === `${name}.adv` ? bundle : undefined);
      expect(diagnosticsOfTest(decodeText(resaved(path)).text, bundleNamed)).toEqual([]);
    }
  });
});

test.each(Object.entries(WAYS))("accents and typography survive %s", (_, save) => {
  const source = 'var café = "crème"\n== début\n* Payer 5 €\n    “Voilà” — {café}…\n@end\n';
  expect(new Story(bundleOf(save(source))).choose(1).paragraphs).toEqual([{ text: "“Voilà” — crème…" }]);
});

test("other scripts, spaces and decomposed accents work in paths", () => {
  const cwd = folderWith({
    "мои 物語/a tale.adv": 'include "chapître deux.adv"\n== שער\n* 進む -> κήπος',
    [`мои 物語/${"chapître deux.adv".normalize("NFD")}`]: "== ΚΉΠΟΣ\nمرحبا\n@end",
    "мои 物語/my test.play": utf16("story a tale.adv\r\nchoose 進む\r\nexpect text مرحبا\r\nexpect ending κήπος\r\n"),
  });
  expect(advc(["test", "мои 物語"], { cwd })).toMatchObject({ status: 0, stderr: "" });
});

test("UTF-16 with no BOM gets a message that names the cause", () => {
  const cwd = folderWith({ "t.adv": Buffer.from("== a\n@end", "utf16le") });
  expect(advc(["t.adv"], { cwd }).stderr).toContain("save it again as UTF-8");
});
