// Loads a compiled story in a fresh process, then plays it at random for two seconds, reading all of its text.
import { readFileSync } from "node:fs";

const [engine, path] = process.argv.slice(2);
const json = readFileSync(path, "utf8");
let characters = 0;
let dice = 1;
const below = (count) => {
  dice = (Math.imul(dice, 1103515245) + 12345) >>> 0;
  return (dice >>> 16) % count;
};

/** Each engine gives a `load` that returns a function to make one choice. */
const ENGINES = {
  async advc() {
    const { Story } = await import("../../../dist/runtime.mjs");
    return () => {
      const story = new Story(json);
      return () => {
        const { paragraphs, choices } = story.page.waiting ? story.page : story.restart();
        for (const { text } of paragraphs) characters += text.length;
        for (const { text } of choices) characters += text.length;
        story.choose(1 + below(choices.length));
      };
    };
  },
  async ink() {
    const { Story } = await import("inkjs");
    return () => {
      const story = new Story(json);
      return () => {
        characters += story.ContinueMaximally().length;
        if (story.currentChoices.length === 0) {
          story.ResetState();
          characters += story.ContinueMaximally().length;
        }
        for (const { text } of story.currentChoices) characters += text.length;
        story.ChooseChoiceIndex(below(story.currentChoices.length));
      };
    };
  },
};

const load = await ENGINES[engine]();
const started = performance.now();
const choose = load();
const loaded = performance.now();
let choices = 0;
for (; performance.now() - loaded < 2000; choices += 200) for (let i = 0; i < 200; i++) choose();
const perSecond = choices / ((performance.now() - loaded) / 1000);
console.log(JSON.stringify({ loadMs: loaded - started, perSecond, charactersPerChoice: characters / choices }));
