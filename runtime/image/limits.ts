/** The widest texture that common graphics cards, and so browsers, will draw. */
export const MAX_IMAGE_SIDE = 16_384;

/** More than a camera's 50 megapixels. Shown, a picture takes four bytes a pixel however small its file is. */
export const MAX_IMAGE_PIXELS = 64_000_000;

export function isWithinLimits(width: number, height: number): boolean {
  return Math.max(width, height) <= MAX_IMAGE_SIDE && width * height <= MAX_IMAGE_PIXELS;
}
