import type { Expression, Instruction, TextPart } from "./code.ts";
import type { Shape } from "./shape.ts";

// Validation, the JSON Schema, the disassembler and the docs all read these tables.
// Meanings stand apart from operands so that a page carries only the operands.

type OpOf<Node> = Extract<Node, unknown[]>[0] & string;

const E = "expression";

export const INSTRUCTIONS: Record<Instruction[0], Shape[]> = {
  say: ["#texts", "int"],
  set: ["#slots", E],
  give: ["#items", E, "bool"],
  visit: ["#slots"],
  jump: ["forward"],
  unless: [E, "forward"],
  goto: ["#code", "?#scenes"],
  leave: ["#code", "?#scenes"],
  call: ["#code", "?#scenes", "string"],
  return: [],
  menu: [["choice"]],
  random: [["branch"]],
  roll: ["#slots", E, E],
  chance: ["#slots", E],
  draw: ["#slots", E],
  assert: [E],
  stage: ["layer", E],
  sound: [E],
  emit: ["string", [E]],
  input: ["#slots", "#texts", "string"],
  pause: ["string"],
  play: ["#levels", ["forward"], "string"],
  end: ["#endings", "string"],
};

const ONE: Shape[] = [E];
const TWO: Shape[] = [E, E];

export const EXPRESSIONS: Record<OpOf<Expression>, Shape[]> = {
  get: ["#slots"],
  text: ["#texts"],
  at: ["#lookups", E],
  "+": TWO,
  "-": TWO,
  "*": TWO,
  "/": TWO,
  "%": TWO,
  "==": TWO,
  "!=": TWO,
  "<": TWO,
  "<=": TWO,
  ">": TWO,
  ">=": TWO,
  min: TWO,
  max: TWO,
  and: TWO,
  or: TWO,
  not: ONE,
  abs: ONE,
  cap: ONE,
  bool: ONE,
  count: [[E]],
  pick: [E, E, E],
  change: [],
};

const SEQUENCE: Shape[] = ["#slots", ["template"]];

export const TEXT_PARTS: Record<OpOf<TextPart>, Shape[]> = {
  show: ONE,
  if: [E, "template", "?template", "int"],
  first: SEQUENCE,
  cycle: SEQUENCE,
  any: SEQUENCE,
  deck: SEQUENCE,
  em: ["template"],
  strong: ["template"],
};

export const INSTRUCTION_MEANINGS: Record<Instruction[0], string> = {
  say: "Show a text as a paragraph. Glue bit 1 joins it to the text before, bit 2 to the text after.",
  set: "Store a value in a slot, clamped to the slot's range.",
  give: "Set an item's slot, clamped. If it changed and the flag is set, show its gained or lost message.",
  visit: "Add 1 to a visit count.",
  jump: "Go forward, to leave a block.",
  unless: "Go forward if the condition is false.",
  goto: "Go anywhere, and count a visit to the scene if one is given.",
  leave: "Drop all callers, then as `goto`.",
  call: "Remember the next instruction, then as `goto`. The key names the call in saves.",
  return: "Go back to the latest caller.",
  menu: "Stop for a choice. With none to pick, take the first open choice that has no text, or fault.",
  random: "Throw for one of the open branches, by weight.",
  roll: "Throw a die from low to high into a slot.",
  chance: "Throw a percentage, and store 1 or 0 in a slot.",
  draw: "Throw for one of the slot's named values for which the condition holds while the slot has that value.",
  assert: "Fault if the claim is false.",
  stage: "Set the backdrop (0), a figure (1 to 3) or the music (4) to an asset's index, or to -1 for none.",
  sound: "Play the sound with that index.",
  emit: "Hand an event to the host.",
  input: "Stop for a line of text, and store it in a slot.",
  pause: "Wait for the player, then turn the page.",
  play: "Stop for a level, then go to the target of its outcome.",
  end: "Finish with an ending.",
};

export const EXPRESSION_MEANINGS: Record<OpOf<Expression>, string> = {
  get: "A slot's value.",
  text: "A text constant.",
  at: "The value of one expression of a lookup, by index.",
  "+": "Sum, saturating at 32 bits.",
  "-": "Difference, saturating at 32 bits.",
  "*": "Product, saturating at 32 bits.",
  "/": "Quotient, rounded towards zero and saturating. Faults on 0.",
  "%": "Remainder, with the dividend's sign. Faults on 0.",
  "==": "1 if equal, else 0.",
  "!=": "1 if not equal, else 0.",
  "<": "1 if less, else 0.",
  "<=": "1 if less or equal, else 0.",
  ">": "1 if greater, else 0.",
  ">=": "1 if greater or equal, else 0.",
  min: "The smaller.",
  max: "The larger.",
  and: "Both; the right is skipped if the left is false.",
  or: "Either; the right is skipped if the left is true.",
  not: "1 if false, else 0.",
  abs: "Size, saturating at 32 bits.",
  cap: "As text, with a capital first letter.",
  bool: "Marks a boolean that is shown or handed to the host, so that it reads `true` or `false`.",
  count: "How many of the booleans hold.",
  pick: "The second if the first holds, else the third; the other is skipped.",
  change: "In an item's message, how far its count moved.",
};

export const TEXT_PART_MEANINGS: Record<OpOf<TextPart>, string> = {
  show: "A value, as plain text.",
  if: "One text or the other. The number is its column in the source.",
  first: "The next alternative each time, staying on the last. The slot counts the showings.",
  cycle: "The next alternative each time, round and round.",
  any: "An alternative by chance, from the seed and the count.",
  deck: "Each alternative once in a shuffled order, then shuffled again.",
  em: "Emphasis.",
  strong: "Strong emphasis.",
};
