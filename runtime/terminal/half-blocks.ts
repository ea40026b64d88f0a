export interface Canvas {
  width: number;
  /** Even: a character cell holds two pixels, one above the other. */
  height: number;
  rgb: Uint8ClampedArray;
}

const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

/** The nearest of xterm's 256 colours: a 6×6×6 cube from 16, then 24 greys from 232. */
function paletteIndex(rgb: number[]): number {
  const steps = rgb.map((value) => (value < 48 ? 0 : value < 115 ? 1 : Math.floor((value - 35) / 40)));
  const grey = Math.max(0, Math.min(23, Math.round(((rgb[0] + rgb[1] + rgb[2]) / 3 - 8) / 10)));
  const cubeError = Math.hypot(...rgb.map((value, channel) => value - CUBE_LEVELS[steps[channel]]));
  const greyError = Math.hypot(...rgb.map((value) => value - (8 + 10 * grey)));
  return greyError < cubeError ? 232 + grey : 16 + 36 * steps[0] + 6 * steps[1] + steps[2];
}

/** What follows 38 (ink) or 48 (paper) in a colour's escape sequence. */
export function colourCode(rgb: number[], depth: 8 | 24): string {
  return depth === 24 ? `2;${rgb.join(";")}` : `5;${paletteIndex(rgb)}`;
}

/** Lines of `▀`, whose ink is the upper pixel and whose paper is the lower. */
export function halfBlocks({ width, height, rgb }: Canvas, depth: 8 | 24): string[] {
  const colourAt = (x: number, y: number): string => {
    const at = (y * width + x) * 3;
    return colourCode([...rgb.subarray(at, at + 3)], depth);
  };
  const lines: string[] = [];
  for (let y = 0; y < height; y += 2) {
    let line = "";
    let pen = "";
    for (let x = 0; x < width; x++) {
      const wanted = `\x1b[38;${colourAt(x, y)};48;${colourAt(x, y + 1)}m`;
      line += wanted === pen ? "▀" : `${wanted}▀`;
      pen = wanted;
    }
    lines.push(`${line}\x1b[0m`);
  }
  return lines;
}
