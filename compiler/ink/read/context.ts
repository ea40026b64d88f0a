import type { Span } from "../../source/sources.ts";
import { literal } from "../build.ts";
import type { Expression, Place, Scene, Sequence, Step, Variable } from "../model.ts";
import type { InkFiles } from "../parse.ts";
import { helper, type Program } from "../program.ts";
import { asNode, type FlowNode, flowOf, isFlow, type Node, type NodeOf } from "./nodes.ts";
import type { Survey } from "./survey.ts";

/** A function as it was read, with the shorter forms that can stand in for a call. */
export interface Callee {
  scene: Scene;
  /** Its result, if it does nothing else. */
  formula?: Expression;
  /** Its text, if it only shows part of a line. */
  phrase?: Expression;
  /** Its steps, if they only assign. */
  assignments?: (Step & { kind: "set" })[];
}

/** Where in the story the reader is. */
export interface Scope {
  context: Context;
  scene: Scene;
  /** Set inside a choice's text, a tag or a string. */
  isInString?: boolean;
}

/** What ink's nodes have become so far. */
export class Context {
  readonly globals = new Map<string, Variable>();
  readonly sequences = new Map<Node, Sequence>();
  /** Each function's versions, by the variables that its `ref` parameters stand for. */
  readonly callees = new Map<Node, { references: Variable[]; callee: Callee }[]>();
  readonly places = new Map<Node, Place>();
  private readonly scenes = new Map<Node, Scene>();

  constructor(
    readonly story: NodeOf<"Story">,
    readonly survey: Survey,
    readonly program: Program,
    private readonly files: InkFiles,
  ) {}

  spanOf(node: Node): Span {
    return this.files.spanOf(node);
  }

  sceneOf(flow: FlowNode): Scene {
    const scene = this.scenes.get(flow) ?? this.newScene(flow);
    this.scenes.set(flow, scene);
    return scene;
  }

  /** `references` holds the variable that each `ref` parameter stands for, where that is known. */
  newScene(flow: FlowNode, references: (Variable | undefined)[] = []): Scene {
    const name = flow.name ?? "opening";
    const span = this.spanOf(flow);
    const outer = flow.parent && asNode(flow.parent);
    const knot = outer?.typeName === "Knot" ? this.sceneOf(outer) : undefined;
    const scene = { name, span, knot, parameters: [], locals: new Map(), steps: [] } as unknown as Scene;
    scene.start = this.newPlace(flow, scene);
    scene.flows = [...(knot?.flows ?? []), scene.start];
    scene.steps.push({ kind: "label", place: scene.start, span });
    for (const [index, { identifier }] of (flow.args ?? []).entries()) {
      const name = identifier?.name as string;
      const parameter = references[index] ?? { name, span, role: "local", scene };
      scene.parameters.push(parameter);
      scene.locals.set(name, parameter);
    }
    for (const [name, declaration] of flow.variableDeclarations) {
      if (!declaration.isNewTemporaryDeclaration) continue;
      scene.locals.set(name, { name, span: this.spanOf(asNode(declaration)), role: "local", scene });
    }
    return scene;
  }

  placeOf(node: Node): Place {
    if (isFlow(node)) return this.sceneOf(node).start;
    const place = this.places.get(node) ?? this.newPlace(node as NodeOf<"Gather">, this.sceneOf(flowOf(node)));
    this.places.set(node, place);
    return place;
  }

  /** Gives nothing for a list, which has been refused. The top's temporaries can be named from anywhere. */
  variableOf(name: string, scene: Scene): Variable | undefined {
    return scene.locals.get(name) ?? this.globals.get(name) ?? this.sceneOf(this.story).locals.get(name);
  }

  turns(span: Span): Variable {
    this.program.turns ??= helper("turns", span, literal(0));
    return this.program.turns;
  }

  private newPlace(node: FlowNode | NodeOf<"Gather" | "Choice">, scene: Scene): Place {
    const span = this.spanOf(node);
    const place: Place = { name: node.name ?? undefined, span, scene, isCounted: this.survey.counted.has(node) };
    if (this.survey.timed.has(node)) place.lastTurn = helper(`${node.name}_turn`, span, literal(-1));
    return place;
  }
}
