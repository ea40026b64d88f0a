/** The value at an index, in a row that packs values of 1, 2, 4, 8 or 16 bits with the highest bits first. */
export function sampleAt(row: Uint8Array, index: number, depth: number): number {
  if (depth === 16) return (row[index * 2] << 8) | row[index * 2 + 1];
  const bit = index * depth;
  return (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}
