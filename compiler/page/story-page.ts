import { NO_SCRIPT } from "../../runtime/browser/no-script.ts";
import { type PlayableBundle, plainText } from "../../runtime/format/bundle.ts";
import { loadBundle } from "../../runtime/format/validate.ts";
import { say } from "../../runtime/format/words.ts";
import { htmlDocument } from "./document.ts";
import { playable } from "./playable.ts";

/** A page carries the smallest of these scripts that can play its story. */
export const PLAYERS = ["plain", "text", "media", "arcade"] as const;

export type PlayerName = (typeof PLAYERS)[number];

export interface Script {
  code: string;
  /** Its SHA-256 in base64, by which a content security policy lets it run. */
  hash: string;
}

/** JSON for a `<script>` element. With no "<" in it, nothing that it holds can close the element. */
export function dataElement(id: string, data: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;
}

/** The plain player takes its bundle on trust, so a damaged one goes to a player that will say what is wrong. */
function isPlain(bundle: PlayableBundle): boolean {
  try {
    const { features, words, translations } = loadBundle(bundle);
    return features.length === 0 && !words && !translations;
  } catch {
    return false;
  }
}

function playerFor(bundle: PlayableBundle): PlayerName {
  if (bundle.levels.length > 0) return "arcade";
  if (bundle.images.length + bundle.sounds.length > 0) return "media";
  return isPlain(bundle) ? "plain" : "text";
}

/** The story and its player as one HTML file that works offline. */
export function storyPage(bundle: PlayableBundle, scriptOf: (name: PlayerName) => Script): string {
  const { title, author, language } = bundle.story;
  const { code, hash } = scriptOf(playerFor(bundle));
  return htmlDocument({
    title: plainText(bundle, title),
    author,
    language,
    noScript: say(bundle, NO_SCRIPT),
    allow: `script-src 'sha256-${hash}'`,
    body: `${dataElement("advc-story", playable(bundle))}\n<script>${code}</script>`,
  });
}

/** The JSON of the bundle in a page that any release built. */
export function bundleInPage(html: string): string | undefined {
  return / id="advc-story">([^<]*)<\/script>/.exec(html)?.[1];
}
