/** Numbers from 0 up to 1 that depend on the seed alone, so that a script makes the same files every time. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  /** A whole number with both ends included. */
  next.between = (low, high) => low + Math.floor(next() * (high - low + 1));
  next.pick = (list) => list[next.between(0, list.length - 1)];
  return next;
}
