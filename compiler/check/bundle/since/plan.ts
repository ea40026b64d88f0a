import { type PlayableBundle, sceneAt } from "../../../../runtime/format/bundle.ts";
import type { Choice, Expression } from "../../../../runtime/format/code.ts";
import { descriptionOf } from "../../../../runtime/format/opcodes.ts";
import { sequencesIn } from "../../../fingerprints/signatures.ts";
import { balanced } from "../../../graph/balanced.ts";
import { slotsIn, writesOf } from "../../../graph/expressions.ts";
import { Frame } from "../../../graph/frames.ts";
import { addTo } from "../../../groups.ts";
import type { Budget } from "../../budget.ts";
import { surveyOf } from "../survey.ts";
import { type PossibleLoss, possibleLosses } from "./losses.ts";
import type { Relocation } from "./relocation.ts";
import { isAlwaysOpen, riskyNodes } from "./risks.ts";
import { JoinedSlots } from "./slots.ts";
import { type SaveVersion, Transfer } from "./transfer.ts";
import { canWait, isEntry, type Node, Unfolding } from "./unfolding.ts";

/** What a load does with the saves of one version that are made at one stop. */
export interface Fate {
  transfer: Transfer;
  /** The stops of the new story where they may resume. */
  heirs: Node[];
  /** Whether they may find no stop at all. */
  isLost: boolean;
  /** Whether the stop is gone, before the load, for its loss or for having nothing to pick. It may say so too often. */
  gone: Expression;
}

/** Where play enters a scene of the old story that has a stop which may be gone. */
export interface Entry {
  node: Node;
  /** The old slots that play can change before it enters another. */
  written: Set<number>;
  /** For each transfer, where play starts again. */
  heirs: (Node | undefined)[];
}

export function anyOf(conditions: Expression[]): Expression {
  return conditions.includes(1) ? 1 : balanced<Expression>(conditions, 0, (left, right) => ["or", left, right]);
}

export function allOf(...conditions: Expression[]): Expression {
  const open = conditions.filter((condition) => condition !== 1);
  return open.length === 0 ? 1 : open.includes(0) ? 0 : open.reduce((left, right) => ["and", left, right]);
}

/** For each choice that a player can pick, when that is so. Any other stop is always open. */
export function waysToPick({ instruction }: Node, relocation: Relocation): Expression[] {
  if (instruction[0] !== "menu") return [1];
  const choices = instruction[1].filter(({ text }) => text !== undefined);
  const whenOpen = ({ once, if: condition = 1, needs = 1 }: Choice): Expression =>
    relocation.expression(allOf(once === undefined ? 1 : ["==", ["get", once], 0], condition, needs));
  return choices.some(isAlwaysOpen) ? [1] : choices.map(whenOpen);
}

/** All that can be said of an update without following any values: where each stop's saves go, and what may be lost. */
export class Plan {
  readonly old: Unfolding;
  readonly edited: Unfolding;
  readonly start: Node;
  readonly transfers: Transfer[];
  readonly slots: JoinedSlots;
  readonly isRead: Uint8Array;
  readonly losses: PossibleLoss[];
  readonly fates = new Map<Node, Fate[]>();
  /** For each stop that may be gone, the entries that play can have come by. */
  readonly entriesBefore = new Map<Node, Entry[]>();
  readonly entries = new Map<Node, Entry>();
  /** The first node of each upgrade, by its scene. */
  readonly upgrades = new Map<number, Node>();
  /** The `@entry` scenes of each story, with their first nodes. */
  readonly doors: Record<"old" | "edited", Map<number, Node>>;
  /** Where the upgrades run, with no caller of their own. */
  readonly upgradeFrame = new Frame<Node>();
  readonly risky: Uint8Array;

  constructor(old: PlayableBundle, edited: PlayableBundle, versions: SaveVersion[], budget: Budget) {
    const survey = surveyOf(edited);
    this.isRead = survey.isRead;
    this.old = new Unfolding(old, budget);
    this.edited = new Unfolding(edited, budget);
    this.start = this.old.at([old.scenes[old.story.start].start]);
    const doorsOf = (story: Unfolding): Map<number, Node> =>
      new Map(story.bundle.scenes.flatMap(({ entry, start }, scene) => (entry ? [[scene, story.at([start])]] : [])));
    this.doors = { old: doorsOf(this.old), edited: doorsOf(this.edited) };
    this.transfers = versions.map((version) => new Transfer(old, edited, version));
    this.slots = new JoinedSlots(old, edited, this.transfers, this.isRead);
    this.losses = possibleLosses(old, edited, this.transfers[0]);
    for (const scene of this.transfers.flatMap(({ upgrades }) => upgrades))
      this.upgrades.set(scene, this.edited.at([edited.scenes[scene].start], this.upgradeFrame));

    const changed = this.changedByLoad();
    for (const node of this.old.nodes.filter(({ instruction }) => canWait(instruction))) {
      budget.spend(100);
      this.fates.set(
        node,
        this.transfers.map((transfer) => this.fateOf(node, transfer, changed)),
      );
    }
    if (this.mayGoBack) this.findEntries(budget);
    this.risky = riskyNodes(this.edited, survey.mayDivideByZero);
  }

  get mayGoBack(): boolean {
    return [...this.fates.values()].some((fates) => fates.some(({ gone }) => gone !== 0));
  }

  /** Whether only a search can tell what becomes of the saves. */
  get needsSearch(): boolean {
    return this.mayGoBack || this.losses.length > 0 || this.risky.includes(1);
  }

  /** The new story's slots that may hold something else after a load than their joined slot did before it. */
  private changedByLoad(): Set<number> {
    const { edited, slots, transfers } = this;
    const upgrading = edited.nodes.filter(({ frame }) => frame.root === this.upgradeFrame);
    const converted = transfers.flatMap(({ sources }) =>
      [...sources].flatMap(([slot, source]) => (slots.edited.slot(slot) === slots.old.slot(source) ? [] : slot)),
    );
    return new Set([...converted, ...upgrading.flatMap((node) => changedBy(edited.bundle, node))]);
  }

  private fateOf(node: Node, transfer: Transfer, changed: Set<number>): Fate {
    const { slots, edited } = this;
    const paths = transfer.paths(node);
    const heirs = paths.flatMap((path) => (path ? edited.at(path) : []));
    const isLost = heirs.length < paths.length;
    const isEmpty = (heir: Node): Expression[] => {
      const ways = waysToPick(heir, slots.edited);
      if (ways[0] === 1) return [];
      const guards = descriptionOf(heir.instruction).expressions?.(heir.instruction) ?? [];
      const onces =
        descriptionOf(heir.instruction)
          .options?.(heir.instruction)
          .flatMap(({ once }) => once ?? []) ?? [];
      if ([...slotsIn(edited.bundle, guards), ...onces].some((slot) => changed.has(slot))) return [1];
      const known = new Set(ways.map((way) => JSON.stringify(way)));
      return waysToPick(node, slots.old).every((way) => known.has(JSON.stringify(way))) ? [] : [["not", anyOf(ways)]];
    };
    return { transfer, heirs, isLost, gone: isLost ? 1 : anyOf(heirs.flatMap(isEmpty)) };
  }

  private findEntries(budget: Budget): void {
    const { bundle, nodes } = this.old;
    const starts = new Set([
      this.start,
      ...this.doors.old.values(),
      ...nodes.filter(isEntry).map(({ next }) => next[0]),
    ]);
    for (const node of starts) {
      const region = new Set([node]);
      for (const from of region) if (!isEntry(from)) for (const next of from.next) region.add(next);
      budget.spend(region.size);
      const stops = [...region].filter((stop) => this.fates.get(stop)?.some(({ gone }) => gone !== 0));
      if (stops.length === 0) continue;
      const inside = [...region].filter((one) => !isEntry(one));
      const entry: Entry = {
        node,
        written: new Set([
          bundle.scenes[sceneAt(bundle, node.address)].visits,
          ...inside.flatMap((one) => changedBy(bundle, one)),
        ]),
        heirs: this.transfers.map((transfer) => {
          const path = transfer.entry(node.address);
          return path && this.edited.at(path);
        }),
      };
      this.entries.set(node, entry);
      for (const stop of stops) addTo(this.entriesBefore, stop, entry);
    }
  }
}

/** Every slot that a node can change, counts among them. */
function changedBy(bundle: PlayableBundle, { instruction }: Node): number[] {
  const { enters, texts } = descriptionOf(instruction);
  const scene = enters?.(instruction) ?? null;
  const shown = (texts?.(instruction, bundle) ?? []).flatMap((text) => sequencesIn(bundle.texts[text]));
  return [
    ...writesOf(bundle, instruction),
    ...(instruction[0] === "visit" ? [instruction[1]] : []),
    ...(scene === null ? [] : [bundle.scenes[scene].visits]),
    ...shown.map(([, slot]) => slot),
  ];
}
