const RIGHT_TO_LEFT = /^(ar|arc|ckb|dv|fa|he|iw|ks|ps|sd|syr|ug|ur|yi)(?![a-z])(?!-(latn|deva))|-(arab|hebr)\b/i;

/** With no language named, each piece of text takes the direction of its first letter. */
export function directionOf(language: string | undefined): "ltr" | "rtl" | "auto" {
  if (!language) return "auto";
  return RIGHT_TO_LEFT.test(language) ? "rtl" : "ltr";
}
