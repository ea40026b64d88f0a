import type { Choice, Expression, Instruction, RandomBranch } from "../../runtime/format/code.ts";
import { fold } from "../../runtime/format/names.ts";
import type { Span } from "../source/sources.ts";

export interface Column {
  name: string;
  type: Type;
  lookup: number;
}

/** A list of named values, or a table, whose values are its rows. */
export interface NamedType {
  name: string;
  values: string[];
  indexes: Map<string, number>;
  /** Set on a table. */
  columns?: Map<string, Column>;
}

/** `shown` is text that has been through `cap`. `unknown` has been reported, and fits anywhere. */
export type Type = "int" | "bool" | "text" | "shown" | "item" | "image" | "sound" | "scene" | "unknown" | NamedType;

export function namedType(name: string, values: string[]): NamedType {
  return { name, values, indexes: new Map(values.map((value, index) => [fold(value), index])) };
}

const DESCRIPTIONS = {
  int: "a number",
  bool: "true or false",
  text: "a text",
  shown: "a capitalised text, which can only be shown",
  item: "an item",
  image: "an image",
  sound: "a sound",
  scene: "a scene",
  unknown: "something else",
};

export function describeType(type: Type): string {
  if (typeof type === "string") return DESCRIPTIONS[type];
  return type.columns ? `a row of \`${type.name}\`` : `one of \`${type.name}\``;
}

export interface Typed {
  type: Type;
  /** For an item, an asset or a scene, this gives its index. */
  code: Expression;
  /** Throws that must be made before the code is read. */
  before?: Step[];
}

export const UNKNOWN: Typed = { type: "unknown", code: 0 };

/** A scene's start or a label. */
export interface Destination {
  name: string;
  scene: number;
  /** The slot that counts its visits. */
  visits: number;
  isLabel: boolean;
  isJumpedTo?: boolean;
  /** Set by the emitter. */
  address?: number;
}

/** A nested block. Those that the compiler makes for itself have no span. */
export interface StepBlock {
  steps: Step[];
  span?: Span;
}

/** The checked tree: statements with their names resolved and their expressions compiled. */
export type Step = { at: number } & (
  | { kind: "do"; instruction: Instruction }
  | { kind: "label"; label: Destination }
  | { kind: "goto" | "leave" | "call"; to: Destination; enters: number | null; key: string; span: Span }
  | { kind: "if"; branches: (StepBlock & { before?: Step[]; condition?: Expression })[] }
  | { kind: "menu" | "random"; options: (StepBlock & { option: Choice & RandomBranch })[] }
  | { kind: "play"; level: number; key: string; blocks: StepBlock[]; blockOfOutcome: number[] }
  /** Already reported. Nothing is concluded about where play goes from it. */
  | { kind: "invalid" }
);

export function instructionStep(at: number, instruction: Instruction): Step {
  return { kind: "do", instruction, at };
}
