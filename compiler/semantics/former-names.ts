import type { Slot } from "../../runtime/format/bundle.ts";
import { fold } from "../../runtime/format/names.ts";
import type { Reporter } from "../diagnostics/reporter.ts";
import type { Renamable } from "../syntax/tree.ts";
import type { SemanticContext } from "./context.ts";
import type { Destination } from "./scope.ts";
import { distinct } from "./symbols.ts";
import type { NamedType } from "./types.ts";

/** An old name must point one way only, or a save could not tell where its value belongs. */
export function checkFormerNames(names: Renamable[], reporter: Reporter): void {
  const former = names
    .filter(({ was }) => was)
    .flatMap(({ text, was = [] }) => was.filter((old) => fold(old.text) !== fold(text)));
  // A present name that stands twice has been reported at the same place, and is not reported again.
  if (former.length > 0) distinct([...names, ...former], reporter);
}

/** Notes the `@was` of an asset, a table or a level. No type has a name that starts with `@`, so they share that list. */
export function addFormerName(
  { builder }: SemanticContext,
  type: "@asset" | "@table" | "@level",
  { text, was }: Renamable,
): void {
  if (was?.length) builder.formerValues.push({ type, name: text, was: was.map((old) => old.text) });
}

/** The present name first. */
function spellingsOf({ text, was = [] }: Renamable): string[] {
  return [text, ...was.map((old) => old.text)];
}

/** Keys are made from this, since a save of version 1 has nothing else to know a place by. */
export function oldestOf({ text, was }: Renamable): string {
  return was?.at(-1)?.text ?? text;
}

/** A scene's name, or `scene.label` with the label's oldest name. A loader follows a scene's `@was` by itself. */
export function keyOfPlace({ name, owner }: Destination): string {
  return owner ? `${owner.name.text}.${oldestOf(name)}` : name.text;
}

/** The name and the `was` of a slot that is called `owner.name`. */
export function memberNames(owner: Renamable, member: Renamable): Pick<Slot, "name" | "was"> {
  const [name, ...was] = spellingsOf(owner).flatMap((first) => spellingsOf(member).map((last) => `${first}.${last}`));
  return was.length > 0 ? { name, was } : { name };
}

/** Notes the `@was` of a table's rows, or of a list's values. */
export function addFormerValues(
  { builder, reporter }: SemanticContext,
  type: Pick<NamedType, "name">,
  values: Renamable[],
): void {
  checkFormerNames(values, reporter);
  for (const { text, was } of values) {
    if (was?.length) builder.formerValues.push({ type: type.name, name: text, was: was.map((old) => old.text) });
  }
}
