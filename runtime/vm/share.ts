import type { PlayableBundle } from "../format/bundle.ts";
import type { ConditionalText } from "../format/code.ts";

/**
 * Makes equal assignments, jumps and conditions one object. A long story repeats a few of them thousands of times, and play
 * is bound by memory: the one copy stays in the processor's cache.
 */
export function shareRepeats({ code, texts }: PlayableBundle): void {
  const firsts = new Map<string, unknown>();
  const share = (holder: unknown[], index: number): void => {
    const key = JSON.stringify(holder[index]);
    holder[index] = firsts.get(key) ?? holder[index];
    firsts.set(key, holder[index]);
  };
  code.forEach((instruction, address) => {
    if (instruction[0] === "set" || instruction[0] === "goto") share(code, address);
  });
  for (const template of texts) {
    if (typeof template !== "string")
      for (const part of template) if (part[0] === "if") share(part as ConditionalText, 1);
  }
}
