import type { PlayableBundle } from "../format/bundle.ts";
import { OutputClosed } from "./display.ts";
import { FileProblem } from "./files.ts";
import { playAsJson } from "./json-player.ts";
import { Interrupted } from "./lines.ts";
import { Playthrough, type PlaythroughOptions } from "./playthrough.ts";
import { Screen, type ScreenOptions } from "./screen.ts";
import { TextPlayer } from "./text-player.ts";

export { FileProblem };

export interface PlayOptions extends PlaythroughOptions, ScreenOptions {
  json?: boolean;
}

/** What a shell reports for a program that Ctrl-C has ended. */
const INTERRUPTED = 130;

/** Plays until the story or the input ends, and gives the exit status. Throws a `FileProblem` for a file at fault. */
export async function playInTerminal(bundle: PlayableBundle, options: PlayOptions): Promise<number> {
  const playthrough = new Playthrough(bundle, options);
  const screen = options.json ? undefined : new Screen(options);
  try {
    await (screen ? new TextPlayer(playthrough, screen).play() : playAsJson(playthrough, options));
  } catch (error) {
    if (error instanceof Interrupted) return INTERRUPTED;
    if (!(error instanceof OutputClosed)) throw error;
  } finally {
    screen?.release();
    playthrough.keep();
  }
  const [problem] = playthrough.problems.values();
  if (problem) throw new FileProblem(`${problem} It lacks the last moves.`);
  return playthrough.page.fault ? 1 : 0;
}
