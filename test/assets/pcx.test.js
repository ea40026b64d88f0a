import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readImage } from "../../compiler/assets/index.ts";
import { decodePng } from "../../runtime/image/png.ts";
import { Canvas, encodePcx, encodePng, gradient } from "../../stories/tools/index.mjs";
import { describeWithCorpus } from "../support/files.js";
import { makePcx, PCX_LAYOUTS, patched } from "./make.js";

const decoded = (bytes) => decodePng(readImage(bytes).bytes);
const hex = (rgba) => Buffer.from(rgba).toString("hex");
const coloursIn = (bytes) =>
  [...new Set(hex(decoded(bytes).rgba).match(/.{8}/g))].map((rgba) => rgba.slice(0, 6)).sort();

test.each(PCX_LAYOUTS)("$bits bits in $planes planes decode, however packed and padded", (layout) => {
  for (const packing of ["raw", "rows", "across"]) {
    for (const padding of [0, 1, 4]) {
      const { bytes, rgba } = makePcx({ ...layout, packing, padding });
      expect(readImage(bytes)).toMatchObject({ mime: "image/png", width: 29, height: 23 });
      expect(hex(decoded(bytes).rgba)).toBe(hex(rgba));
    }
  }
});

test("a few colours in four planes keep their transparency", () => {
  const { bytes, rgba } = makePcx({ bits: 8, planes: 4, width: 3, height: 6 });
  expect(decoded(bytes).rgba).toEqual(rgba);
});

test.each([
  ["a blank two-colour palette", { bits: 1, planes: 1, palette: [0] }, "000000 ffffff"],
  ["two colours of a standard sixteen", { bits: 1, planes: 1, palette: [0, 0, 0, 0, 0, 170, 0, 170] }, "000000 ffffff"],
  ["a CGA card's settings", { bits: 2, planes: 1, palette: [0x10, 0, 0, 0x60] }, "0000aa 55ffff ff55ff ffffff"],
  ["a blank palette for planes", { bits: 1, planes: 2, palette: [0] }, "000000 0000aa 00aa00 00aaaa"],
])("%s gives the usual colours", (_, { palette, ...layout }, colours) => {
  const bytes = patched(makePcx(layout).bytes.fill(0, 16, 64), 16, ...palette);
  expect(coloursIn(bytes).join(" ")).toBe(colours);
});

test("256 colours with no palette are greys, and a palette may have padding on either side", () => {
  const greys = Array.from({ length: 256 }, (_, level) => [level, level, level]);
  const { bytes, rgba } = makePcx({ bits: 8, planes: 1, palette: greys });
  expect(decoded(bytes.subarray(0, -769)).rgba).toEqual(rgba);
  const coloured = makePcx({ bits: 8, planes: 1 });
  const [pixels, palette, padding] = [coloured.bytes.subarray(0, -769), coloured.bytes.subarray(-769), Buffer.alloc(9)];
  expect(decoded(Buffer.concat([pixels, palette, padding])).rgba).toEqual(coloured.rgba);
  expect(decoded(Buffer.concat([pixels, padding, palette])).rgba).toEqual(coloured.rgba);
});

const { bytes: whole } = makePcx({ bits: 8, planes: 1 });

test.each([
  ["it claims 2 planes of 8 bits", patched(whole, 65, 2)],
  ["its corners are the wrong way round", patched(whole, 8, 0, 0)],
  ["its rows are too short for its width", patched(whole, 66, 28)],
  ["its pixels and its palette do not fit together", patched(whole, whole.length - 769, 13)],
  ["cut short", whole.subarray(0, 100)],
  ["cut short", whole.subarray(0, 400)],
  ["cut short", whole.subarray(0, -1)],
  ["cut short", patched(whole, 10, 0, 60)],
  ["65529x65533 pixels", patched(whole, 8, 255, 255, 255, 255)],
])("a PCX is refused with: %s", (how, bytes) => {
  expect(() => readImage(bytes)).toThrow(how);
});

test("the PNG is compact, and depends on the pixels alone", () => {
  const canvas = new Canvas(321, 200, gradient(["#102040", "#405080", "#f0a060"], 0, 200));
  const { bytes } = readImage(encodePcx(canvas));
  expect(hex(decodePng(bytes).rgba)).toBe(hex(decodePng(encodePng(canvas)).rgba));
  expect(bytes.length).toBeLessThan(1000);
  const [raw, packed] = ["raw", "across"].map((packing) => readImage(makePcx({ bits: 8, planes: 3, packing }).bytes));
  expect(raw.bytes).toEqual(packed.bytes);
});

describeWithCorpus("public PCX files", "pcx", (folder) => {
  test.each(readdirSync(folder).filter((name) => /\.pcx$/i.test(name)))("%s matches its reference", (name) => {
    const reference = decodePng(readFileSync(join(folder, name.replace(/pcx$/i, "png"))));
    const { width, height, rgba } = decoded(readFileSync(join(folder, name)));
    expect([width, height, Buffer.compare(rgba, reference.rgba)]).toEqual([reference.width, reference.height, 0]);
  });
});
