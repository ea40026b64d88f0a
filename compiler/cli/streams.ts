import { writeSync } from "node:fs";

// Node builds `process.stdout` and `process.stderr` when they are first read, which takes a tenth of a small build.
// These two functions let a command that has only one line to say do without them.

/** Listens for a standard stream's errors, from whenever it is first used. */
export function onStreamError(name: "stdout" | "stderr", listener: (error: NodeJS.ErrnoException) => void): void {
  const original = Object.getOwnPropertyDescriptor(process, name) as PropertyDescriptor;
  Object.defineProperty(process, name, {
    configurable: true,
    get: () => Object.defineProperty(process, name, original)[name].on("error", listener),
  });
}

export function printLine(text: string): void {
  const bytes = Buffer.from(`${text}\n`);
  let written = 0;
  try {
    // Only the stream knows a Windows console's encoding.
    if (process.platform !== "win32") written = writeSync(1, bytes);
  } catch {
    // The stream will wait for a full pipe, or report what is wrong.
  }
  if (written < bytes.length) process.stdout.write(bytes.subarray(written));
}
