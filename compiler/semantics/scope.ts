import { fold } from "../../runtime/format/names.ts";
import type { Reporter } from "../diagnostics/reporter.ts";
import { closest } from "../diagnostics/suggest.ts";
import { addTo } from "../groups.ts";
import { MAX_NESTING } from "../limits.ts";
import type { Name } from "../syntax/tree.ts";
import type { Destination, NamedType, Typed } from "./types.ts";

/** One of the language's name spaces. */
export class Names<Meaning> {
  private readonly entries = new Map<string, { name: Name; meaning: Meaning }>();

  constructor(private readonly reporter: Reporter) {}

  /** Reports a second use of a name, and says whether this was the first. */
  declare(name: Name, meaning: Meaning): boolean {
    const key = fold(name.text);
    const first = this.entries.get(key);
    if (!first) this.entries.set(key, { name, meaning });
    else this.reporter.report("duplicate-name", name, name.text, this.reporter.describe(first.name, name));
    return !first;
  }

  get(text: string): Meaning | undefined {
    return this.entries.get(fold(text))?.meaning;
  }

  spellings(): string[] {
    return Array.from(this.entries.values(), ({ name }) => name.text);
  }

  meanings(): Meaning[] {
    return Array.from(this.entries.values(), ({ meaning }) => meaning);
  }
}

export interface ValueMeaning {
  kind: "var" | "item" | "let";
  /** Declarations come in any order, so each is worked out when it is first needed. */
  typed(): Typed;
}

export interface SceneMeaning {
  start: Destination;
  labels?: Names<Destination>;
}

/** What the story's own lines need to know of a level. */
export interface LevelFace {
  outcomes: string[];
  /** `counter` slots, each named `level.counter`. */
  counters: number[];
}

export interface LevelMeaning {
  index: number;
  /** Gives nothing for a level that has errors. */
  face(): LevelFace | undefined;
}

export class Scope {
  readonly values: Names<ValueMeaning>;
  readonly tables: Names<NamedType>;
  readonly scenes: Names<SceneMeaning>;
  readonly levels: Names<LevelMeaning>;
  /** Images and sounds share one name space. */
  readonly assets: Names<Typed>;
  readonly sceneList: SceneMeaning[] = [];
  /** Every list of named values, and every table, under the name of each of its values. */
  readonly members = new Map<string, NamedType[]>();
  /** Names whose declarations could not be read. */
  readonly broken = new Set<string>();
  /** Set when an include is missing, which may have declared anything. */
  isIncomplete = false;
  private depth = 0;

  constructor(readonly reporter: Reporter) {
    this.values = new Names(reporter);
    this.tables = new Names(reporter);
    this.scenes = new Names(reporter);
    this.levels = new Names(reporter);
    this.assets = new Names(reporter);
  }

  addMembers(type: NamedType): void {
    for (const key of type.indexes.keys()) addTo(this.members, key, type);
  }

  /** Reports a name that means nothing here. */
  unknown(name: Name, what: string, candidates: string[], advice: string): void {
    if (this.isExcused(name)) return;
    this.reporter.report("unknown-name", name, name.text, what, closest(name.text, candidates), advice);
  }

  isExcused(name: Name): boolean {
    return this.isIncomplete || this.broken.has(fold(name.text));
  }

  /** Works something out once, on demand, and reports it if it depends on itself. */
  lazy<Result>(name: Name, fallback: Result, work: () => Result): () => Result {
    let state: "waiting" | "working" | "done" = "waiting";
    let result = fallback;
    return () => {
      if (state === "working") this.reporter.report("circular-definition", name, name.text);
      if (state !== "waiting") return result;
      state = "working";
      if (++this.depth <= MAX_NESTING) result = work();
      else this.reporter.report("too-large", name, "definitions that rest on each other", MAX_NESTING);
      this.depth--;
      state = "done";
      return result;
    };
  }
}
