import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { causeOf } from "../disk/errors.ts";
import { statOf } from "../disk/read.ts";
import { Failure } from "./failure.ts";

const LONGEST_WAIT_MILLISECONDS = 1500;
const CHUNK_BYTES = 1 << 16;

/** Whether two paths lead to one file, by any chain of links. */
export function isSameFile(one: string, other: string): boolean {
  if (!statOf(one)?.isFile() || !statOf(other)) return false;
  // On Windows, inode numbers are too large for a double to tell apart.
  const [a, b] = [one, other].map((path) => statSync(path, { bigint: true }));
  return a.dev === b.dev && a.ino === b.ino;
}

/** Stops a command from writing over what it was given, or over any story's source. */
export function refuseToOverwrite(path: string, inputs: readonly string[]): void {
  if (inputs.some((input) => isSameFile(path, input)) || (/\.(adv|ink)$/i.test(path) && statOf(path))) {
    throw new Failure(`I will not write over "${path}", which is a story's own file. Name another.`);
  }
}

/** On Windows a rename fails while another program, such as a virus scanner, has either file open. */
function renamePatiently(from: string, to: string): void {
  for (let wait = 10; ; wait *= 2) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const mayPass =
        process.platform === "win32" && /^E(PERM|ACCES|BUSY)$/.test(`${(error as NodeJS.ErrnoException).code}`);
      if (!mayPass || wait > LONGEST_WAIT_MILLISECONDS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
}

/** A chunk at a time, so that a long text is not held twice. Gives the number of bytes. */
function writeText(descriptor: number, text: string): number {
  const encoder = new TextEncoder();
  const chunk = new Uint8Array(CHUNK_BYTES);
  let size = 0;
  for (let rest = text; rest; ) {
    const { read, written } = encoder.encodeInto(rest, chunk);
    writeFileSync(descriptor, chunk.subarray(0, written));
    rest = rest.slice(read);
    size += written;
  }
  return size;
}

/** Writes a whole file or none of it: whatever goes wrong, what was there before stays. Gives its size in bytes. */
export function writeAtomically(path: string, text: string): number {
  let temporary: string | undefined;
  try {
    const existing = statOf(path);
    // A device or a pipe cannot be replaced, only written to.
    if (existing && !existing.isFile()) {
      writeFileSync(path, text);
      return Buffer.byteLength(text);
    }
    const target = existing ? realpathSync(path) : path;
    mkdirSync(dirname(target), { recursive: true });
    const name = `.${basename(target).slice(0, 60)}.${process.pid}-${Date.now().toString(36)}.tmp`;
    const descriptor = openSync(join(dirname(target), name), "wx", existing?.mode);
    temporary = join(dirname(target), name);
    let size: number;
    try {
      size = writeText(descriptor, text);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renamePatiently(temporary, target);
    return size;
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw new Failure(`I cannot write "${path}": ${causeOf(error)}.`);
  }
}
