import type { Choice } from "inkjs/compiler/Parser/ParsedHierarchy/Choice";
import type { Conditional } from "inkjs/compiler/Parser/ParsedHierarchy/Conditional/Conditional";
import type { ConditionalSingleBranch } from "inkjs/compiler/Parser/ParsedHierarchy/Conditional/ConditionalSingleBranch";
import type { ConstantDeclaration } from "inkjs/compiler/Parser/ParsedHierarchy/Declaration/ConstantDeclaration";
import type { Divert } from "inkjs/compiler/Parser/ParsedHierarchy/Divert/Divert";
import type { DivertTarget } from "inkjs/compiler/Parser/ParsedHierarchy/Divert/DivertTarget";
import type { BinaryExpression } from "inkjs/compiler/Parser/ParsedHierarchy/Expression/BinaryExpression";
import type { IncDecExpression } from "inkjs/compiler/Parser/ParsedHierarchy/Expression/IncDecExpression";
import type { NumberExpression } from "inkjs/compiler/Parser/ParsedHierarchy/Expression/NumberExpression";
import type { UnaryExpression } from "inkjs/compiler/Parser/ParsedHierarchy/Expression/UnaryExpression";
import type { FlowBase } from "inkjs/compiler/Parser/ParsedHierarchy/Flow/FlowBase";
import type { FunctionCall } from "inkjs/compiler/Parser/ParsedHierarchy/FunctionCall";
import type { Gather } from "inkjs/compiler/Parser/ParsedHierarchy/Gather/Gather";
import type { ParsedObject } from "inkjs/compiler/Parser/ParsedHierarchy/Object";
import type { ReturnType as Return } from "inkjs/compiler/Parser/ParsedHierarchy/ReturnType";
import type { Sequence } from "inkjs/compiler/Parser/ParsedHierarchy/Sequence/Sequence";
import type { Story } from "inkjs/compiler/Parser/ParsedHierarchy/Story";
import type { Tag } from "inkjs/compiler/Parser/ParsedHierarchy/Tag";
import type { Text } from "inkjs/compiler/Parser/ParsedHierarchy/Text";
import type { TunnelOnwards } from "inkjs/compiler/Parser/ParsedHierarchy/TunnelOnwards";
import type { VariableAssignment } from "inkjs/compiler/Parser/ParsedHierarchy/Variable/VariableAssignment";
import type { VariableReference } from "inkjs/compiler/Parser/ParsedHierarchy/Variable/VariableReference";
import type { Weave } from "inkjs/compiler/Parser/ParsedHierarchy/Weave";

type Named<Class, Names> = Names extends string ? Class & { typeName: Names } : never;

/** inkjs's parsed hierarchy. `inkjs/full` does not export the classes, so nodes are told apart by `typeName`. */
export type Node =
  | Named<Choice, "Choice">
  | Named<Conditional, "Conditional">
  | Named<ConditionalSingleBranch, "ConditionalSingleBranch">
  | Named<ConstantDeclaration, "CONST">
  | Named<Divert, "Divert">
  | Named<DivertTarget, "DivertTarget">
  | Named<BinaryExpression, "BinaryExpression">
  | Named<IncDecExpression, "IncDecExpression">
  | Named<NumberExpression, "Number">
  | Named<UnaryExpression, "UnaryExpression">
  | Named<FlowBase, "Knot" | "Stitch" | "Function">
  | Named<FunctionCall, "FunctionCall">
  | Named<Gather, "Gather">
  | Named<Return, "ReturnType">
  | Named<Sequence, "Sequence">
  | Named<Story, "Story">
  | Named<Tag, "Tag">
  | Named<Text, "Text">
  | Named<TunnelOnwards, "TunnelOnwards">
  | Named<VariableAssignment, "VAR" | "LIST" | "temp" | "variable assignment">
  | Named<VariableReference, "ref">
  | Named<Weave, "Weave">
  | Named<ParsedObject, "ContentList" | "String" | "MultipleConditionExpression" | "Glue" | "AuthorWarning">
  | Named<ParsedObject, "List" | "ListDefinition" | "ListElement" | "EXTERNAL">;

export type NodeOf<Name extends Node["typeName"]> = Extract<Node, { typeName: Name }>;

export type FlowNode = NodeOf<"Story" | "Knot" | "Stitch" | "Function">;

export function asNode(object: ParsedObject): Node {
  return object as Node;
}

export function childrenOf(object: ParsedObject | null): Node[] {
  const node = object as Node | null;
  // inkjs takes the arguments of a built-in function out of its content.
  return ((node?.typeName === "FunctionCall" ? node.args : node?.content) ?? []) as Node[];
}

export function isFlow(node: Node): node is FlowNode {
  return ["Story", "Knot", "Stitch", "Function"].includes(node.typeName);
}

/** The node itself if it is a flow, else the closest one around it. */
export function flowOf(node: Node): FlowNode {
  let flow = node;
  while (!isFlow(flow)) flow = flow.parent as Node;
  return flow;
}

export function targetOf(divert: Divert): Node | undefined {
  return (divert.targetContent ?? undefined) as Node | undefined;
}
