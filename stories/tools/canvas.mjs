/**
 * A pixel canvas. A colour is "#rrggbb", "#rrggbbaa", or null for a clear pixel. Wherever a `paint` is asked for, it
 * is a colour or a function `(x, y, under) => colour`; one that returns undefined leaves the pixel alone.
 */
export class Canvas {
  constructor(width, height, paint = null) {
    this.width = width;
    this.height = height;
    this.pixels = new Array(width * height).fill(null);
    this.fill(paint);
  }

  /** A picture from rows of characters. `legend` maps a character to its paint; "." and " " are clear. */
  static fromGrid(grid, legend) {
    const rows = rowsOf(grid);
    return new Canvas(Math.max(...rows.map((row) => row.length)), rows.length).grid(0, 0, rows, legend);
  }

  has(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  get(x, y) {
    return this.has(x, y) ? this.pixels[y * this.width + x] : null;
  }

  dot(atX, atY, paint) {
    const [x, y] = [Math.round(atX), Math.round(atY)];
    if (!this.has(x, y)) return this;
    const colour = typeof paint === "function" ? paint(x, y, this.get(x, y)) : paint;
    if (colour !== undefined) this.pixels[y * this.width + x] = colour;
    return this;
  }

  fill(paint) {
    return this.rect(0, 0, this.width, this.height, paint);
  }

  rect(x, y, width, height, paint) {
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) this.dot(x + column, y + row, paint);
    }
    return this;
  }

  /** The one-pixel border of a rectangle. */
  frame(x, y, width, height, paint) {
    this.rect(x, y, width, 1, paint).rect(x, y + height - 1, width, 1, paint);
    return this.rect(x, y + 1, 1, height - 2, paint).rect(x + width - 1, y + 1, 1, height - 2, paint);
  }

  line(x0, y0, x1, y1, paint) {
    const steps = Math.ceil(Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1));
    for (let step = 0; step <= steps; step++) {
      this.dot(x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps, paint);
    }
    return this;
  }

  ellipse(centreX, centreY, radiusX, radiusY, paint) {
    for (let y = Math.floor(centreY - radiusY); y <= Math.ceil(centreY + radiusY); y++) {
      for (let x = Math.floor(centreX - radiusX); x <= Math.ceil(centreX + radiusX); x++) {
        if (Math.hypot((x - centreX) / (radiusX + 0.4), (y - centreY) / (radiusY + 0.4)) <= 1) this.dot(x, y, paint);
      }
    }
    return this;
  }

  circle(centreX, centreY, radius, paint) {
    return this.ellipse(centreX, centreY, radius, radius, paint);
  }

  /** Fills the pixels whose centres lie inside the corners, which are `[x, y]` pairs. */
  polygon(corners, paint) {
    const heights = corners.map(([, y]) => y);
    for (let y = Math.floor(Math.min(...heights)); y <= Math.max(...heights); y++) {
      const crossings = corners.flatMap(([x0, y0], index) => {
        const [x1, y1] = corners[(index + 1) % corners.length];
        return y0 <= y + 0.5 === y1 <= y + 0.5 ? [] : [Math.round(x0 + ((y + 0.5 - y0) * (x1 - x0)) / (y1 - y0))];
      });
      crossings.sort((a, b) => a - b);
      for (let at = 0; at < crossings.length; at += 2) {
        this.rect(crossings[at], y, crossings[at + 1] - crossings[at], 1, paint);
      }
    }
    return this;
  }

  /** Draws rows of characters, given as an array or as one string of indented lines. See `fromGrid`. */
  grid(x, y, grid, legend) {
    rowsOf(grid).forEach((row, down) => {
      [...row].forEach((character, across) => {
        if (character === "." || character === " ") return;
        if (!(character in legend)) throw new Error(`The legend has no "${character}", which is in the row ${row}`);
        this.dot(x + across, y + down, legend[character]);
      });
    });
    return this;
  }

  /** Lays another canvas over this one. Its clear pixels leave this one showing. */
  draw(x, y, other) {
    const [left, top] = [Math.round(x), Math.round(y)];
    return this.rect(left, top, other.width, other.height, (atX, atY) => other.get(atX - left, atY - top) ?? undefined);
  }

  /** Paints every clear pixel that touches a filled one. */
  outline(paint) {
    const before = this.cropped(0, 0, this.width, this.height);
    const touches = (x, y) =>
      before.get(x - 1, y) || before.get(x + 1, y) || before.get(x, y - 1) || before.get(x, y + 1);
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) if (!before.get(x, y) && touches(x, y)) this.dot(x, y, paint);
    }
    return this;
  }

  /** A copy of a part. The part may reach past the edges, which adds a clear margin. */
  cropped(left, top, width, height) {
    return new Canvas(width, height, (x, y) => this.get(left + x, top + y));
  }

  flipped() {
    return new Canvas(this.width, this.height, (x, y) => this.get(this.width - 1 - x, y));
  }

  scaled(times) {
    const paint = (x, y) => this.get(Math.floor(x / times), Math.floor(y / times));
    return new Canvas(this.width * times, this.height * times, paint);
  }
}

function rowsOf(grid) {
  return Array.isArray(grid) ? grid : grid.trim().split(/\s*\n\s*/);
}
