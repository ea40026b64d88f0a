import type { FrontEnd } from "../source/loader.ts";
import type { Tree } from "../syntax/tree.ts";
import { InkFiles } from "./parse.ts";
import { trackBooleans } from "./passes/booleans.ts";
import { matchCounts } from "./passes/counts.ts";
import { formMenus } from "./passes/menus.ts";
import { inlineSequences, spellOutSequences } from "./passes/sequences.ts";
import { checkTemporaries } from "./passes/temporaries.ts";
import { tidy } from "./passes/tidy.ts";
import { narrowDiverts, refuseRecursiveTunnels, routeOnwards } from "./passes/tunnels.ts";
import { settleWhitespace } from "./passes/whitespace.ts";
import { Program } from "./program.ts";
import { readStory } from "./read/story.ts";
import { writeTree } from "./write/tree.ts";

const PASSES = [
  narrowDiverts,
  formMenus,
  routeOnwards,
  refuseRecursiveTunnels,
  checkTemporaries,
  matchCounts,
  trackBooleans,
  inlineSequences,
  settleWhitespace,
  spellOutSequences,
  tidy,
];

/** Reads an ink story with inkjs's parser. What cannot be carried over exactly is reported, and gives no scenes. */
export const inkFrontEnd: FrontEnd = (entry, loader) => {
  const { reporter } = loader;
  const nothing: Tree = { declarations: [], scenes: [], ignores: [] };
  const files = new InkFiles(entry, loader);
  const story = files.parse();
  const program = new Program(reporter);
  if (story) readStory(story, files, program);
  if (program.scenes.length === 0) return nothing;
  // The passes run even after a refusal, so that one run lists every place.
  for (const pass of PASSES) pass(program);
  const tree = writeTree(program);
  return reporter.errorCount > 0 ? nothing : tree;
};
