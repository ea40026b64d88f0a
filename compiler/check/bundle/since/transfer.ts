import { type PlayableBundle, sceneAt } from "../../../../runtime/format/bundle.ts";
import { fold } from "../../../../runtime/format/names.ts";
import {
  SAVE_FORMAT,
  type Save,
  type SavedState,
  type SavedStop,
  type SavedValue,
} from "../../../../runtime/format/save.ts";
import { keysOf } from "../../../../runtime/vm/keys.ts";
import type { Page } from "../../../../runtime/vm/page.ts";
import { indexByName, sceneNamed } from "../../../../runtime/vm/renames.ts";
import { dueUpgrades } from "../../../../runtime/vm/restore.ts";
import { isSaved, SaveWriter } from "../../../../runtime/vm/save.ts";
import { SaveReader } from "../../../../runtime/vm/save-reader.ts";
import { LastTexts } from "../../../fingerprints/last-texts.ts";
import type { Node } from "./unfolding.ts";
import { onceMenus } from "./version1.ts";

export type SaveVersion = 1 | 2;

/** The addresses of a place's callers and its own, in the new story. Nothing if the place is gone. */
export type Path = number[] | undefined;

const NO_STATE: SavedState = { variables: {}, counts: {}, dice: 0, stage: [] };

function distinct(paths: Path[]): Path[] {
  return paths.length > 1 ? [...new Map(paths.map((path) => [`${path}`, path])).values()] : paths;
}

/** Asks the real loader what it makes of each thing that one version of the old story's saves can name. */
export class Transfer {
  /** For each of the new story's slots, the old slot whose value it gets. */
  readonly sources = new Map<number, number>();
  /** The scenes that run on loading. */
  readonly upgrades: number[];
  private readonly blank: Save;
  private readonly locals: SavedState = { ...NO_STATE, variables: {} };
  private readonly names: SaveReader;
  private lastTexts?: LastTexts;

  constructor(
    private readonly old: PlayableBundle,
    private readonly edited: PlayableBundle,
    readonly version: SaveVersion,
  ) {
    this.blank = {
      format: SAVE_FORMAT,
      version,
      story: old.story.id,
      seed: 1,
      state: NO_STATE,
      stop: null,
      entry: { scene: "", state: NO_STATE },
      menus: version === 1 ? onceMenus(old) : [],
      upgrades: version === 1 ? [] : old.scenes.flatMap(({ name, upgrade }) => (upgrade ? name : [])),
    };
    this.names = new SaveReader(edited, this.blank);
    this.upgrades = dueUpgrades(edited, this.blank);
    this.mapSlots();
  }

  /** What a new slot makes of an old value, if that fits. */
  value(slot: number, saved: SavedValue): number | string | undefined {
    return this.names.value(slot, saved);
  }

  /** Each place where a save at a stop may resume. There are several only where the save's history or its page decides. */
  paths({ address, frame: { callers } }: Node): Path[] {
    const { old } = this;
    const { name, landmarks = [] } = old.scenes[sceneAt(old, address)];
    const writer = new SaveWriter(old);
    const page = { scene: name, paragraphs: [] } as unknown as Page;
    const stop = { ...writer.stop({ address, callers, page }), keys: keysOf(old, old.code[address]) };
    if (this.version === 1) {
      const pages = callers || this.asksForPage(name) ? this.pages(address, callers) : [[]];
      return distinct(pages.map((lines) => this.pathOnPage(stop, lines)));
    }
    const alone = this.reader(writer).path(stop);
    if (landmarks.length < 2 && !callers) return [alone];
    // The fingerprints of earlier stops are rivals too.
    const scenes = writer.scenes.map((saved) => {
      const all = old.scenes[sceneNamed(old, saved.name)].landmarks ?? [];
      return { ...saved, fingerprints: Object.fromEntries(all.map(({ fingerprint }, index) => [index, fingerprint])) };
    });
    return distinct([alone, this.readerOf({ scenes }).path(stop)]);
  }

  /** Where play starts again, for a save whose last resort is this address. */
  entry(address: number): Path {
    const { old } = this;
    const { name, start } = old.scenes[sceneAt(old, address)];
    const writer = new SaveWriter(old);
    const label = address > start && this.version > 1 ? writer.count(old.code[address][1] as number) : undefined;
    return this.readerOf({ scenes: writer.scenes, entry: { scene: name, label, state: NO_STATE } }).entry();
  }

  private reader(writer: SaveWriter): SaveReader {
    return this.readerOf({ scenes: this.version === 1 ? [] : writer.scenes });
  }

  private readerOf(parts: Partial<Save>): SaveReader {
    const reader = new SaveReader(this.edited, { ...this.blank, ...parts });
    if (this.edited.features.includes("locals")) reader.values(this.locals, []);
    return reader;
  }

  private pathOnPage(stop: SavedStop, lines: string[]): Path {
    return this.readerOf({}).path({ ...stop, landmarks: [], paragraphs: lines.map((text) => ({ text })) });
  }

  /** The loader reads a saved page only to hold it against a landmark's `follows`. */
  private asksForPage(scene: string): boolean {
    const { landmarks = [] } = this.edited.scenes[sceneNamed(this.edited, scene)] ?? {};
    return landmarks.some(({ follows }) => follows);
  }

  /** Pages that between them give a version 1 save every kind of evidence that it can have. */
  private pages(address: number, callers: Node["frame"]["callers"]): string[][] {
    this.lastTexts ??= new LastTexts(this.old);
    const { lastTexts } = this;
    const lastLines = (at: number): string[][] => lastTexts.pagesAt(at).map((words) => (words ? [words] : []));
    const pages = lastLines(address);
    for (let caller = callers; caller; caller = caller.outer)
      for (const before of lastLines(caller.address)) pages.push([...before, ...pages[0]]);
    return pages;
  }

  private mapSlots(): void {
    const { old, edited, sources } = this;
    const lasting = indexByName(edited.slots.map((slot) => !!slot.lasting && slot));
    const map = (slot: number, found = -1): void => void (found >= 0 && sources.set(found, slot));
    const mapped = new Set<number>();
    for (const { landmarks = [] } of this.version === 1 ? [] : old.scenes) {
      const slots = landmarks.flatMap(({ slot }) => slot ?? []);
      if (slots.length === 0) continue;
      const writer = new SaveWriter(old);
      const keys = slots.map((slot) => writer.count(slot));
      const reader = this.reader(writer);
      for (const [index, slot] of slots.entries()) {
        map(slot, reader.count(keys[index]));
        mapped.add(slot);
      }
    }
    for (const [index, slot] of old.slots.entries()) {
      const { name, kind, type, values } = slot;
      if (slot.lasting) map(index, lasting.get(fold(name)));
      else if (isSaved(slot)) map(index, this.names.variable(name));
      else if (kind !== "temp" && !mapped.has(index)) map(index, this.names.count(name));
      if (kind !== "local") continue;
      const samples: SavedValue[] = values?.map((is) => ({ is })) ?? [
        type === "bool" ? false : type === "text" ? "" : 0,
      ];
      const found = this.names.variable(name);
      this.locals.variables[name] =
        samples.find((one) => found >= 0 && this.value(found, one) !== undefined) ?? samples[0];
    }
  }
}
