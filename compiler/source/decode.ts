export interface Decoded {
  /** In NFC, with LF line ends and no BOM. */
  text: string;
  /** Set when the bytes were not UTF-8, and were read as Windows-1252. */
  isLegacy: boolean;
}

// Windows-1252's own range, 0x80 to 0x9F. Node's TextDecoder reads these as Latin-1 in some versions.
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

function decodeAs(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function decodeLegacy(bytes: Uint8Array): string {
  const units = Uint16Array.from(bytes, (byte) => (byte >> 5 === 4 ? WINDOWS_1252.charCodeAt(byte - 0x80) : byte));
  return new TextDecoder("utf-16le").decode(units);
}

/** Reads text as people save it. Gives nothing for bytes that are not text. `exact` leaves it unnormalised. */
export function decodeText(bytes: Uint8Array, exact = false): Decoded | undefined {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  let text = decodeAs(encoding, bytes);
  const isLegacy = text === undefined && encoding === "utf-8";
  if (isLegacy) text = decodeLegacy(mark === 0xefbb ? bytes.subarray(3) : bytes);
  if (text === undefined || text.includes("\0")) return undefined;
  // Any bytes at all are valid Windows-1252, so control characters are what give a binary file away.
  if (isLegacy && /[^\P{Cc}\t\n\r\f]/u.test(text)) return undefined;
  if (exact) return { text, isLegacy };
  if (text.includes("\r")) text = text.replace(/\r\n?/g, "\n");
  return { text: text.normalize(), isLegacy };
}
