/** All that is refused: what it is, and what the author can do about it. */
export const REFUSALS = {
  float: ["numbers with a decimal point", "Count in a smaller unit, such as 150 for 1.5."],
  bigNumber: ["a number that needs more than 32 bits", "Keep numbers between -2147483648 and 2147483647."],
  power: ["`POW` unless its power is a fixed number from 0 to 30", "Multiply it out."],
  list: ["lists", "Use a true-or-false `VAR` for each item, or a number for a list that holds one state."],
  thread: ["threads (`<-`)", "Write the choices where they are offered, or use a tunnel."],
  external: ["`EXTERNAL` functions", "Use a tag to tell the game that something happened."],
  recursiveFunction: ["a function that calls itself", "Write a function for each level, or loop in a tunnel."],
  recursiveTunnel: [
    "a tunnel that can be entered again before it has returned",
    "Leave the tunnel with `->->` or `->-> knot` before play comes round to this line again.",
  ],
  onwardsInFunction: ["`->->` in a function, which ink cannot play", "Write `~ return`."],
  onwardsToEnd: ["`->-> END` or `->-> DONE`, which ink cannot play", "Write `-> END`."],
  sharedName: ["a `VAR` and a `CONST` with the same name", "Rename one of them."],
  shownTarget: ["showing a divert target", "Keep the name to show in a text variable beside it."],
  variableCall: ["calling a function through a variable", "Call the function by its name."],
  variableArguments: [
    "a divert through a variable that may hold a function, or a knot with other parameters",
    "Give all the knots that this variable can hold the same parameters.",
  ],
  knotReference: [
    "a knot's `ref` parameter that does not always stand for the same `VAR`",
    "Pass the value, and change the variable in a function.",
  ],
  functionLabel: ["the read count of a label in a function that has `ref` parameters", "Count in a `VAR` of your own."],
  noValue: ["the value of a function that returns none", "End the function with `~ return` and a value."],
  unsetTemp: [
    "a temporary variable that may not be set when play gets here",
    "Set it with `~ temp` on every way to this line, or make it a `VAR`.",
  ],
  mixedVariable: [
    "a variable that holds more than one of numbers, text and divert targets",
    'Keep each variable to one kind: start a text as "", and a divert target as `-> some_knot`.',
  ],
  mixedOperands: [
    "this mix of numbers, text and divert targets",
    "Calculate with numbers only, compare text with text, and compare divert targets with divert targets.",
  ],
  builtText: [
    "keeping or testing a text that is built from changing numbers, or in very many ways",
    "Keep the parts in variables of their own, and put them together where they are shown.",
  ],
  busyText: [
    "glue, a divert or a function of several lines inside a choice's text, a tag or a string",
    "Have the function `~ return` its text, and keep glue and diverts outside.",
  ],
  escapedNewline: ["a `\\` at the end of a line", "Take it out, or join the lines with `<>`."],
  oddBranch: ["a branch with no condition before the last of its block", "Put `- else:` last."],
  choiceCount: ["`CHOICE_COUNT()` here", "Use it directly in the condition of a choice, in a plain run of choices."],
  strayChoice: [
    "a choice that stays on offer while the story moves on",
    "Put it beside the other choices of its menu, with a condition: `* {lamp} Light it`.",
  ],
  gluedTag: [
    "a tag straight after glue, where ink goes on to join every later line",
    "Put the tag after the text that the glue joins.",
  ],
  openTag: ["this tag inside braces", "Give the tag a line of its own, inside a block of several lines."],
  glueAfterTag: [
    "glue that may or may not follow a tag on a line of its own",
    "Put the tag at the end of a line of text.",
  ],
  functionSpace: [
    "a space that may or may not be the last thing that its function shows",
    "Put the space inside the braces that follow it.",
  ],
  tooDeep: ["anything nested this deeply", "Split it into knots or functions."],
} as const satisfies Record<string, readonly [what: string, fix: string]>;

export type Refusal = keyof typeof REFUSALS;
