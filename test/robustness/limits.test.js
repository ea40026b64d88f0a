import { expect, test } from "vitest";
import { compile, compileText } from "../../compiler/compile.ts";
import { MAX_ERRORS, MAX_SOURCE_BYTES } from "../../compiler/limits.ts";
import { Story } from "../../runtime/index.ts";
import { bundleOf } from "../support/compile.js";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const scene = (body) => `== a\n${body}\n@end`;

const NESTINGS = {
  blocks: (depth) => scene(`${lines(depth, (i) => `${" ".repeat(i)}@if true`)}\n${" ".repeat(depth)}1`),
  braces: (depth) => scene(`${"{true ? ".repeat(depth)}1${"}".repeat(depth)}`),
  brackets: (depth) => scene(`{${"(".repeat(depth)}1${")".repeat(depth)}}`),
  lets: (depth) => `${lines(depth - 1, (i) => `let n${i} = n${i + 1}`)}\nlet n${depth - 1} = 1\n${scene("{n0}")}`,
};

test.each(Object.entries(NESTINGS))("%s nest 100 deep, and 3,000 deep are refused", (_, make) => {
  expect(new Story(bundleOf(make(100))).page.paragraphs).toEqual([{ text: "1" }]);
  expect(compileText(make(3000)).diagnostics.map(({ code }) => code)).toContain("too-large");
});

test.each([
  ["a very long sum", scene(`{1${" + 1".repeat(100_000)}}`)],
  ["lets that double", `var n0 = 1\n${lines(60, (i) => `let n${i + 1} = n${i} + n${i}`)}\n${scene("{n60}")}`],
])("%s is refused", (_, source) => {
  expect(new Set(compileText(source).diagnostics.map(({ code }) => code))).toEqual(new Set(["too-large"]));
});

test.each([
  ["stars", "a* *b ".repeat(100_000)],
  ["spaces", `a${" ".repeat(500_000)}b`],
  ["quotes", `a ${'"\\'.repeat(200_000)}x`],
  ["arrows, hashes and links", "a -> # [[ << ".repeat(50_000)],
  ["values", "{1} ".repeat(50_000)],
  ["alternatives", `{cycle: ${"a | ".repeat(100_000)}}`],
])("a line of very many %s compiles and plays", (_, line) => {
  expect(new Story(bundleOf(scene(line))).page.paragraphs).toHaveLength(1);
});

test("a very long scene, menu, chain and table compile and play", () => {
  const table = `table T\n  | id | n |\n${lines(5000, (i) => `  | r${i} | ${i} |`)}\nvar t: T = r0\n`;
  const chain = `@set t = random(T where it.n == 4999)\n@if false\n  x\n${lines(5000, (i) => `@elif t.n == ${i}\n  Row ${i}.`)}`;
  const { page } = new Story(
    bundleOf(table + scene(`${chain}\n${lines(200_000, () => "Prose.")}\n${lines(5000, (i) => `* Choice ${i}`)}`)),
  );
  expect([page.paragraphs[0].text, page.paragraphs.length, page.choices.length]).toEqual(["Row 4999.", 200_001, 5000]);
});

test("a file that is all errors stops at the limit", () => {
  expect(compileText(scene(lines(50_000, () => "@nonsense"))).diagnostics).toHaveLength(MAX_ERRORS);
});

test("too much source is refused before it is read as text", () => {
  expect(() => compile("big.adv", () => new Uint8Array(MAX_SOURCE_BYTES + 1))).toThrow("128 MB at most");
});
