import { expect, test } from "vitest";
import { bundleOf } from "../support/compile.js";
import { diagnosticsOfTest } from "../support/examples.js";

const bundle = bundleOf("var ending = true\n== stall\n* 30 coins\n* Pay 5 coins\n@end");
const run = (line) => diagnosticsOfTest(`story s.adv\n${line}`, () => bundle);

test.each([
  ["expect choice 2", []],
  ["expect choice 30", []],
  ["expect no choice 3", []],
  ["expect choice 3", ["failed-expectation"]],
  ["expect no choice 5", []],
  ['expect no choice "Pay"', ["failed-expectation"]],
  ["expect no choice Pay // too poor", ["failed-expectation"]],
  ["expect no choice “Steal” // too honest", []],
  ['expect enabled choice "Pay 5 coins"', []],
  ["expect ending", []],
])("%s", (line, codes) => {
  expect(run(line).map(({ code }) => code)).toEqual(codes);
});

test.each(["choice", "no choice", "enabled choice", "disabled choice"])("`expect %s` alone asks which", (form) => {
  expect(run(`expect ${form}`)).toMatchObject([
    { code: "bad-test", message: expect.stringContaining("which choice to look for") },
  ]);
});
