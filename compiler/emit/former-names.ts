import type { Bundle, FormerValue, Slot } from "../../runtime/format/bundle.ts";
import { fold } from "../../runtime/format/names.ts";

/** A name with many renamed parts keeps this many of its combinations. */
const MOST_NAMES = 64;

/** Each way to pick one text from each list, joined. */
function combinations(parts: string[][], joiner: string): string[] {
  const join = (heads: string[], tails: string[]): string[] =>
    heads.flatMap((head) => tails.map((tail) => head + joiner + tail)).slice(0, MOST_NAMES);
  return parts.reduce(join);
}

/** What the parts of a made-up name, such as `Suspect.ada.trust` or `inn.ask[Clue.letter]`, have been called. */
export class FormerNames {
  private readonly scenes: Map<string, string[]>;

  constructor(private readonly bundle: Bundle) {
    const owners = [...bundle.scenes, ...(bundle.shared ?? [])];
    this.scenes = new Map(owners.filter(({ was }) => was).map(({ name, was = [] }) => [name, was]));
  }

  get isEmpty(): boolean {
    return this.scenes.size === 0 && !this.bundle.formerValues;
  }

  ofScene(name: string): string[] {
    return this.scenes.get(name) ?? [];
  }

  /** Every spelling of some `[Table.row]`s and `[value]`s, the present one first. */
  ofRows(suffix: string): string[] {
    const rows = [...suffix.matchAll(/\[(?:([^.\]]*)\.)?([^\]]*)]/g)].map(([, table, row]) =>
      combinations(
        table
          ? [this.ofTable(table), this.ofValue(row, (type) => type === table)]
          : [this.ofValue(row, (type) => type.includes("|"))],
        ".",
      ).map((name) => `[${name}]`),
    );
    return combinations([[""], ...rows], "");
  }

  /** Every spelling of a slot's name, the present one first. */
  ofSlot({ kind, name, was = [] }: Slot): string[] {
    const [, stem, suffix] = /^([^[]*)(.*)$/.exec(name) as string[];
    const [owner, ...rest] = stem.split(".");
    if (kind === "var" && rest.length > 1) {
      const [row, , key] = rest;
      const columns = [name, ...was].map((full) => full.split(".")[2]);
      const keys = key ? [this.ofValue(key, (type) => this.isRowOf(type, key))] : [];
      return combinations([this.ofTable(owner), this.ofValue(row, (type) => type === owner), columns, ...keys], ".");
    }
    if (kind === "visits" && rest.length === 0 && !name.includes(":")) return [name, ...this.ofScene(name)];
    if ((kind !== "local" && kind !== "visits") || rest.length !== 1 || owner.includes(":")) return [name, ...was];
    const own = suffix ? (this.bundle.slots.find((slot) => slot.name === stem)?.was ?? []) : was;
    const labels = [stem, ...own].map((full) => full.split(".")[1]);
    const stems = combinations([[owner, ...this.ofScene(owner)], labels], ".");
    return combinations([stems, this.ofRows(suffix)], "");
  }

  private ofTable(name: string): string[] {
    return this.ofValue(name, (type) => type === "@table");
  }

  private ofValue(name: string, isType: (type: string) => boolean): string[] {
    const renamed = this.bundle.formerValues?.filter((value) => value.name === name && isType(value.type)) ?? [];
    return [name, ...renamed.flatMap(({ was }) => was)];
  }

  private isRowOf(table: string, row: string): boolean {
    return this.bundle.outline.tables.some(({ name, rows }) => name === table && rows.includes(row));
  }
}

/** A parameter holds an item, an asset or a scene by its name, as a named value. */
function formerEntities({ slots, scenes, formerValues = [] }: Bundle): FormerValue[] {
  const assets = formerValues.filter(({ type }) => type === "@asset");
  const renamed = [...slots.filter(({ kind }) => kind === "item"), ...scenes, ...assets].filter(({ was }) => was);
  return slots
    .filter(({ kind, table }) => kind === "local" && !table)
    .flatMap(({ values = [] }) =>
      renamed.flatMap(({ name, was = [] }) =>
        values.includes(name) && !was.some((old) => values.includes(old))
          ? { type: values.join(" | "), name, was }
          : [],
      ),
    );
}

/** Carries each `@was` into the slots that are named after what it renames, so that a loader only looks names up. */
export function spreadFormerNames(bundle: Bundle): void {
  const entities = formerEntities(bundle);
  if (entities.length > 0) bundle.formerValues = [...(bundle.formerValues ?? []), ...entities];
  const names = new FormerNames(bundle);
  if (names.isEmpty) return;
  // An ending with no `@id` is named after its scene.
  for (const ending of bundle.endings) {
    const was = ending.was ?? names.ofScene(ending.id);
    if (was.length > 0) ending.was = was;
  }
  const spellings = bundle.slots.map((slot) => names.ofSlot(slot));
  for (const [index, slot] of bundle.slots.entries()) {
    const was = [...new Set(spellings[index])].filter((name) => fold(name) !== fold(slot.name));
    if (was.length > 0) slot.was = was;
  }
}
