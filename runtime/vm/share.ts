import type { PlayableBundle } from "../format/bundle.ts";
import type { ConditionalText } from "../format/code.ts";

/**
 * Makes equal assignments and conditions one object. A long story repeats a few of them thousands of times, and play
 * is bound by memory: the one copy stays in the processor's cache.
 */
export function shareRepeats({ code, texts }: PlayableBundle): void {
  const firsts = new Map<string, unknown>();
  const share = (node: unknown, index: number, holder: unknown[]): void => {
    if (!Array.isArray(node)) return;
    const key = JSON.stringify(node);
    if (!firsts.has(key)) {
      firsts.set(key, node);
      node.forEach(share);
    }
    holder[index] = firsts.get(key);
  };
  code.forEach((instruction, address) => {
    if (instruction[0] === "set") share(instruction, address, code);
  });
  for (const template of texts) {
    if (typeof template !== "string")
      for (const part of template) if (part[0] === "if") share(part[1], 1, part as ConditionalText);
  }
}
