import { type Compilation, compile } from "../compile.ts";
import type { Reader } from "../source/reader.ts";
import { lowerInk, treeOf } from "./index.ts";
import { printTree } from "./print/tree.ts";
import type { Program } from "./program.ts";
import { writeTree } from "./write/tree.ts";

export interface Import extends Compilation {
  /** The story as one `.adv` file. Left out if there are errors. */
  source?: string;
}

/** Converts the ink story whose entry file `reader` knows as `entry`. */
export function importInk(entry: string, reader: Reader): Import {
  let program: Program | undefined;
  const compilation = compile(entry, reader, {
    frontEnd: (file, loader) => {
      program = lowerInk(file, loader);
      return treeOf(program);
    },
  });
  if (!compilation.bundle || !program) return compilation;
  return { ...compilation, source: printTree(writeTree(program, { isForPrinting: true }), compilation.sources) };
}
