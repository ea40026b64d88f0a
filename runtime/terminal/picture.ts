import { type PlayableBundle, plainText } from "../format/bundle.ts";
import { type Bitmap, decodePng } from "../image/png.ts";
import type { Stage } from "../vm/page.ts";
import type { Display } from "./display.ts";
import { type Canvas, halfBlocks } from "./half-blocks.ts";
import { asideBlock, type Block } from "./page-lines.ts";

/** A rectangle on the stage, in the stage's pixels. */
interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

const LAYERS = ["backdrop", "left", "center", "right"] as const;
/** Where each figure's middle stands, as a share of the stage's width. */
const PLACES = { left: 0.25, center: 0.5, right: 0.75 };
/** Below this a picture is a smudge, so a long page pushes it up the screen instead. */
const FEWEST_ROWS = 12;
/** Each cell is the mean of this many samples each way. */
const SAMPLES = 4;

function boxOf(layer: (typeof LAYERS)[number], image: Bitmap, stage: { width: number; height: number }): Box {
  const fits = [stage.width / image.width, stage.height / image.height];
  const scale = layer === "backdrop" ? Math.max(...fits) : Math.min(1, ...fits);
  const width = image.width * scale;
  const height = image.height * scale;
  if (layer === "backdrop") return { left: (stage.width - width) / 2, top: (stage.height - height) / 2, width, height };
  const left = Math.max(0, Math.min(stage.width - width, stage.width * PLACES[layer] - width / 2));
  return { left, top: stage.height - height, width, height };
}

/** Lays an image over the canvas, whose pixels each cover `step` of the stage's. */
function overlay(canvas: Canvas, image: Bitmap, box: Box, step: number): void {
  const sum = new Float64Array(4);
  for (let pixel = 0; pixel < canvas.width * canvas.height; pixel++) {
    sum.fill(0);
    for (let sample = 0; sample < SAMPLES * SAMPLES; sample++) {
      const stageX = ((pixel % canvas.width) + ((sample % SAMPLES) + 0.5) / SAMPLES) * step;
      const stageY = (Math.floor(pixel / canvas.width) + (Math.floor(sample / SAMPLES) + 0.5) / SAMPLES) * step;
      const x = Math.floor(((stageX - box.left) / box.width) * image.width);
      const y = Math.floor(((stageY - box.top) / box.height) * image.height);
      if (x < 0 || y < 0 || x >= image.width || y >= image.height) continue;
      const at = (y * image.width + x) * 4;
      const cover = image.rgba[at + 3] / 255 / (SAMPLES * SAMPLES);
      for (let channel = 0; channel < 3; channel++) sum[channel] += image.rgba[at + channel] * cover;
      sum[3] += cover;
    }
    for (let channel = 0; channel < 3; channel++) {
      canvas.rgb[pixel * 3 + channel] = sum[channel] + canvas.rgb[pixel * 3 + channel] * (1 - sum[3]);
    }
  }
}

/** Shows the stage whenever it has changed: as art where it can, and always in words. */
export class StagePictures {
  private shown?: Stage;
  private readonly decoded = new Map<number, Bitmap | undefined>();

  constructor(private readonly bundle: PlayableBundle) {}

  /** The next stage is shown in full. */
  forget(): void {
    this.shown = undefined;
  }

  /** `textRows` is how much of the screen the rest of the page needs. */
  block(stage: Stage, display: Display, textRows: number): Block {
    const changed = LAYERS.filter((layer) => stage[layer] !== (this.shown?.[layer] ?? null));
    this.shown = stage;
    if (changed.length === 0) return [];
    const captions = changed.flatMap((layer) => {
      const image = this.bundle.images[stage[layer] ?? -1];
      const alt = image && plainText(this.bundle, image.alt);
      return alt ? asideBlock(`[Picture: ${alt}]`, display) : [];
    });
    const rows = Math.max(FEWEST_ROWS, display.rows - textRows - captions.length);
    return [...this.art(stage, display, rows), ...captions];
  }

  private art(stage: Stage, display: Display, rows: number): Block {
    if (!display.pictureDepth) return [];
    const size = this.bundle.story.stage;
    const step = Math.max(size.width / display.width, size.height / (rows * 2));
    const width = Math.round(size.width / step);
    const height = 2 * Math.floor(size.height / step / 2 + 1e-9);
    if (!(width > 0 && height > 0)) return [];
    const canvas = { width, height, rgb: new Uint8ClampedArray(width * height * 3) };
    let isBlank = true;
    for (const layer of LAYERS) {
      const image = this.pixels(stage[layer] ?? -1);
      if (!image) continue;
      overlay(canvas, image, boxOf(layer, image, size), step);
      isBlank = false;
    }
    return isBlank ? [] : halfBlocks(canvas, display.pictureDepth);
  }

  private pixels(index: number): Bitmap | undefined {
    const image = this.bundle.images[index];
    if (image?.mime !== "image/png") return undefined;
    if (!this.decoded.has(index)) this.decoded.set(index, decodePng(Buffer.from(image.data, "base64")));
    return this.decoded.get(index);
  }
}
