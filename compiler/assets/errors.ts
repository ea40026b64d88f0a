/** A picture or a sound that cannot be used. The message is the cause, worded to follow a colon. */
export class AssetError extends Error {
  override name = "AssetError";
}

export function cutShort(format: string): AssetError {
  return new AssetError(`the ${format} file is cut short, as if a download or a copy had stopped early`);
}

export function damaged(format: string, how: string): AssetError {
  return new AssetError(`the ${format} file is damaged (${how})`);
}
