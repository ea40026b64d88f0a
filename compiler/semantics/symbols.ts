import { fold } from "../../runtime/format/names.ts";
import type { Reporter } from "../diagnostics/reporter.ts";
import type { Name } from "../syntax/tree.ts";
import type { SourceIndex } from "./source-index.ts";
import type { StorySymbol } from "./types.ts";

/** Where a name space sends what it finds: mistakes always, and definitions and uses when an editor wants them. */
export interface Listeners {
  readonly reporter: Reporter;
  readonly index?: SourceIndex;
}

/** One of the language's name spaces. */
export class SymbolTable<Entry extends StorySymbol> {
  private readonly entries = new Map<string, Entry>();
  private readonly names: string[] = [];

  constructor(private readonly listeners: Listeners) {}

  /** Reports a second definition of a name, and says whether this was the first. */
  declare(symbol: Entry): boolean {
    const { name } = symbol;
    const key = fold(name.text);
    const first = this.entries.get(key);
    if (first) reportDuplicate(name, first.name, this.listeners.reporter);
    else {
      this.entries.set(key, symbol);
      this.names.push(name.text);
    }
    this.listeners.index?.define(symbol);
    return !first;
  }

  /** Only looks. Where a name in the source turns out to mean the symbol, use `resolve`. */
  get(text: string): Entry | undefined {
    // Most names are written in lower case, and folding is the slow part.
    return this.entries.get(text) ?? this.entries.get(fold(text));
  }

  resolve(name: Name): Entry | undefined {
    const symbol = this.get(name.text);
    if (symbol) this.listeners.index?.refer(name, symbol);
    return symbol;
  }

  all(): Entry[] {
    return [...this.entries.values()];
  }

  spellings(): readonly string[] {
    return this.names;
  }
}

function reportDuplicate(name: Name, first: Name, reporter: Reporter): void {
  reporter.report("duplicate-name", name, name.text, reporter.describe(first, name));
}

/** Reports each name that repeats an earlier one, and gives the rest. */
export function distinct(names: Name[], reporter: Reporter): Name[] {
  const firsts = new Map<string, Name>();
  for (const name of names) {
    const first = firsts.get(fold(name.text));
    if (first) reportDuplicate(name, first, reporter);
    else firsts.set(fold(name.text), name);
  }
  return [...firsts.values()];
}
