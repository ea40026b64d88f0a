// Stories, bundles, saves and tests. Tile maps have their own in test/arcade, and PCX in test/assets.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkBundle, compileText, disassemble, readBundle, renderDiagnostic } from "../../compiler/index.ts";
import { Story } from "../../runtime/index.ts";
import { diagnosticsOfTest } from "../support/examples.js";
import { ROOT } from "../support/files.js";
import { BUNDLES, FILES, fuzz, LIMIT, mutatedJson, mutatedText, playSome, read, SOURCES } from "./mutation.js";

test("a mutated story gives diagnostics, or a valid bundle that plays and saves", LIMIT, () => {
  fuzz(
    (dice) => mutatedText(dice.pick(SOURCES), SOURCES, dice),
    (source, dice) => {
      const { bundle, diagnostics, sources } = compileText(source, FILES);
      for (const found of diagnostics) {
        expect(found.code).not.toBe("too-deep");
        expect(renderDiagnostic(found, { sourceLine: sources.files[0].line(found.line) })).not.toMatch(/undefined|NaN/);
      }
      expect(!bundle).toBe(diagnostics.some(({ severity }) => severity === "error"));
      if (!bundle) return false;
      expect(() => readBundle(JSON.stringify(bundle))).not.toThrow();
      const story = playSome(new Story(bundle), dice);
      expect(story.page.fault?.code).not.toBe("damaged-bundle");
      if (story.page.fault) return true;
      const loaded = new Story(bundle);
      expect(loaded.load(JSON.stringify(story.save()))).toEqual([]);
      expect(loaded.page).toEqual({ ...story.page, events: [] });
      expect(loaded.save()).toEqual(story.save());
      return true;
    },
  );
});

test("a mutated bundle is refused, or plays, disassembles and checks with no crash", LIMIT, () => {
  fuzz(
    (dice) => mutatedJson(dice.pick(BUNDLES), dice),
    (json, dice) => {
      const bundle = readBundle(json);
      disassemble(bundle);
      playSome(new Story(bundle), dice).save();
      checkBundle(bundle, { budgetSeconds: 0.2 });
    },
  );
});

test("a mutated save is refused, or plays on", LIMIT, () => {
  let bundle;
  fuzz(
    (dice) => {
      bundle = dice.pick(BUNDLES);
      return mutatedJson(playSome(new Story(bundle), dice).save(), dice);
    },
    (json, dice) => {
      const story = new Story(bundle);
      story.load(json);
      expect(playSome(story, dice).page.fault?.code).not.toBe("damaged-bundle");
      expect(() => story.load(JSON.stringify(story.save()))).not.toThrow();
    },
  );
});

test("a mutated test passes or gives diagnostics", LIMIT, () => {
  const { bundle } = compileText(read("stories/knight/knight.adv"));
  const tests = readdirSync(join(ROOT, "stories/knight/tests")).map((name) => read(`stories/knight/tests/${name}`));
  const others = [
    ...tests,
    "roll 3\ntype Kim\narcade won score=3\nseed 4\nexpect visits(road) / 0 == 1\nexpect no choice 2",
    'set a = 1, b = "x"\ngoto road\nstart road\nnext\nload {"format":"advc-save"}\nchoose ask.letter',
  ];
  fuzz(
    (dice) => mutatedText(dice.pick(tests), others, dice),
    (text) => diagnosticsOfTest(text, () => bundle).length === 0,
  );
});
