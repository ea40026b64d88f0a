import { type Compilation, compile } from "../compile.ts";
import type { Reader } from "../source/reader.ts";
import type { Tree } from "../syntax/tree.ts";
import { inkFrontEnd } from "./index.ts";
import { printTree } from "./print/tree.ts";

export interface Import extends Compilation {
  /** The story as one `.adv` file. Left out if there are errors. */
  source?: string;
}

/** Converts the ink story whose entry file `reader` knows as `entry`. */
export function importInk(entry: string, reader: Reader): Import {
  let tree: Tree | undefined;
  const compilation = compile(entry, reader, {
    frontEnd: (file, loader) => {
      tree = inkFrontEnd(file, loader);
      return tree;
    },
  });
  return { ...compilation, source: compilation.bundle && tree && printTree(tree, compilation.sources) };
}
