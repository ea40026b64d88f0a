import { BARE_FIELD, tileSize } from "../../arcade/backdrop.ts";
import { along } from "../../arcade/formula.ts";
import type { Kind, Point, Simulation, Sprite } from "../../arcade/index.ts";
import { within } from "../../arcade/maths.ts";
import { displayWidth, printable } from "../../text/width.ts";
import { type Cells, type Colour, DEFAULT } from "./cells.ts";
import { blend, CLEAR, inkOn, parseColour, Swatches } from "./swatches.ts";
import { type Token, tokensOf } from "./tokens.ts";

/** A picture fewer cells wide than this is hard to know again, so a token takes its place. */
const LEGIBLE_COLUMNS = 6;
/** A picture far larger than the screen is drawn as a plain block. */
const LARGEST_SWATCH = 250_000;

/** A rectangle of cells, or of half cells. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Draws the field. In colour a cell is two square pixels, one above the other; without, sprites are letters. */
export class FieldView {
  /** In cells. */
  box: Box = { left: 0, top: 0, width: 1, height: 1 };
  private readonly tokens: Token[];
  private readonly swatches: Swatches;
  /** Columns, or half rows, to one of the field's pixels. */
  private scale = 1;

  constructor(
    private readonly simulation: Simulation,
    private readonly colour: boolean,
  ) {
    this.swatches = new Swatches(simulation.bundle);
    this.tokens = tokensOf(simulation, this.swatches);
  }

  /** Takes as much of `room` as the field's shape allows. */
  fit(room: Box): void {
    const { simulation } = this;
    this.scale = Math.min(room.width / simulation.width, (room.height * 2) / simulation.height);
    const width = Math.max(1, Math.round(simulation.width * this.scale));
    const height = Math.max(1, Math.round((simulation.height * this.scale) / 2));
    this.box = { left: room.left + ((room.width - width) >> 1), top: room.top, width, height };
  }

  pointAt(column: number, row: number): Point {
    const { box, scale } = this;
    return { x: (column - box.left + 0.5) / scale, y: ((row - box.top + 0.5) * 2) / scale };
  }

  cellAt({ x, y }: Point): { column: number; row: number } {
    const { box, scale } = this;
    return { column: box.left + Math.floor(x * scale), row: box.top + Math.floor((y * scale) / 2) };
  }

  /** The token that takes the place of a kind's own look, if one does. */
  tokenOf({ look, rules, index }: Kind): Token | undefined {
    if (look.type === "text") return undefined;
    if (look.type === "colour" && (this.colour || parseColour(look.colour).opacity === 0)) return undefined;
    const isLegible = along(rules.size[0], 0, this.simulation) * this.scale >= LEGIBLE_COLUMNS;
    const isDrawn = this.colour && isLegible && look.type === "image" && this.swatches.get(look.image, 1, 1);
    return isDrawn ? undefined : this.tokens[index];
  }

  draw(cells: Cells): void {
    const { box, simulation } = this;
    const pixels = this.colour ? this.background() : undefined;
    if (pixels) {
      for (const kind of simulation.kinds) {
        const token = this.tokenOf(kind);
        for (const sprite of kind.sprites) this.paint(pixels, sprite, token);
      }
      for (let row = 0; row < box.height; row++) {
        for (let column = 0; column < box.width; column++) {
          const [upper, lower] = [pixels[row * 2 * box.width + column], pixels[(row * 2 + 1) * box.width + column]];
          cells.put(box.left + column, box.top + row, upper === lower ? " " : "▀", upper, lower);
        }
      }
    }
    for (const kind of simulation.kinds) {
      const mark = kind.look.type === "text" ? printable(kind.look.text) : this.tokenOf(kind)?.letter;
      if (mark === undefined) continue;
      for (const sprite of kind.sprites) {
        if (!pixels && kind.look.type !== "text") this.fill(cells, sprite, mark);
        else this.label(cells, sprite, mark, pixels);
      }
    }
  }

  private background(): Int32Array {
    const { box, simulation, scale } = this;
    const look = simulation.background;
    const { colour, opacity } = parseColour(look?.type === "colour" ? look.colour : BARE_FIELD);
    const plain = blend(parseColour(BARE_FIELD).colour, colour, opacity);
    const pixels = new Int32Array(box.width * box.height * 2).fill(plain);
    if (look?.type !== "image") return pixels;
    const size = tileSize(simulation, look.image);
    const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side * scale)));
    const tile = width * height <= LARGEST_SWATCH ? this.swatches.get(look.image, width, height) : undefined;
    if (!tile) return pixels;
    const across = Math.max(0, (width - box.width) >> 1);
    const down = height - (Math.round(simulation.scrolled * scale) % height);
    return pixels.map((_, at) => {
      const [x, y] = [(at % box.width) + across, Math.floor(at / box.width) + down];
      const pixel = tile.pixels[(y % height) * width + (x % width)];
      return pixel === CLEAR ? plain : pixel;
    });
  }

  /** Calls `visit` for each place of a sprite that is in the field, in rows that are `tall` half cells high. */
  private cover(sprite: Sprite, tall: 1 | 2, visit: (x: number, y: number, place: Box) => void): void {
    const { box, scale } = this;
    const width = Math.max(1, Math.round(sprite.width * scale));
    const height = Math.max(1, Math.round((sprite.height * scale) / tall));
    const left = Math.round(sprite.x * scale - width / 2);
    const top = Math.round((sprite.y * scale) / tall - height / 2);
    const place = { left, top, width, height };
    for (let y = Math.max(0, top); y < Math.min(top + height, (box.height * 2) / tall); y++) {
      for (let x = Math.max(0, left); x < Math.min(left + width, box.width); x++) visit(x, y, place);
    }
  }

  private paint(pixels: Int32Array, sprite: Sprite, token: Token | undefined): void {
    const { look, index } = sprite.kind;
    const standIn = look.type === "text" ? 0xffffff : this.tokens[index].paper;
    const { colour, opacity } = look.type === "colour" ? parseColour(look.colour) : { colour: standIn, opacity: 1 };
    // An emoji is two cells wide whatever its size, so a faint box shows how far it reaches. A speck is faint too.
    const strength = look.type === "text" ? 0.15 : within(Math.max(sprite.width, sprite.height) * this.scale, 0.4, 1);
    let picture: Int32Array | undefined;
    this.cover(sprite, 1, (x, y, { left, top, width, height }) => {
      const at = y * this.box.width + x;
      if (look.type === "image" && !token && width * height <= LARGEST_SWATCH) {
        picture ??= this.swatches.get(look.image, width, height)?.pixels;
      }
      const pixel = picture?.[(y - top) * width + x - left] ?? colour;
      // Gaps are too fine to show, so a darker end tells one brick from the next.
      const isEnd = look.type === "colour" && width > 3 && x === left + width - 1;
      if (pixel !== CLEAR) pixels[at] = blend(pixels[at], pixel, opacity * (isEnd ? 0.7 : strength));
    });
  }

  private fill(cells: Cells, sprite: Sprite, letter: string): void {
    this.cover(sprite, 2, (x, y) => cells.put(this.box.left + x, this.box.top + y, letter, DEFAULT));
  }

  private label(cells: Cells, sprite: Sprite, mark: string, pixels: Int32Array | undefined): void {
    const { box } = this;
    const width = displayWidth(mark);
    const { column, row } = this.cellAt({ x: sprite.x - (width - 1) / 2 / this.scale, y: sprite.y });
    const [x, y] = [column - box.left, row - box.top];
    if (x < 0 || x + width > box.width || y < 0 || y >= box.height) return;
    const paper: Colour = pixels?.[(y * 2 + 1) * box.width + x] ?? DEFAULT;
    cells.write(column, row, mark, !pixels ? DEFAULT : inkOn(paper), paper);
  }
}
