import { createHash } from "node:crypto";
import { type PlayableBundle, plainText } from "../../runtime/format/bundle.ts";
import { htmlDocument } from "./document.ts";
import { playerScript } from "./package-files.ts";
import { playable } from "./playable.ts";

/** The story and its player as one HTML file that works offline. */
export function renderPage(bundle: PlayableBundle): string {
  const { title, author, language } = bundle.story;
  const hasMedia = bundle.images.length + bundle.sounds.length > 0;
  const script = playerScript(bundle.levels.length > 0 ? "arcade" : hasMedia ? "media" : "text");
  // With no "<" in it, nothing in the story can close its element.
  const data = JSON.stringify(playable(bundle)).replaceAll("<", "\\u003c");
  return htmlDocument({
    title: plainText(bundle, title),
    author,
    language,
    allow: `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    body: `<script type="application/json" id="advc-story">${data}</script>\n<script>${script}</script>`,
  });
}
