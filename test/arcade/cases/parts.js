// Each case is a level, some ticks of play, and what must then be so. Every level also has the counters `n` and `m`.
// `at` lists each kind's centres, `left` how many are alive, and `heading` the first one's velocity in pixels a second.

export const sprite = (name, ...keys) => `sprite ${name} :> look: #fff; ${keys.join("; ")}`;
export const ball = (...keys) => sprite("ball", "size: 10, 10", ...keys);
export const hero = (...keys) => sprite("hero", "size: 20, 20", ...keys);
export const wall = (...keys) => sprite("wall", ...keys);
export const RIGHTWARDS = ["at: 100, 100", "speed: 600", "angle: 90"];
export const POST = wall("size: 10, 200", "at: 200, 100");
