import { readFileSync, statSync } from "node:fs";

/** A file that cannot be used as asked. The message names it and says why. */
export class FileProblem extends Error {}

/** What the command lends the player, so that all of advc writes files, and words their errors, alike. */
export interface Disk {
  /** Replaces a file whole, or leaves it as it was and throws an error whose message is fit to show. */
  writeAtomically(path: string, text: string): void;
  /** A file system error in plain words. */
  causeOf(error: unknown): string;
}

/** No save or recording comes near this, and reading a film by mistake would take all the memory. */
const LARGEST_FILE = 256 * 2 ** 20;

/** Undefined if there is no such file. */
export function readIfThere(path: string, { causeOf }: Disk): string | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder, not a file" : "it is not a file");
    if (stats.size > LARGEST_FILE) throw new Error("it is too large to be a save or a recording");
    return readFileSync(path, "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new FileProblem(`I cannot open "${path}": ${causeOf(error)}.`);
  }
}
