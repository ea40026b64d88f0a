import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { bundleOf } from "../support/compile.js";
import { click, eventually, flaws, focused, PHONE, paragraphs, press, published, useBrowser } from "./harness.js";

/** A multiple of 500. ADVC_MOVES=100000 takes a minute or two. */
const LONG_PLAY = Number(process.env.ADVC_MOVES ?? 5000);

const TOUR = `story "Tour"
var name = ""
var steps = 0
status "Steps" = steps of 8

== gate
A *quiet* **gate**.
@pause
@input name "Who goes there?"
-> yard

== yard
{name} has walked {steps}.
* Walk
    @set steps += 1
    -> yard
* Fly @needs steps > 1000000 -> yard
* Trip
    @assert steps < 0
    -> yard
* Leave
    @end win "Out"
`;

const TWELVE = `== pick\n${Array.from({ length: 12 }, (_, i) => `* Door ${i + 1}\n    Took ${i + 1}.\n`).join("")}-> pick\n`;

describeInBrowser("playing", () => {
  const open = useBrowser();
  const inYard = async (options) => {
    const page = await open(published(bundleOf(TOUR)), options);
    await press(page, "Enter", "K", "2", "Enter");
    return page;
  };

  test("everything works by keyboard, and the focus follows", async () => {
    const page = await open(published(bundleOf(TOUR)));
    expect(await page.locator(".advc-page p").innerHTML()).toBe("A <em>quiet</em> <strong>gate</strong>.");
    expect(await focused(page)).toBe("Continue");
    await press(page, "Space");
    expect(await flaws(page)).toEqual([]);
    await press(page, "K", "2", "Enter");
    expect(await focused(page)).toBe("Choices");
    await press(page, "Enter", "2", "9");
    expect(await paragraphs(page)).toEqual(["K2 has walked 0."]);
    await press(page, "ArrowUp", "Enter", "Tab", "Space");
    expect(await page.locator(".advc-row").textContent()).toBe("Steps2/8 25%");
    await press(page, "Control+z", "Shift+Tab");
    expect(await paragraphs(page)).toEqual(["K2 has walked 1."]);
    expect(await focused(page)).toBe("Menu");
    await press(page, "Enter", "1", "Escape");
    expect(await paragraphs(page)).toEqual(["K2 has walked 1."]);
    expect(await focused(page)).toBe("Menu");
  });

  test.each([
    ["Caps Lock", { key: "Z", code: "KeyZ" }, 0],
    ["a Russian layout", { key: "я", code: "KeyZ" }, 0],
    ["a German layout", { key: "z", code: "KeyY" }, 0],
    ["a German layout's Y", { key: "y", code: "KeyZ" }, 1],
  ])("Ctrl+Z is told apart with %s", async (_, key, steps) => {
    const page = await inYard();
    await press(page, "1");
    await page.dispatchEvent("body", "keydown", { ...key, ctrlKey: true });
    expect(await paragraphs(page)).toEqual([`K2 has walked ${steps}.`]);
  });

  test("a tap picks a choice", async () => {
    const page = await inYard(PHONE);
    await page.getByRole("button", { name: "Walk" }).tap();
    expect(await paragraphs(page)).toEqual(["K2 has walked 1."]);
  });

  test("a held key and a double click each make one move", async () => {
    const page = await open(published(bundleOf(TWELVE)), { prepare: () => (performance.now = () => 1e9) });
    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("5");
    expect(await page.locator(".advc-page").count()).toBe(2);
    await page.locator(".advc-choice").first().dispatchEvent("click", { detail: 2 });
    expect(await page.locator(".advc-page").count()).toBe(2);
  });

  test("choices past the ninth are picked with two digits", async () => {
    const page = await open(published(bundleOf(TWELVE)));
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(1e6);
    await press(page, "1", "2");
    expect(await paragraphs(page)).toEqual(["Took 12."]);
    await press(page, "2");
    expect(await paragraphs(page)).toEqual(["Took 2."]);
    await press(page, "1", "Enter");
    expect(await paragraphs(page)).toEqual(["Took 1."]);
    await press(page, "1", "0", "1", "9");
    expect(await paragraphs(page)).toEqual(["Took 10."]);
    await press(page, "1");
    await page.clock.runFor(1000);
    expect(await paragraphs(page)).toEqual(["Took 1."]);
    expect(await page.locator(".advc-page").count()).toBe(6);
  });

  test("each move adds its page to the live region once, and undo takes it back", async () => {
    const page = await inYard();
    const before = await page.getByRole("log").innerHTML();
    await page.evaluate(() => {
      window.announced = [];
      const note = (records) => announced.push(...records.flatMap((r) => [...r.addedNodes].map((n) => n.textContent)));
      for (const region of document.querySelectorAll("[role=log], [role=status], [role=alert], [aria-live]")) {
        new MutationObserver(note).observe(region, { childList: true, subtree: true });
      }
    });
    await press(page, "1");
    expect(await page.evaluate(() => announced)).toEqual(["WalkK2 has walked 1."]);
    await click(page, "Undo");
    const withoutStyles = (html) => html.replace(/ style="[^"]*"/g, "");
    expect(withoutStyles(await page.getByRole("log").innerHTML())).toBe(withoutStyles(before));
  });

  test("a new page is scrolled into view, clear of the bar and the status strip", async () => {
    const page = await inYard(PHONE);
    await press(page, ..."11111111");
    const status = await page.locator(".advc-status").boundingBox();
    const text = await page.locator(".advc-page").last().boundingBox();
    const last = await page.locator(".advc-choice").last().boundingBox();
    expect(text.y).toBeGreaterThanOrEqual(status.y + status.height);
    expect(last.y + last.height).toBeLessThanOrEqual(PHONE.viewport.height);
  });

  test("an inventory too long to show can be scrolled by keyboard", async () => {
    const items = Array.from({ length: 80 }, (_, i) => `item thing${i} "a very long thing ${i}" held\n`).join("");
    const page = await open(published(bundleOf(`${items}== a\nLaden.\n@end\n`)), PHONE);
    await page.locator(".advc-status[tabindex='0']").waitFor();
    expect(await flaws(page)).toEqual([]);
  });

  test("nothing is animated when motion is reduced", async () => {
    const page = await inYard();
    const animation = () =>
      page.evaluate(() => getComputedStyle(document.querySelector(".advc-page:last-child")).animationName);
    expect(await animation()).toBe("none");
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await eventually(animation).toBe("advc-arrive");
  });

  test("a fault names its place, and the save is from before the move", async () => {
    const page = await inYard();
    await press(page, "1", "3");
    expect(await page.locator(".advc-fault").textContent()).toMatch(/An @assert is false.*\.adv:19/);
    expect(await flaws(page)).toEqual([]);
    await page.reload();
    expect(await paragraphs(page)).toEqual(["K2 has walked 1."]);
  });

  test.each([["  language: he\n"], [""]])("right-to-left text runs from the right (%j)", async (language) => {
    const page = await open(published(bundleOf(`story "שער"\n${language}== a\nשלום!\n* הלאה\n    @end\n`)), PHONE);
    const number = await page.locator(".advc-number").boundingBox();
    expect(number.x).toBeGreaterThan(PHONE.viewport.width / 2);
    expect(await page.locator(".advc-page p").evaluate((p) => getComputedStyle(p).direction)).toBe("rtl");
  });

  test(`${LONG_PLAY} moves leave the document, the heap and the save no larger`, async () => {
    const page = await inYard();
    const devtools = await page.context().newCDPSession(page);
    const after = async (moves) => {
      for (let made = 0; made < moves; made += 500) {
        await page.evaluate(() => {
          const controls = document.querySelector(".advc-controls");
          for (let i = 0; i < 500; i++) controls.firstChild.click();
        });
      }
      await devtools.send("HeapProfiler.collectGarbage");
      return {
        nodes: (await devtools.send("Memory.getDOMCounters")).nodes,
        heap: (await devtools.send("Runtime.getHeapUsage")).usedSize,
        stored: await page.evaluate(() => JSON.stringify(localStorage).length),
      };
    };
    const early = await after(1000);
    const late = await after(LONG_PLAY - 1000);
    expect(await paragraphs(page)).toEqual([`K2 has walked ${LONG_PLAY}.`]);
    expect(late.nodes).toBeLessThan(early.nodes + 100);
    expect(late.heap).toBeLessThan(early.heap + 500_000);
    expect(late.stored).toBeLessThan(early.stored + 50);
  });
});
