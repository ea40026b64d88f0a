import type { PlayableBundle } from "../../runtime/format/bundle.ts";
import { type Expression, type Instruction, operandsOf, type Template } from "../../runtime/format/code.ts";

export type Operation = Exclude<Expression, number>;

/** The expressions that an operation may evaluate, a lookup's entries among them. */
export function inputsOf(bundle: PlayableBundle, node: Operation): readonly Expression[] {
  if (node[0] !== "at") return operandsOf(node);
  const { values } = bundle.lookups[node[1]];
  return typeof node[2] === "number" ? values.slice(node[2], node[2] + 1) : [node[2], ...values];
}

/** Every operation under these expressions, once each, however often a lookup is used. */
export function operationsIn(bundle: PlayableBundle, expressions: Expression[]): Set<Operation> {
  const found = new Set(expressions.filter((node) => typeof node !== "number"));
  for (const node of found) {
    for (const operand of inputsOf(bundle, node)) if (typeof operand !== "number") found.add(operand);
  }
  return found;
}

export function slotsIn(bundle: PlayableBundle, expressions: Expression[]): number[] {
  return [...operationsIn(bundle, expressions)].flatMap((node) => (node[0] === "get" ? node[1] : []));
}

/** Only a division can fault, and not by a constant other than 0. */
export function canFault(bundle: PlayableBundle, expressions: Expression[]): boolean {
  for (const node of operationsIn(bundle, expressions)) {
    if ((node[0] === "/" || node[0] === "%") && (typeof node[2] !== "number" || node[2] === 0)) return true;
  }
  return false;
}

/** What showing a text evaluates. A sequence counts as a read of its slot. */
export function expressionsOfText(template: Template | null): Expression[] {
  if (template === null || typeof template === "string") return [];
  return template.flatMap((part): Expression[] => {
    if (typeof part === "string") return [];
    switch (part[0]) {
      case "show":
        return [part[1]];
      case "if":
        return [part[1], ...expressionsOfText(part[2]), ...expressionsOfText(part[3])];
      case "em":
      case "strong":
        return expressionsOfText(part[1]);
      default: {
        const inner = part[2].flatMap(expressionsOfText);
        return inner.length > 0 ? [["get", part[1]], ...inner] : [];
      }
    }
  });
}

function present(...expressions: (Expression | undefined)[]): Expression[] {
  return expressions.filter((expression) => expression !== undefined);
}

/** All that running an instruction may evaluate. A `@once` counts as a test of its slot. */
export function expressionsOf(bundle: PlayableBundle, instruction: Instruction): Expression[] {
  const text = (index?: number): Expression[] => (index === undefined ? [] : expressionsOfText(bundle.texts[index]));
  const used = (once?: number): Expression | undefined => (once === undefined ? once : [">", ["get", once], 0]);
  const status = (): Expression[] => bundle.status.flatMap((row) => present(row.if, row.value, row.max));
  switch (instruction[0]) {
    case "say":
      return text(instruction[1]);
    case "set":
    case "chance":
    case "draw":
    case "stage":
      return [instruction[2]];
    case "give": {
      const { slot, gained, lost } = bundle.items[instruction[1]];
      return [instruction[2], ["get", slot], ...text(gained), ...text(lost)];
    }
    case "unless":
    case "assert":
    case "sound":
      return [instruction[1]];
    case "roll":
      return [instruction[2], instruction[3]];
    case "emit":
      return instruction[2];
    case "random":
      return instruction[1].flatMap((branch) => present(used(branch.once), branch.if, branch.weight));
    case "menu":
      return instruction[1]
        .flatMap((choice) => [...present(used(choice.once), choice.if, choice.needs), ...text(choice.text)])
        .concat(status());
    case "play":
      return [...bundle.levels[instruction[1]].parameters, ...status()];
    case "input":
    case "pause":
    case "end":
      return status();
    default:
      return [];
  }
}
