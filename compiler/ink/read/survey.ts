import { INT_MAX, INT_MIN } from "../../../runtime/format/code.ts";
import { addTo } from "../../groups.ts";
import type { InkFiles } from "../parse.ts";
import type { Program } from "../program.ts";
import type { Refusal } from "../refusals.ts";
import { childrenOf, type FlowNode, isFlow, type Node, type NodeOf, targetOf } from "./nodes.ts";

/** Four nodes make one level of a block, and the rest of the compiler allows a hundred levels. */
const MAX_DEPTH = 300;

/** What must be known of the whole story before any of it is read. It also refuses what is plain to see. */
export class Survey {
  readonly flows: FlowNode[] = [];
  readonly declarations: NodeOf<"VAR" | "CONST">[] = [];
  /** The place whose read count a name stands for. */
  readonly counts = new Map<Node, Node>();
  readonly counted = new Set<Node>();
  /** What `TURNS_SINCE` may ask about. */
  readonly timed = new Set<Node>();
  /** What a variable may hold. */
  readonly held = new Set<Node>();
  /** The diverts into each knot or stitch. */
  readonly entries = new Map<Node, NodeOf<"Divert">[]>();
  readonly called = new Set<Node | undefined>();
  readonly recursiveCalls = new Set<Node>();
  /** Places, by the containers in which inkjs counts their visits. */
  readonly byContainer = new Map<unknown, Node>();
  /** For the container of a choice or a gather, the container of the gather that it ends by going to. */
  readonly looseEnds = new Map<unknown, unknown>();
  isTooDeep = false;
  private readonly references: NodeOf<"ref">[] = [];
  private readonly calls = new Map<Node, NodeOf<"FunctionCall">[]>();
  private readonly askedOfVariables = new Set<Set<Node>>();

  constructor(
    private readonly story: NodeOf<"Story">,
    private readonly files: InkFiles,
    private readonly program: Program,
  ) {
    this.visit(story, story, 0);
    for (const reference of this.references) {
      const compiled = reference.runtimeVarRef;
      const place = compiled?.pathForCount && this.byContainer.get(compiled.containerForCount);
      if (!place) continue;
      this.counts.set(reference, place);
      this.counted.add(place);
    }
    for (const places of this.askedOfVariables) for (const place of this.held) places.add(place);
    for (const [flow, calls] of this.calls) {
      for (const call of calls) {
        if (!this.leadsTo(call, flow, new Set())) continue;
        this.recursiveCalls.add(call);
        program.refuse("recursiveFunction", files.spanOf(call));
      }
    }
  }

  private visit(node: Node, outer: FlowNode, depth: number): void {
    const flow = isFlow(node) ? node : outer;
    const refusal = depth > MAX_DEPTH ? "tooDeep" : this.refusalOf(node);
    if (refusal) this.program.refuse(refusal, this.files.spanOf(node));
    if (refusal === "tooDeep") {
      this.isTooDeep = true;
      return;
    }
    if (node === flow) this.flows.push(flow);
    if (node === flow || node.typeName === "Choice" || node.typeName === "Gather") {
      this.byContainer.set(node.containerForCounting, node);
    } else if (node.typeName === "VAR" || node.typeName === "CONST") this.declarations.push(node);
    else if (node.typeName === "ref") this.references.push(node);
    else if (node.typeName === "DivertTarget") this.held.add(targetOf(node.divert) as Node);
    else if (node.typeName === "Divert") append(this.entries, targetOf(node), node);
    else if (node.typeName === "Weave") {
      for (const { divert, targetRuntimeObj } of node.gatherPointsToResolve) {
        this.looseEnds.set(divert.parent, targetRuntimeObj);
      }
    } else if (node.typeName === "FunctionCall") {
      append(this.calls, flow, node);
      this.called.add(targetOf(node.proxyDivert));
      const places = node.isTurnsSince ? this.timed : node.isReadCount ? this.counted : undefined;
      const [argument] = childrenOf(node);
      if (places && argument.typeName === "DivertTarget") {
        places.add(targetOf(argument.divert) as Node);
        return;
      }
      if (places) this.askedOfVariables.add(places);
    }
    for (const child of childrenOf(node)) this.visit(child, flow, depth + 1);
  }

  private refusalOf(node: Node): Refusal | undefined {
    switch (node.typeName) {
      case "Number":
        return node.isFloat() ? "float" : +node.value < INT_MIN || +node.value > INT_MAX ? "bigNumber" : undefined;
      case "LIST":
      case "List":
        return "list";
      case "ref":
        return node.isListItemReference || this.story.ResolveList(node.name) ? "list" : undefined;
      case "BinaryExpression":
        return node.opName === "^" ? "list" : undefined;
      case "EXTERNAL":
        return "external";
      case "Divert":
        return node.isThread ? "thread" : undefined;
      case "FunctionCall":
        if (this.story.IsExternal(node.name)) return "external";
        if (targetOf(node.proxyDivert)) return undefined;
        if (node.name === "FLOAT") return "float";
        return node.name.startsWith("LIST_") || this.story.ResolveList(node.name) ? "list" : undefined;
      default:
        return undefined;
    }
  }

  private leadsTo(call: NodeOf<"FunctionCall">, flow: Node, seen: Set<Node>): boolean {
    const callee = targetOf(call.proxyDivert);
    if (!callee || seen.has(callee)) return false;
    seen.add(callee);
    return callee === flow || (this.calls.get(callee) ?? []).some((next) => this.leadsTo(next, flow, seen));
  }
}

function append<T>(lists: Map<Node, T[]>, key: Node | undefined, item: T): void {
  if (key) addTo(lists, key, item);
}
