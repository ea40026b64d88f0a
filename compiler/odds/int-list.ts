/** A growing list of 32-bit integers, for the millions that an array of numbers would hold at twice the size. */
export class IntList {
  /** Longer than the list, and replaced as it grows. */
  items = new Int32Array(1024);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) {
      const items = new Int32Array(this.length * 2);
      items.set(this.items);
      this.items = items;
    }
    this.items[this.length++] = item;
  }

  toArray(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}
