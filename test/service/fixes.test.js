import { expect, test } from "vitest";
import { compileText } from "../../compiler/compile.ts";
import { serviceOver } from "./support.js";

const WHOLE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
const scene = (lines) => `var coins = 0\nvar met = false\n== quay\n${lines}\n@end\n`;

test.each([
  ["unknown-target", scene("-> qauy @if met"), "Change it to `quay`", "-> quay @if met"],
  ["unknown-target", scene("* Sail -> crossing"), "Start a scene `crossing`", "@end\n\n== crossing\n@unfinished\n"],
  ["unknown-name", scene("{cions}"), "Change it to `coins`", "{coins}"],
  [
    "unknown-name",
    scene("@gain lantern"),
    'Declare it: `item lantern "the lantern"`',
    'false\nitem lantern "the lantern"\n== quay',
  ],
  ["unknown-name", "== a\n@end @if lucky\n@end\n", "Declare it: `var lucky = false`", "var lucky = false\n\n== a"],
  ["unknown-name", scene('@input name "Who?"'), 'Declare it: `var name = ""`', 'var name = ""\n== quay'],
  ["unknown-name", scene('@set name = "Kim"'), 'Declare it: `var name = ""`', 'var name = ""\n== quay'],
  ["unknown-name", scene("@set wet = true"), "Declare it: `var wet = false`", "var wet = false\n== quay"],
  ["unknown-function", scene("{sen(quay)}"), "Change it to `seen`", "{seen(quay)}"],
  ["unknown-directive", scene("@ste coins = 1"), "Change it to `@set`", "@set coins = 1"],
  ["unknown-directive", scene("@someone wrote"), "Show it as text", "\\@someone"],
  ["unknown-modifier", scene("* Go @onec"), "Change it to `@once`", "* Go @once"],
  ["unknown-declaration", "vra x = 1\n== a\n@end\n", "Change it to `var`", "var x = 1"],
  ["unknown-declaration", "It begins.\n@end\n", "Start a scene here", "== start\nIt begins."],
  ["unknown-key", 'story "A"\n  autor: me\n== a\n@end\n', "Change it to `author`", "  author: me"],
  ["unknown-text-form", scene("{cylce: a | b}"), "Change it to `cycle`", "{cycle: a | b}"],
  ["foreign-operator", scene("@end @if met&&met"), "Change it to `and`", "met and met"],
  ["foreign-operator", scene("@end @if !met"), "Change it to `not`", "not met"],
  ["foreign-syntax", scene("~ coins = 2"), "Change it to `@set coins = 2`", "\n@set coins = 2\n"],
  ["unclosed-string", scene('@emit "bell  '), 'Close it with `"`', '"bell"'],
  ["unmatched-brace", scene("A } here"), "Show it as text", "A \\} here"],
  ["jump-in-prose", scene("* Go\n    You go. -> quay"), "Put it on a line of its own", "    You go.\n    -> quay"],
  [
    "runs-off-end",
    "== a\n  Hello.\n  -> b @if seen(b)\n\n// Next\n== b\n@end\n",
    "Finish the scene with `@end`",
    "seen(b)\n  @end\n\n// Next",
  ],
  [
    "unreachable-scene",
    "== a\n@end\n== b\n@end\n",
    "Silence this `unreachable-scene`",
    "// advc-ignore unreachable-scene\n== b",
  ],
])("%s in %j", (code, text, title, result) => {
  for (const lineEnd of ["\n", "\r\n"]) {
    const { service, uri, after } = serviceOver({ "story.adv": text.replaceAll("\n", lineEnd) });
    const actions = service.actions(uri("story.adv"), WHOLE, false);
    const action = actions.find((each) => each.title === title);
    expect(action?.diagnostics[0].code, actions.map((each) => each.title).join("; ")).toBe(code);
    const mended = after(action.edit)["story.adv"];
    expect(mended).toContain(result.replaceAll("\n", lineEnd));
    expect(compileText(mended).diagnostics.filter((left) => left.code === code || left.severity === "error")).toEqual(
      [],
    );
  }
});
