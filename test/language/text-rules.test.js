import { expect, test } from "vitest";
import { compileText } from "../../compiler/compile.ts";
import { categoriesOf, hasCategory, knownLanguage } from "../../compiler/semantics/language.ts";
import { Story } from "../../runtime/index.ts";
import { foldAnswer } from "../../runtime/vm/answers.ts";
import { Evaluator } from "../../runtime/vm/evaluate.ts";
import { dice } from "../bench/make-story.mjs";
import { bundleOf } from "../support/compile.js";

const letters = [..."abcdefghijklmnopqrstuvwxyz"];
const LANGUAGES = letters.flatMap((a) => letters.map((b) => a + b)).filter(knownLanguage);

test("the compiled plural rules are CLDR's, in every language with a two-letter tag", () => {
  const { below } = dice(1);
  const numbers = [
    ...Array.from({ length: 240 }, (_, n) => n - 20),
    ...Array.from({ length: 200 }, () => below(2000) * 10 ** below(7)),
    2147483647,
  ];
  expect(LANGUAGES.length).toBeGreaterThan(100);
  for (const language of [...LANGUAGES, "pt-PT"]) {
    const rules = new Intl.PluralRules(language);
    const state = { values: [0] };
    const evaluator = new Evaluator({ lookups: [], texts: [] }, state);
    const tests = categoriesOf(language).map((category) => [category, hasCategory(["get", 0], category, language)]);
    const found = numbers.map((number) => {
      state.values[0] = number;
      return tests.flatMap(([category, test]) => (evaluator.value(test) ? category : [])).join();
    });
    expect(found, language).toEqual(numbers.map((number) => rules.select(number)));
  }
});

test.each([
  [undefined, "a, b and i"],
  ["en", "a, b and i"],
  ["English", "a, b and i"],
  ["not a tag!", "a, b and i"],
  ["tlh", "a, b and i"],
  ["en_US", "a, b, and i"],
  ["fr", "a, b et i"],
  ["es", "a, b e i"],
  ["ja", "a、b、i"],
])("a list in the language %s is %s", (language, expected) => {
  const story = `story "T"\n${language ? `  language: ${language}\n` : ""}table T\n  |id|\n  |a|\n  |b|\n  |i|\n== s\n{list t in T: {t}}\n@end`;
  expect(new Story(bundleOf(story)).page.paragraphs[0].text).toBe(expected);
});

test.each([
  ["Piano", "  p i a n o!! "],
  ["Café", "CAFE"],
  ["l’été", "L'ete"],
  ["Straße", "STRASSE"],
  ["Łódź", "lodz"],
  ["ΟΔΥΣΣΕΎΣ", "οδυσσευς"],
  ["İstanbul", "istanbul"],
  ["ＰＩＡＮＯ。", "piano"],
  ["ice-cream", "Ice Cream"],
  ["R2-D2", "r2d2"],
  ["catch-22", "Catch 22"],
  ["−1,5", "-1.5"],
  ["1,000", "1000"],
  ["1,2,3", "1 2 3"],
  ["42.", "42"],
  ["ｶｷﾞ", "カギ"],
])("%s matches %s", (one, other) => expect(foldAnswer(one)).toBe(foldAnswer(other)));

test.each([
  ["かぎ", "かき"],
  ["-1.5", "15"],
  ["-5", "5"],
  ["1.5", "15"],
  ["1,5", "15"],
  [".5", "5"],
  ["й", "и"],
  ["काम", "कम"],
  ["C++", "C"],
  ["🎹", "🎻"],
])("%s does not match %s", (one, other) => expect(foldAnswer(one)).not.toBe(foldAnswer(other)));

test.each([
  ["{by m: a: x | b: y} {plural n: one: x | other: y} {T.r.note}", []],
  ["x #tag", ["annotations"]],
  ["@divider", ["annotations"]],
  ["{list t in T: x}", ["list"]],
  ['{matches(s, "a")}', ["matches"]],
])("%s needs the features %j", (line, features) => {
  const story = `var m: a | b = a\nvar n = 1\nvar s = ""\ntable T\n  | id | note: prose |\n  | r | "*x*" |\n== s\n${line}\n@end`;
  expect(bundleOf(story).features).toEqual(features);
});

test("cells of prose that double each other are refused at once", () => {
  const rows = Array.from({ length: 60 }, (_, n) => `  | r${n} | "${n ? `{T.r${n - 1}.note}`.repeat(2) : "x"}" |`);
  const { diagnostics } = compileText(`table T\n  | id | note: prose |\n${rows.join("\n")}\n== s\n{T.r59.note}\n@end`);
  expect(diagnostics.map(({ code }) => code)).toEqual(["too-large"]);
});

test("no jumble of the text forms crashes the compiler, or the story that it makes", { tags: "slow" }, () => {
  const pieces = [
    "{",
    "}",
    "{by m:",
    "{plural n:",
    "{list t in T:",
    " a:",
    " b:",
    " else:",
    " one:",
    " other:",
    "|",
    "*",
    '"',
  ];
  pieces.push(
    "{t.note}",
    "{cap(T.r.note)}",
    "{it}",
    " #t",
    " #id:x",
    " #a:b/c",
    "ada: ",
    "<>",
    "\\",
    " ",
    "x",
    " @because ",
    " @needs n > 1",
  );
  const openings = ["", "", "* ", "@heading ", "@divider", "@verse\n  ", "ada: "];
  let played = 0;
  for (let seed = 0; seed < Number(process.env.ADVC_FUZZ ?? 1500); seed++) {
    const { below, pick } = dice(seed);
    const jumble = () => Array.from({ length: below(7) }, () => pick(pieces)).join("");
    const [name, cell] = [0, 1].map(() => (below(4) ? "x" : jumble()));
    const source = `character ada "${name}"\nvar m: a | b = a\nvar n = 1\ntable T\n  | id | note: prose |\n  | r | "${cell}" |\n== s\n${pick(openings)}${jumble()}\n@end`;
    const { bundle, diagnostics } = compileText(source);
    expect(JSON.stringify(diagnostics), source).not.toMatch(/undefined|too-deep/);
    if (bundle) expect(new Story(JSON.stringify(bundle)).page.fault?.code, source).not.toBe("damaged-bundle");
    played += +!!bundle;
  }
  expect(played).toBeGreaterThan(200);
});
