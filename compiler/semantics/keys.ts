/** FNV-1a. Keys in saves come from it, so it can never change. */
function hash(kind: string, source: string): number {
  let bits = 0x811c9dc5;
  for (let i = 0; i < kind.length; i++) bits = Math.imul(bits ^ kind.charCodeAt(i), 0x01000193);
  for (let i = 0; i < source.length; i++) bits = Math.imul(bits ^ source.charCodeAt(i), 0x01000193);
  return bits;
}

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";

/** As `toString(36)`, which takes the slow road for numbers past 31 bits. */
function inBase36(number: number): string {
  const high = Math.floor(number / 36);
  return (high > 0 ? (high | 0).toString(36) : "") + DIGITS[number - high * 36];
}

/** Names the things of one scene by their kind, their wording and their place among identical ones. */
export class Keys {
  private readonly uses = new Map<number | string, number>();
  private readonly prefix: string;

  constructor(scene: string) {
    this.prefix = `${scene}:`;
  }

  next(kind: string, source: string): string {
    const digest = hash(kind, source);
    return this.numbered(digest, inBase36(digest >>> 0));
  }

  /** A call's key spells out its target, so that a save can follow the target's `@was`. */
  call(target: string): string {
    return this.numbered(target, `>${target}`);
  }

  private numbered(identity: number | string, name: string): string {
    const count = (this.uses.get(identity) ?? 0) + 1;
    this.uses.set(identity, count);
    return count === 1 ? this.prefix + name : `${this.prefix}${name}-${count}`;
  }
}
