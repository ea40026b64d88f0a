import { expect, test } from "vitest";
import { closest } from "../../compiler/diagnostics/suggest.ts";
import { compileText, renderDiagnostic } from "../../compiler/index.ts";

function rendered(source, options) {
  const { diagnostics, sources } = compileText(source);
  return renderDiagnostic(diagnostics[0], { sourceLine: sources.files[0].line(diagnostics[0].line), ...options });
}

test("a diagnostic gives its place, code, cause, source line and fix", () => {
  expect(rendered("== quay\n-> crosing\n== crossing\n@end")).toBe(`story.adv:2:4: error [unknown-target]
There is no scene or label \`crosing\`.

  2 | -> crosing
    |    ^^^^^^^

Did you mean \`crossing\`?
`);
});

test.each([
  ["wide characters", "日本語 {名前}", 6, 8, 4],
  ["an emoji", "🐝 {bee}", 4, 4, 3],
  ["a joined emoji", "👩‍👩‍👧 {kin}", 8, 4, 3],
  ["a combining mark", "q\u0301 {acute}", 5, 3, 5],
  ["a tab", "a\t{tab}", 4, 5, 3],
])("the caret lines up after %s", (_, line, column, cells, width) => {
  const lines = rendered(`== a\n${line}\n@end`).split("\n");
  expect(lines[0]).toContain(`story.adv:2:${column}:`);
  expect(lines[4]).toBe(`    | ${" ".repeat(cells)}${"^".repeat(width)}`);
});

test.each([
  ["C:\\games", "`C:\\\\games`"],
  ["<- common", "`* @from common`"],
  ["＊ 乗る", /`＊` is a full-width mark.*Type `\*`/s],
  ["－＞ a", /`－＞` is a full-width mark.*Type `->`/s],
])("the warning on the line %s shows what to type", (line, advice) => {
  expect(rendered(`== a\n${line}\n@end`)).toMatch(advice);
});

test("a long line is cut around the place", () => {
  const [, , , shown, carets] = rendered(`== a\n${"word ".repeat(200)}{lost}${" word".repeat(200)}\n@end`).split("\n");
  expect(shown.length).toBeLessThanOrEqual(120);
  expect(shown.slice(carets.indexOf("^"), carets.length)).toBe("lost");
});

test("control characters in the source do not reach the terminal", () => {
  expect(rendered("== a\n\u001b[2J\u009b1m {x\u0007}\n@end").replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("colour is used only when asked for", () => {
  expect(rendered("== a\n{x}\n@end", { colour: true })).toContain("\u001b[31m");
  expect(rendered("== a\n{x}\n@end")).not.toContain("\u001b");
});

test.each([
  ["gian", ["gain", "lose"], "gain"],
  ["LANTRN", ["lamp", "Lantern"], "Lantern"],
  ["sword", ["purse", "horse"], undefined],
  ["x", ["y"], undefined],
])("the suggestion for %s", (written, names, expected) => {
  expect(closest(written, names)).toBe(expected);
});
