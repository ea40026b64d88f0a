import { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { crc32, deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { displayOf } from "../../runtime/terminal/display.ts";
import { halfBlocks } from "../../runtime/terminal/half-blocks.ts";
import { linesOf } from "../../runtime/terminal/lines.ts";
import { wrap } from "../../runtime/terminal/wrap.ts";
import { displayWidth } from "../../runtime/text/width.ts";
import { FERRY, keyboard, ORCHARD, play, sink } from "./support.js";

const terminal = (columns, more = {}) => sink({ isTTY: true, columns, rows: 24, ...more });
const display = (width, colour = false) => displayOf(terminal(width + 1), { colour, plain: false });

describe("through a pipe", () => {
  test("the output reads as a transcript, with white space round each menu", async () => {
    expect(await play(FERRY, ["1", "1"])).toEqual({
      status: 0,
      errors: "",
      text: `
The Ferry
by A. Writer

Fog sits on the water. You have 3 coins.

Coins: 3

  1. Buy a ticket
  2. Board the ferry (unavailable)
  3. Wait

> 1

You now have a ticket.

Fog sits on the water. You have 1 coin.

Coins: 1

  1. Board the ferry
  2. Wait

> 1

You read by lamplight until the far shore shows.

Coins: 1

The End: Across
(ending crossing, a win)
`,
    });
  });

  test.each(["banana", "", "1.5", "1 2", "0x1", "Wait", "undo that"])(
    "%j asks again, even beside @other",
    async (line) => {
      const { text } = await play(FERRY, [line]);
      expect(text).toContain("Please type a number from 1 to 3");
      expect(text).not.toContain("The End");
    },
  );

  test.each(["7", "0", "-1", " ３ ", "9".repeat(400), "choose wait"])("%j picks the @other choice", async (line) => {
    expect((await play(FERRY, [line])).text).toContain("The End: Left behind");
  });

  test.each([
    [["2"], '"Board the ferry" cannot be picked now.'],
    [["1", "inventory"], "You are carrying:\n  the lamp\n  a ticket\n"],
    [["undo"], "There is nothing to undo."],
    [["1", "UNDO"], "undone.\n\nFog sits on the water. You have 3 coins."],
    [["1", "restart"], "again.\n\nFog sits on the water. You have 3 coins."],
    [["look"], "> look\n\nFog sits"],
    [["help"], "save [FILE]"],
  ])("%j answers %j", async (lines, answer) => {
    expect((await play(FERRY, lines)).text).toContain(answer);
  });

  test("quit leaves the rest of the input unplayed", async () => {
    expect((await play(FERRY, ["quit", "3"])).text).toMatch(/> quit\n$/);
  });

  test("at @input a command needs its slash", async () => {
    const source = 'var name = ""\n== a\n@input name "Who?"\nHello, {name}.\n@end';
    const { text } = await play(source, ["/inventory", "quit"]);
    expect(text).toContain("You are carrying nothing.");
    expect(text).toContain("Hello, quit.");
  });

  test("pauses take no line", async () => {
    expect((await play("== a\nOne.\n@pause\nTwo.\n* Go\nThree.\n@end", ["1"])).text).toMatch(/One.*Two.*Three/s);
  });

  test("a fault names its place and fails", async () => {
    const { status, errors } = await play("var n = 0\n== a\n* Go\n@set n = 1 / n\n@end", ["1"]);
    expect(status).toBe(1);
    expect(errors).toMatch(/\.adv:4: The story divided by zero\. \(division-by-zero\)/);
  });

  test.each([
    [["arcade full score=31"], "You carry home 31 apples."],
    [["skip"], "You carry home 3 apples."],
    [["autopilot"], "The level is over: "],
    [["arcade full score=100"], '"score" is a whole number from 0 to 99.'],
    [["1"], "> 1\n\nType autopilot"],
  ])("at a level, %j answers %j", async (lines, answer) => {
    expect((await play(ORCHARD, lines, { seed: 1 })).text).toContain(answer);
  });

  test("lines are whole however the input is cut", async () => {
    const bytes = Buffer.from("één\r\ntwo\rthree\n\nlast");
    const input = Readable.from(
      [...bytes].map((byte) => Buffer.of(byte)),
      { objectMode: false, highWaterMark: 1 },
    );
    const lines = [];
    for await (const line of linesOf(input)) lines.push(line);
    expect(lines).toEqual(["één", "two", "three", "", "last"]);
  });
});

describe("wrapping", () => {
  test.each([
    ["one two three four five", ["one two", "three four", "five"]],
    ["abcdefghijklmnop q", ["abcdefghij", "klmnop q"]],
    ["霧が水面に。あなたは", ["霧が水面", "に。あなた", "は"]],
    ["👩‍🚀👩‍🚀👩‍🚀👩‍🚀👩‍🚀👩‍🚀", ["👩‍🚀👩‍🚀👩‍🚀👩‍🚀👩‍🚀", "👩‍🚀"]],
  ])("%s", (text, lines) => expect(wrap(text, display(10))).toEqual(lines));

  test("no line is too wide, and no character is lost", () => {
    const texts = fc.string({ unit: fc.constantFrom("a", "é", " ", "漢", "。", "🍎", "—"), maxLength: 120 });
    fc.assert(
      fc.property(texts, fc.integer({ min: 10, max: 40 }), (text, width) => {
        const lines = wrap(text, display(width));
        for (const line of lines) expect(displayWidth(line)).toBeLessThanOrEqual(width);
        expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
      }),
      { seed: 1 },
    );
  });

  test("a style is closed at the end of each line", () => {
    const spans = [{ text: "heavy words here", em: false, strong: true }];
    expect(wrap({ text: spans[0].text, spans }, display(11, true))).toEqual([
      "\x1b[1mheavy words\x1b[22m",
      "\x1b[1mhere\x1b[22m",
    ]);
  });
});

describe("on a terminal", () => {
  const METER = 'var hp: 0..8 = 6\nstatus "Health" = hp of 8\nstatus "Calm" = hp > 1\n== a\n* Go\n@end';

  test("a meter is a bar, and for a screen reader only words", async () => {
    expect((await play(METER, [], { output: terminal(80) })).text).toContain(
      "Health: ████████░░ 6 of 8 (75%)   Calm: yes",
    );
    const { text } = await play(METER, [], { output: terminal(80), plain: true, colour: true });
    expect(text).toContain("Health: 6 of 8 (75%)\nCalm: yes");
    expect(text).toMatch(/^[ -~\n]*$/);
  });

  test("a meter past its end has a full bar, and its true percentage", async () => {
    const { text } = await play(METER.replace("of 8", "of 4"), [], { output: terminal(80) });
    expect(text).toContain("Health: ██████████ 6 of 4 (150%)");
  });

  test.each([
    ["Ctrl-C", "\x03", 130],
    ["Ctrl-D", "\x04", 0],
  ])("%s leaves it as it was, on a fresh line", async (_, key, status) => {
    const [input, output] = [keyboard(), terminal(80)];
    const playing = play(FERRY, [], { input, output });
    await vi.waitFor(() => expect(input.isRaw).toBe(true));
    input.write(key);
    expect((await playing).status).toBe(status);
    expect(input.isRaw).toBe(false);
    expect(output.text).toMatch(/\n$/);
  });

  test("a pause waits for Enter, and an ending can be undone", async () => {
    const input = keyboard();
    input.write("\r2\rundo\r1\r\r");
    const source = '== a\nTitle.\n@pause\n* Live\n  @end win "Alive" @id alive\n* Die\n  @end lose "Dead"';
    const { status, text } = await play(source, [], { input, output: terminal(80) });
    expect(status).toBe(0);
    expect(stripVTControlCharacters(text)).toMatch(/Press Enter to go on.*End: Dead.*undone.*End: Alive/s);
  });
});

describe("pictures", () => {
  function png(width, height, rgba) {
    const chunk = (type, data) => {
      const body = Buffer.concat([Buffer.from(type), data]);
      const framed = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
      framed.writeUInt32BE(data.length);
      framed.writeUInt32BE(crc32(body), framed.length - 4);
      return framed;
    };
    const header = Buffer.of(0, 0, 0, width, 0, 0, 0, height, 8, 6, 0, 0, 0);
    const rows = Buffer.from(
      Array(height)
        .fill([0, ...Array(width).fill(rgba).flat()])
        .flat(),
    );
    const signature = Buffer.from("89504e470d0a1a0a", "hex");
    return Buffer.concat([
      signature,
      chunk("IHDR", header),
      chunk("IDAT", deflateSync(rows)),
      chunk("IEND", Buffer.of()),
    ]);
  }
  const files = { "sky.png": png(8, 4, [0, 0, 255, 255]), "fox.png": png(4, 4, [255, 0, 0, 255]) };
  const source = `story "Art"\n  stage: 16x8\nimage sky "sky.png" "Blue sky"\nimage fox "fox.png" "A red fox"
== a\n@backdrop sky\n@show fox at left\n* Stay\n* Stay too\n@label again\n* Go\n@end`;

  test("are words in a pipe, said once", async () => {
    const { text } = await play(source, ["1"], { files });
    expect(text.match(/\[Picture.*/g)).toEqual(["[Picture: Blue sky]", "[Picture: A red fox]"]);
    expect(text).not.toContain("▀");
  });

  test("are half blocks in a colour terminal, the figure in front and on the ground", async () => {
    const { text } = await play(source, [], { files, colour: true, output: terminal(17, { getColorDepth: () => 24 }) });
    const [blue, red] = ["0;0;255", "255;0;0"].map(
      (rgb) => (cells) => `\x1b[38;2;${rgb};48;2;${rgb}m${"▀".repeat(cells)}`,
    );
    const [sky, ground] = [`${blue(16)}\x1b[0m`, `${blue(2)}${red(4)}${blue(10)}\x1b[0m`];
    expect(text.split("\n").filter((line) => line.includes("▀"))).toEqual([sky, sky, ground, ground]);
  });

  test("take the nearest of 256 colours where there are no more", () => {
    const canvas = { width: 1, height: 2, rgb: Uint8ClampedArray.of(255, 0, 0, 128, 128, 128) };
    expect(halfBlocks(canvas, 8)).toEqual(["\x1b[38;5;196;48;5;244m▀\x1b[0m"]);
  });
});
