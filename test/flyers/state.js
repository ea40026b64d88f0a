/** All that a player could see of a simulation, to the last digit. */
export function stateOf({ tick, outcome, counters, kinds }) {
  const sprites = kinds.flatMap((kind) => kind.sprites.map(({ id, x, y, vx, vy }) => [kind.index, id, x, y, vx, vy]));
  return JSON.stringify({ tick, outcome, counters, sprites });
}
