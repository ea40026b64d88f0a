import { ROLE_WEIGHTS, type Role } from "../../runtime/format/fingerprint.ts";
import { combine } from "./hash.ts";

/** A role's letter above the 24 low bits of a hash. */
export type Trait = number;

const HASH_BITS = 0xffffff;
const DIGITS = Uint8Array.from("0123456789abcdefghijklmnopqrstuvwxyz", (digit) => digit.charCodeAt(0));
const TO_CAPITAL = 0x20;

/** `purpose` keeps apart the uses of one role. */
export function trait(role: Role, hash: number, purpose = 0): Trait {
  return (role.charCodeAt(0) << 24) | (combine(hash, purpose) & HASH_BITS);
}

export function weightOfTrait(one: Trait): number {
  return ROLE_WEIGHTS[String.fromCharCode(one >> 24) as Role];
}

/** The traits of one landmark after another. A long story has a great many, so they share one list of numbers. */
export class TraitList {
  traits = new Int32Array(1024);
  length = 0;
  /** Where the present landmark's traits start. */
  start = 0;

  begin(): void {
    this.start = this.length;
  }

  add(role: Role, hash: number, purpose = 0): void {
    this.push(trait(role, hash, purpose));
  }

  /** Adds the same few of some traits, whatever their order and nearly whatever is added to them. */
  addSample(traits: Trait[], count: number): void {
    let floor = -1;
    for (let left = count; left > 0; left--) {
      let least = -1;
      for (const one of traits)
        if ((one & HASH_BITS) > floor && (least < 0 || (one & HASH_BITS) < (least & HASH_BITS))) least = one;
      if (least < 0) return;
      this.push(least);
      floor = least & HASH_BITS;
    }
  }

  /** Makes the present landmark's first trait a hash of all the others. */
  sumUp(): void {
    let hash = 0;
    for (let at = this.start + 1; at < this.length; at++) hash = combine(hash, this.traits[at]);
    this.traits[this.start] = trait("q", hash);
  }

  /** `isUnique` has a 1 for each trait that is to have a capital. */
  spell(start: number, end: number, isUnique?: Uint8Array): string {
    const { traits } = this;
    const spelt = new Array<number>(4 * (end - start));
    for (let at = start, to = 0; at < end; at++) {
      const hash = (traits[at] & HASH_BITS) % 46656;
      spelt[to++] = (traits[at] >> 24) - (isUnique?.[at] ? TO_CAPITAL : 0);
      spelt[to++] = DIGITS[(hash / 1296) | 0];
      spelt[to++] = DIGITS[((hash / 36) | 0) % 36];
      spelt[to++] = DIGITS[hash % 36];
    }
    return String.fromCharCode.apply(null, spelt);
  }

  private push(one: Trait): void {
    for (let at = this.start; at < this.length; at++) if (this.traits[at] === one) return;
    if (this.length === this.traits.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.traits);
      this.traits = larger;
    }
    this.traits[this.length++] = one;
  }
}
