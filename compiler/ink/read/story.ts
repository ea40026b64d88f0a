import type { Scene, Variable } from "../model.ts";
import type { InkFiles } from "../parse.ts";
import type { Program } from "../program.ts";
import { allSteps, lastSpan } from "../walk.ts";
import { readContent } from "./content.ts";
import { Context } from "./context.ts";
import { readValue } from "./expressions.ts";
import { calleeOf } from "./functions.ts";
import { asNode, childrenOf, type FlowNode, flowOf, isFlow, type Node, type NodeOf } from "./nodes.ts";
import { Survey } from "./survey.ts";

/** Fills `program` from inkjs's hierarchy. */
export function readStory(story: NodeOf<"Story">, files: InkFiles, program: Program): void {
  const survey = new Survey(story, files, program);
  if (survey.isTooDeep) return;
  const context = new Context(story, survey, program, files);
  readGlobals(context);
  const functions = survey.flows.filter((flow) => flow.isFunction);
  const passages = survey.flows.filter((flow) => !flow.isFunction);
  for (const flow of passages) bindReferences(context, flow);
  const scenes = passages.map((flow) => readPassage(context, flow));
  // A function that nothing calls is still the author's work, and may hold things to refuse.
  const uncalled = functions.filter((flow) => !survey.called.has(flow));
  for (const flow of [...uncalled, ...functions]) {
    if (!context.callees.has(flow) && !story.IsExternal(flow.name ?? ""))
      scenes.push(calleeOf(context, flow, []).scene);
  }
  const kept = new Set(scenes);
  for (const scene of kept) {
    for (const step of allSteps(scene.steps)) if (step.kind === "call") kept.add(step.place.scene);
  }
  for (const [flow, versions] of context.callees) {
    // Some calls may have taken a shorter form, so a line can be dead in the scene and still run.
    for (const { callee } of versions) {
      const hasShortForm = survey.called.has(flow) && !!callee.assignments;
      callee.scene.isMade = versions.length > 1 || hasShortForm;
    }
  }
  const [top, ...rest] = kept;
  program.scenes = [top, ...rest.sort((a, b) => a.span.at - b.span.at)];
}

function readGlobals(context: Context): void {
  const { survey, globals, program } = context;
  const values = new Map<Variable, Node>();
  for (const node of survey.declarations) {
    const isConstant = node.typeName === "CONST";
    const name = (isConstant ? node.constantName : node.variableName) as string;
    if (globals.has(name)) {
      if (!isConstant || globals.get(name)?.role !== "derived") program.refuse("sharedName", context.spanOf(node));
      continue;
    }
    const variable: Variable = { name, span: context.spanOf(node), role: isConstant ? "derived" : "global" };
    globals.set(name, variable);
    program.globals.push(variable);
    if (node.expression) values.set(variable, asNode(node.expression));
  }
  const scope = { context, scene: context.sceneOf(context.story) };
  for (const [variable, node] of values) variable.initial = readValue(scope, node, []);
}

/** A knot exists only once, so its `ref` parameter must always stand for the same variable. */
function bindReferences(context: Context, flow: FlowNode): void {
  const scene = context.sceneOf(flow);
  for (const [index, { isByReference }] of (flow.args ?? []).entries()) {
    if (!isByReference) continue;
    const passed = new Set(namesPassed(context, flow, index, new Set()));
    const variable = context.globals.get([...passed][0]);
    if (passed.size > 1 || (passed.size === 1 && !variable)) context.program.refuse("knotReference", scene.span);
    if (!variable) continue;
    scene.locals.set(scene.parameters[index].name, variable);
    scene.parameters[index] = variable;
  }
}

function namesPassed(context: Context, flow: FlowNode, index: number, seen: Set<Node>): string[] {
  return (context.survey.entries.get(flow) ?? []).flatMap((divert) => {
    const argument = childrenOf(divert)[index];
    if (argument?.typeName !== "ref" || seen.has(argument)) return [];
    seen.add(argument);
    const caller = flowOf(divert);
    const own = caller.args?.findIndex((each) => each.isByReference && each.identifier?.name === argument.name) ?? -1;
    return own < 0 ? argument.name : namesPassed(context, caller, own, seen);
  });
}

function readPassage(context: Context, flow: FlowNode): Scene {
  const scene = context.sceneOf(flow);
  const { steps } = scene;
  const [first] = childrenOf(flow);
  readContent({ context, scene }, childrenOf(flow), steps);
  // The top of the story has no line of its own.
  if (flow.typeName === "Story") scene.span = steps.slice(1).find(({ isMade }) => !isMade)?.span ?? scene.span;
  const end = { span: lastSpan(steps) ?? scene.span, isMade: true };
  scene.isMade = flow.typeName === "Knot" && first && isFlow(first);
  if (scene.isMade && isFlow(first) && !first.hasParameters) {
    steps.push({ kind: "goto", place: context.placeOf(first), ...end });
  } else steps.push({ kind: flow.typeName === "Story" ? "done" : "stuck", ...end });
  return scene;
}
