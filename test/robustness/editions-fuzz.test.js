// What passes between two editions or two languages of a story: saves, lasting values, `--since` files and .po files.
import { expect, test } from "vitest";
import { checkBundle, compileText, readBundle } from "../../compiler/index.ts";
import { inLanguage, languagesOf, Story } from "../../runtime/index.ts";
import { filled, stringsOf } from "../translation/support.js";
import { BUNDLES, FILES, fuzz, LIMIT, mutatedJson, mutatedText, playSome, SOURCES } from "./mutation.js";

const STORIES = [...new Set(SOURCES)].flatMap((source) => {
  const { bundle } = compileText(source, FILES);
  return bundle ? { source, bundle } : [];
});

/** A story, and an edit of it that compiles. */
function twoEditions(dice) {
  for (;;) {
    const { source, bundle } = dice.pick(STORIES);
    const edit = mutatedText(source, SOURCES, dice);
    const edited = compileText(edit, FILES).bundle;
    if (edited) return { bundle, edited, sources: `${source}\n--- edited\n${edit}` };
  }
}

function expectToPlayOn(story, dice) {
  expect(playSome(story, dice).page.fault?.code).not.toBe("damaged-bundle");
  expect(() => story.load(JSON.stringify(story.save()))).not.toThrow();
}

test("a mutated save is refused by an edited story, which stays as it was, or plays on there", LIMIT, () => {
  let editions;
  fuzz(
    (dice) => {
      editions = twoEditions(dice);
      return mutatedJson(playSome(new Story(editions.bundle), dice, 12).save(), dice);
    },
    (json, dice) => {
      const story = new Story(editions.edited, { retell: dice.below(2) === 0 });
      const before = story.save();
      try {
        story.load(json);
      } catch (error) {
        expect(story.save()).toEqual(before);
        throw error;
      }
      expectToPlayOn(story, dice);
    },
    1 / 2,
  );
});

test("--since takes any edit of a story, and refuses or takes any mutated bundle", LIMIT, () => {
  let editions;
  fuzz(
    (dice) => {
      editions = twoEditions(dice);
      return dice.below(3) ? mutatedJson(editions.bundle, dice) : JSON.stringify(editions.bundle);
    },
    (json) => {
      const { diagnostics } = checkBundle(editions.edited, { since: readBundle(json), budgetSeconds: 0.2 });
      expect(diagnostics.map(({ message }) => message).join(), editions.sources).not.toMatch(/undefined|NaN/);
    },
    1 / 4,
  );
});

test("mutated lasting values are put right, and play goes on", LIMIT, () => {
  const bundles = BUNDLES.filter(({ slots }) => slots.some(({ lasting }) => lasting));
  let bundle;
  fuzz(
    (dice) => {
      bundle = dice.pick(bundles);
      return mutatedJson(playSome(new Story(bundle), dice).lasting, dice);
    },
    (json, dice) => {
      const story = new Story(bundle, { lasting: JSON.parse(json) });
      const types = (each) => Object.entries(each.lasting).map(([name, value]) => [name, typeof value]);
      expect(types(story)).toEqual(types(new Story(bundle)));
      expectToPlayOn(story, dice);
      return JSON.stringify(new Story(bundle).lasting) === json;
    },
    1 / 4,
  );
});

const CATALOGUES = STORIES.map(({ source }) => {
  const blank = stringsOf(source, undefined, "pl", FILES);
  return { source, po: blank.split("\n\n#. The player's")[0] };
});

const withPolish = (source, po) => compileText(source, { ...FILES, "pl.po": po }, { translation: ["source", "pl.po"] });

test("a mutated translation gives diagnostics in its own file, or changes nothing but the words", LIMIT, () => {
  let source;
  fuzz(
    (dice) => {
      const picked = dice.pick(CATALOGUES);
      source = picked.source;
      return filled(picked.po, ({ msgid }) => (dice.below(3) ? msgid : mutatedText(msgid, SOURCES, dice)));
    },
    (po, dice) => {
      const { bundle, diagnostics } = withPolish(source, po);
      for (const { severity, file, message } of diagnostics) {
        if (severity === "error") expect(file, message).toBe("pl.po");
        expect(message).not.toMatch(/undefined|NaN/);
      }
      if (!bundle) return false;
      const story = playSome(new Story(readBundle(JSON.stringify(bundle))), dice);
      if (story.page.fault) return true;
      const other = new Story(inLanguage(bundle, "pl"));
      expect(other.load(story.save(), story.lasting)).toEqual([]);
      expect(other.variables).toEqual(story.variables);
      expectToPlayOn(other, dice);
      return true;
    },
    1 / 2,
  );
});

test("a mutated bundle with two languages is refused, or plays in each", LIMIT, () => {
  const bundles = CATALOGUES.flatMap(
    ({ source, po }) =>
      withPolish(
        source,
        filled(po, ({ msgid }) => `${msgid} tak`),
      ).bundle ?? [],
  );
  fuzz(
    (dice) => {
      const { translations, original, answers, words, ...rest } = dice.pick(bundles);
      return JSON.stringify({ ...rest, ...JSON.parse(mutatedJson({ translations, original, answers, words }, dice)) });
    },
    (json, dice) => {
      const bundle = readBundle(json);
      for (const language of languagesOf(bundle)) playSome(new Story(inLanguage(bundle, language)), dice).save();
    },
    1 / 2,
  );
});
