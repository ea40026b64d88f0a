import { EDGES, type Edge } from "../../runtime/format/level.ts";
import { fold } from "../../runtime/format/names.ts";
import { Names, type Scope } from "../semantics/scope.ts";
import type { Name } from "../syntax/tree.ts";
import type { ArcadeBody } from "./tree.ts";

/** The names after `finish`, each as it was first spelled. */
export function outcomesOf({ rules }: ArcadeBody): Name[] {
  const outcomes = new Map<string, Name>();
  for (const effect of rules.flatMap(({ effects }) => effects)) {
    if (effect.kind === "finish" && !outcomes.has(fold(effect.name.text)))
      outcomes.set(fold(effect.name.text), effect.name);
  }
  return [...outcomes.values()];
}

/** A level's own name spaces. A name that is not there is reported, and gives -1. */
export class LevelNames {
  readonly counters: Names<number>;
  readonly sprites: Names<number>;
  readonly outcomes: Names<number>;
  /** A line that could not be read may have declared anything. */
  readonly isDamaged: boolean;

  constructor(
    private readonly scope: Scope,
    body: ArcadeBody,
  ) {
    const space = (names: Name[]): Names<number> => {
      const declared = new Names<number>(scope.reporter);
      for (const [index, name] of names.entries()) declared.declare(name, index);
      return declared;
    };
    this.counters = space(body.counters.map(({ name }) => name));
    this.sprites = space(body.sprites.map(({ name }) => name));
    this.outcomes = space(outcomesOf(body));
    this.isDamaged = body.damaged;
  }

  counter(name: Name): number {
    const advice = this.scope.values.get(name.text)
      ? "A level cannot change the story. Keep a `counter`, and copy it with `@set` after the `@play`."
      : `Declare it in the level: \`counter ${name.text}: 0..99 = 0\`.`;
    return this.find(this.counters, name, "counter", advice);
  }

  sprite(name: Name): number {
    const advice = this.edge(name)
      ? `\`${name.text}\` is an edge, which stands only after \`touches\` or \`per minute from\`.`
      : `Declare it in the level with \`sprite ${name.text}\`.`;
    return this.find(this.sprites, name, "sprite", advice);
  }

  /** A sprite's name hides an edge's. */
  spriteOrEdge(name: Name): number | Edge {
    const advice = `Declare it with \`sprite ${name.text}\`. The edges are top, bottom, left and right.`;
    return (
      this.sprites.get(name.text) ?? this.edge(name) ?? this.find(this.sprites, name, "sprite or edge", advice, EDGES)
    );
  }

  outcome(name: Name): number {
    const advice = `The outcomes are the names after \`finish\`: ${this.outcomes.spellings().join(", ")}.`;
    return this.find(this.outcomes, name, "outcome", advice);
  }

  private edge({ text }: Name): Edge | undefined {
    return EDGES.find((edge) => edge === fold(text));
  }

  private find(space: Names<number>, name: Name, what: string, advice: string, more: readonly string[] = []): number {
    const index = space.get(name.text);
    if (index === undefined && !this.isDamaged) this.scope.unknown(name, what, [...space.spellings(), ...more], advice);
    return index ?? -1;
  }
}
