import { join } from "node:path";
import { Story } from "../../runtime/vm/story.ts";
import { bundleOf } from "../support/compile.js";
import { ROOT } from "../support/files.js";

export const FLYERS = join(ROOT, "stories/flyers/flyers.adv");

/** A story that is one level, whose outcome `done` is the goal. */
export function levelOf(body, declarations = "") {
  return bundleOf(`${declarations}
arcade yard "The Yard"
  goal: done
${body}
== start
@play yard
@on other
    @end
`);
}

/** A red square that moves at 120 pixels a second from the middle of a blue field, for a minute. */
export function yard(more = "") {
  return levelOf(`
  time: 60
  skip: score = 7
  background: #0000ff
  counter score "Score": -9..99 = 0
  sprite me
    look: #ff0000
    at: 320, 200
    move: player
    speed: 120
  on time up
    finish done
${more}`);
}

export const SECOND_PLAYER = `
  sprite friend
    look: #00ff00
    at: 100, 100
    move: player2
    speed: 120`;

export const GUN = `
  sprite shot
    look: #ffffff
    size: 4, 4
    spawn: on fire from me
    speed: 10`;

/** Plays first choices up to a story's first level. */
export function firstLevel(bundle, seed = 1) {
  const story = new Story(bundle, { seed });
  while (!story.page.level) {
    if (story.page.waiting === "pause") story.next();
    else story.choose(1);
  }
  return story.page.level;
}
