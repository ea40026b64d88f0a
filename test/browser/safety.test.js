import { createServer } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { bundleOf } from "../support/compile.js";
import { choices, click, eventually, paragraphs, press, published, svg, useBrowser } from "./harness.js";

const MARKUP = "</title></script><!--<script><img src=x onerror=alert(1)>&amp;$&";
const PICTURE = 'image art "art.svg" "Art"\n== a\n@backdrop art\nHello.\n@end\n';

describeInBrowser("a stranger's story", () => {
  const open = useBrowser();
  const heard = [];
  const listener = createServer((request, response) => {
    heard.push(request.url);
    response.end();
  });
  let origin;
  beforeAll(async () => {
    await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
    origin = `http://127.0.0.1:${listener.address().port}`;
  });
  afterAll(() => listener.close());

  /** With the network on, then a request of the test's own, to show that the listener would have heard. */
  async function requestsFrom(bundle, inspect) {
    const page = await open(published(bundle), { offline: false });
    await inspect(page);
    await page.screenshot();
    await page.goto(`${origin}/control`);
    return heard.splice(0).filter((url) => url !== "/favicon.ico");
  }

  test("markup stays text wherever an author or a player can put it", async () => {
    const bundle = bundleOf(
      `story "${MARKUP}"
  author: "${MARKUP}"
  version: "${MARKUP}"
var name = ""
item thing "${MARKUP}" held
status "${MARKUP}" = name
image art "art.svg" "${MARKUP}"
== a
@backdrop art
@input name "${MARKUP}"
${MARKUP}
{name}
* ${MARKUP}
    @end win "${MARKUP}"
* Other
    @end lose @id other
`,
      { "art.svg": svg(320, 200) },
    );
    bundle.story.language = `"><img src=x onerror=alert(1)>`;
    const page = await open(published(bundle));
    expect(await page.title()).toBe(MARKUP);
    await page.getByRole("textbox", { name: MARKUP }).fill(MARKUP);
    await press(page, "Enter");
    expect([await paragraphs(page), await choices(page)]).toEqual([
      [MARKUP, MARKUP],
      [MARKUP, "Other"],
    ]);
    expect(await page.locator("h1, .advc-status :is(dt, dd, li)").allTextContents()).toEqual(Array(4).fill(MARKUP));
    await press(page, "1");
    await page.reload();
    await click(page, "Menu");
    await page.getByLabel("Name for this save").fill("<img src=x onerror=alert(1)>");
    await click(page, "Save");
    expect(await page.locator("dialog bdi").allTextContents()).toEqual(["<img src=x onerror=alert(1)>", MARKUP]);
    expect(await page.locator(".advc-ending h2").textContent()).toBe(MARKUP);
    await eventually(() => page.locator("img").evaluateAll((all) => all.map(({ alt }) => alt))).toEqual([MARKUP]);
    expect(await page.locator("script").count()).toBe(2);
  });

  test("a theme restyles the page, but cannot leave its element or fetch anything", async () => {
    const bundle = bundleOf("== a\nHello.\n@end\n");
    bundle.story.theme = `@import "${origin}/import";
      @font-face { font-family: far; src: url(${origin}/font) }
      :root { --advc-paper: rgb(1, 2, 3); --advc-font: far }
      p { background: \\75rl(${origin}/escaped); cursor: url(${origin}/cursor), auto }
      h1 { background: image-set("${origin}/set" 1x) }
      </style><img src="${origin}/img" onerror="alert(1)">`;
    const requests = await requestsFrom(bundle, async (page) => {
      expect(await page.locator(".advc").evaluate((root) => getComputedStyle(root).backgroundColor)).toBe(
        "rgb(1, 2, 3)",
      );
      expect(await page.locator("img").count()).toBe(0);
    });
    expect(requests).toEqual(["/control"]);
  });

  test.each(["image/svg+xml", "text/html", 'image/png,"><script>alert(1)</script>'])(
    "a picture of type %s runs no script and fetches nothing",
    async (mime) => {
      const bundle = bundleOf(PICTURE, { "art.svg": svg(320, 200) });
      const inside = `<script>alert(1);fetch("${origin}/script")</script><image href="${origin}/image" width="9" height="9"/>`;
      Object.assign(bundle.images[0], { mime, data: btoa(svg(320, 200, inside)) });
      const requests = await requestsFrom(bundle, async (page) => {
        expect(await page.locator("img").getAttribute("src")).toMatch(/^data:image\/(png|svg\+xml);base64,/);
      });
      expect(requests).toEqual(["/control"]);
    },
  );

  test("the page's policy refuses any script but the player", async () => {
    const page = await open(published(bundleOf("== a\nHello.\n@end\n")));
    const ran = await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
      return !!window.ran;
    });
    expect(ran).toBe(false);
  });

  test("a damaged bundle gives a message, not a blank page", async () => {
    const page = await open(published({ ...bundleOf("== a\nHello.\n@end\n"), code: [["nonsense"]] }));
    expect(await page.getByRole("alert").textContent()).toMatch(/^This story cannot be played.*damaged at code/);
  });
});
