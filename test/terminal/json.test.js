import { expect, test } from "vitest";
import { FERRY, ORCHARD, playJson } from "./support.js";

test("the Ferry's stops have the documented shape", async () => {
  const wait = { text: "Wait", enabled: true, other: true };
  const { status, stops } = await playJson(FERRY, ["1", "1", "1"]);
  expect(status).toBe(0);
  expect(stops).toEqual([
    {
      scene: "quay",
      text: ["Fog sits on the water. You have 3 coins."],
      choices: [{ text: "Buy a ticket", enabled: true }, { text: "Board the ferry", enabled: false }, wait],
      status: [{ label: "Coins", value: 3 }],
      inventory: ["lamp"],
      waiting: "choice",
    },
    {
      scene: "quay",
      text: ["You now have a ticket.", "Fog sits on the water. You have 1 coin."],
      choices: [{ text: "Board the ferry", enabled: true }, wait],
      status: [{ label: "Coins", value: 1 }],
      inventory: ["lamp", "ticket"],
      waiting: "choice",
    },
    {
      scene: "crossing",
      text: ["You read by lamplight until the far shore shows."],
      choices: [],
      status: [{ label: "Coins", value: 1 }],
      inventory: ["lamp", "ticket"],
      waiting: null,
      ending: { id: "crossing", rank: "win", title: "Across" },
    },
  ]);
});

test.each(["2", "banana", "choose", "choose swim", "type hello", "roll 3", "arcade won"])(
  "%j is an error, and changes nothing",
  async (move) => {
    const [first, error, next] = (await playJson(FERRY, [move, "choose buy"])).stops;
    expect(error).toEqual({ error: expect.any(String) });
    expect([first, next]).toEqual((await playJson(FERRY, ["1"])).stops);
  },
);

test("pauses are passed through, and inputs, meters and events are told", async () => {
  const source = `var name = ""\nstatus "Air" = 2 of 5\n== a\nOne.\n@emit "ping", 4\n@pause\nTwo.\n@input name "Who?"\n{name}.\n@end`;
  const { stops } = await playJson(source, ["type  Kim "]);
  expect(stops[0]).toMatchObject({ text: ["One.", "Two."], waiting: "input", prompt: "Who?" });
  expect(stops[0].status).toEqual([{ label: "Air", value: 2, max: 5 }]);
  expect(stops[0].events).toEqual([{ name: "ping", values: [4] }]);
  expect(stops[1]).toMatchObject({ text: ["Kim."], ending: { id: "a", rank: "neutral", title: null } });
});

test("a level is one move", async () => {
  const { stops } = await playJson(ORCHARD, ["arcade full score=31"]);
  expect(stops[0].waiting).toBe("arcade");
  expect(stops[0].level).toEqual({ id: "orchard", outcomes: ["full", "dusk"] });
  expect(stops[1].text).toEqual(["You carry home 31 apples."]);
});

test("a fault ends play with status 1", async () => {
  const { status, stops } = await playJson("var n = 0\n== a\n* Go\n@assert n == 1\n@end", ["1", "1"]);
  expect(status).toBe(1);
  expect(stops).toHaveLength(2);
  expect(stops[1]).toMatchObject({ waiting: null, fault: { code: "assertion", line: 4 } });
});

test("with manual dice each throw stops, and no text comes twice", async () => {
  const source =
    "var n = 0\n== a\nReady.\nYou roll <>\n@set n = random(1, 6)\n{n}.\n@set n = random(1, 2)\nThen {n}.\n@end";
  const { stops } = await playJson(source, ["roll 7", "roll 4", "roll 2"], { manualDice: true });
  expect(stops.map((stop) => stop.error ?? [stop.waiting, ...stop.text])).toEqual([
    ["roll", "Ready.", "You roll"],
    '"7" cannot come up on this throw, only 1 to 6.',
    ["roll", "4."],
    [null, "Then 2."],
  ]);
});

test("a seed fixes the dice, and without one they vary", async () => {
  const source = "var n = 0\n== a\n@set n = random(1, 1000000000)\n{n}\n@end";
  const roll = async (seed) => (await playJson(source, [], { seed })).text;
  expect(await roll(5)).toBe(await roll(5));
  expect(await roll(5)).not.toBe(await roll(6));
  expect(new Set([await roll(), await roll(), await roll()]).size).toBeGreaterThan(1);
});
