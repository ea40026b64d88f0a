import { isWithinLimits, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE } from "../../runtime/image/limits.ts";
import { AssetError } from "./errors.ts";

const MEGABYTE = 1_000_000;

/** An hour of MP3, or six minutes of CD-quality WAV. A page carries every asset whole, a third larger as base64. */
export const MAX_ASSET_BYTES = 64 * MEGABYTE;

export interface Size {
  width: number;
  height: number;
}

export function checkLength(length: number): void {
  if (length === 0) throw new AssetError("the file is empty");
  if (length <= MAX_ASSET_BYTES) return;
  const megabytes = Math.ceil((length * 10) / MEGABYTE) / 10;
  throw new AssetError(`the file is ${megabytes} MB, and the most allowed is ${MAX_ASSET_BYTES / MEGABYTE} MB`);
}

/** Every reader calls this before it unpacks or allocates anything that a header has sized. */
export function checkedSize(width: number, height: number): Size {
  if (!(width >= 1 && height >= 1)) throw new AssetError("the picture has no width or no height");
  if (isWithinLimits(width, height)) return { width, height };
  const most = `${MAX_IMAGE_SIDE} a side and ${MAX_IMAGE_PIXELS / 1e6} million in all`;
  throw new AssetError(`the picture is ${width}x${height} pixels, and the most allowed is ${most}`);
}
