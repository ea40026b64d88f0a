import type { Achievement, Level, StatusRow, StoryInfo } from "../../runtime/format/bundle.ts";
import type { SceneNode } from "../syntax/tree.ts";
import type { BundleBuilder } from "./builder.ts";
import type { Assets } from "./declare-assets.ts";
import type { Globals } from "./globals.ts";
import type { SceneSymbol } from "./scope.ts";
import type { StoryTexts } from "./story-texts.ts";

export interface CheckedScene {
  node: SceneNode;
  symbol: SceneSymbol;
}

/** A story with every name resolved and every type checked. It is whole even when errors were reported. */
export interface CheckedStory {
  info: StoryInfo;
  builder: BundleBuilder;
  status: StatusRow[];
  achievements: Achievement[];
  assets: Assets;
  levels: Level[];
  scenes: CheckedScene[];
  globals: Globals;
  texts: StoryTexts;
}
