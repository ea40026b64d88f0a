import type { Kind, Simulation } from "../../arcade/index.ts";
import { displayWidth, graphemes, printable } from "../../text/width.ts";
import { type Colour, channelsOf } from "./cells.ts";
import { brightness, CLEAR, type Swatches } from "./swatches.ts";

/** What stands for a kind whose picture is too small to make out, or cannot be drawn. No two are alike. */
export interface Token {
  letter: string;
  paper: Colour;
}

/** Far apart, even in 256 colours. */
const PAPERS = [0x005fff, 0xffd700, 0x8700d7, 0xffffff, 0xd70000, 0xff87d7, 0x00d7d7, 0xff8700, 0x005f00, 0x303030];
const SPARE_LETTERS = "#%&*+=ox0123456789";

function lettersFor({ rules, motion }: Kind): string[] {
  const own = graphemes(printable(rules.name)).filter((letter) => /\p{L}/u.test(letter) && displayWidth(letter) === 1);
  return [...(motion[0] === "player" ? "@" : ""), ...own.slice(0, 1), ...own.join("").toUpperCase(), ...SPARE_LETTERS];
}

function nearestPaper(colour: Colour): Colour {
  const channels = channelsOf(colour);
  const distance = (paper: Colour): number => Math.hypot(...channelsOf(paper).map((value, at) => value - channels[at]));
  return PAPERS.reduce((best, paper) => (distance(paper) < distance(best) ? paper : best));
}

/** The papers, by how much of a kind's picture each would stand for. Greys are in most pictures, so count for less. */
function papersFor({ look }: Kind, swatches: Swatches): Colour[] {
  const votes = new Map(PAPERS.map((paper) => [paper, 0]));
  for (const pixel of (look.type === "image" && swatches.get(look.image, 12, 12)?.pixels) || []) {
    if (pixel === CLEAR) continue;
    const channels = channelsOf(pixel);
    const vividness = (Math.max(...channels) - Math.min(...channels)) / 255;
    const paper = nearestPaper(pixel);
    votes.set(paper, (votes.get(paper) ?? 0) + vividness ** 2 + 0.25 * brightness(pixel) ** 2);
  }
  return [...votes].sort((a, b) => b[1] - a[1]).map(([paper]) => paper);
}

/** A token for each kind: `@` on blue for the player, else a letter of its name, on a colour from its picture. */
export function tokensOf({ kinds }: Simulation, swatches: Swatches): Token[] {
  const tokens: Token[] = [];
  for (const kind of kinds) {
    const letter = lettersFor(kind).find((wanted) => tokens.every((token) => token.letter !== wanted)) ?? "?";
    const papers = letter === "@" ? PAPERS : papersFor(kind, swatches);
    const paper = papers.find((wanted) => tokens.every((token) => token.paper !== wanted)) ?? papers[0];
    tokens.push({ letter, paper });
  }
  return tokens;
}
