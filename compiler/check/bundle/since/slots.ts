import type { PlayableBundle, Slot } from "../../../../runtime/format/bundle.ts";
import type { Expression, InstructionOf } from "../../../../runtime/format/code.ts";
import { surveyOf } from "../survey.ts";
import { Lists, Relocation } from "./relocation.ts";
import type { Transfer } from "./transfer.ts";

/**
 * The slots of both stories. One that a load leaves as it is serves both, so that what the new story reads is live in the
 * old, and a load costs only what it changes.
 */
export class JoinedSlots {
  readonly lists = new Lists();
  readonly old: Relocation;
  readonly edited: Relocation;

  constructor(old: PlayableBundle, edited: PlayableBundle, transfers: Transfer[], isRead: Uint8Array) {
    this.old = new Relocation(old, this.lists, surveyOf(old).isRead);
    this.edited = new Relocation(edited, this.lists, isRead);
    for (const { sources } of transfers) for (const [slot, source] of sources) this.old.isRead[source] |= isRead[slot];
    const [first] = transfers;
    for (const [slot, source] of first.sources) {
      const isAgreed = transfers.every(({ sources }) => sources.get(slot) === source);
      if (!isAgreed || this.old.slots.has(source) || !this.isUnchanged(first, source, slot)) continue;
      this.edited.slots.set(slot, this.old.slot(source));
    }
  }

  /** What a load does to the slots that the new story reads. */
  conversions(transfer: Transfer): InstructionOf<"set">[] {
    const { old, edited } = this;
    return [...transfer.sources].flatMap(([slot, source]): InstructionOf<"set">[] => {
      if (!edited.isRead[slot] || edited.slot(slot) === old.slot(source)) return [];
      const [from, to] = [old.bundle.slots[source], edited.bundle.slots[slot]];
      if ((from.type ?? "int") !== (to.type ?? "int")) return [];
      let value: Expression = ["get", old.slot(source)];
      if (from.values) {
        const values = from.values.map((is) => (transfer.value(slot, { is }) as number | undefined) ?? to.initial ?? 0);
        value = ["at", this.lists.lookup({ name: "", values }), value];
      }
      return [["set", edited.slot(slot), value]];
    });
  }

  private isUnchanged(transfer: Transfer, source: number, slot: number): boolean {
    const [from, to] = [this.old.bundle.slots[source], this.edited.bundle.slots[slot]];
    const traits = ({ kind, name, type, min, max, values, host }: Slot): string =>
      `${[type, min, max, values?.length, host, kind === "counter" && name]}`;
    return (
      traits(from) === traits(to) && (from.values ?? []).every((is, index) => transfer.value(slot, { is }) === index)
    );
  }
}
