import { expect, test } from "vitest";
import { readImage } from "../../compiler/assets/index.ts";
import { decodePng } from "../../runtime/image/png.ts";
import { pngChunk } from "../../stories/tools/index.mjs";
import { fixture, makePng, patched, pngFrom } from "./make.js";

const DEPTHS = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
const LAYOUTS = Object.entries(DEPTHS).flatMap(([type, depths]) => depths.map((depth) => [Number(type), depth]));
const SIZES = [
  [1, 1],
  [2, 5],
  [19, 13],
];

test.each(LAYOUTS)("colour type %i at %i bits decodes, plain or interlaced", (colourType, depth) => {
  for (const [width, height] of SIZES) {
    for (const interlaced of [false, true]) {
      for (const transparent of colourType < 4 ? [false, true] : [false]) {
        const { bytes, rgba } = makePng({ width, height, depth, colourType, interlaced, transparent });
        expect(decodePng(bytes)).toEqual({ width, height, rgba });
        expect(readImage(bytes)).toEqual({ mime: "image/png", bytes, width, height });
      }
    }
  }
});

test("a picture that is unpacked in many bites decodes", () => {
  const { bytes, rgba } = makePng({ width: 300, height: 300, depth: 8, colourType: 6 });
  expect(Buffer.compare(decodePng(bytes).rgba, rgba)).toBe(0);
});

const dot = pngFrom({ width: 1, height: 1 }, [0, 7]);

test.each([
  ["a checksum is wrong", patched(dot, 42, 0)],
  ["its first bytes are wrong", patched(dot, 4, 10)],
  ["some of its pixels are missing", pngFrom({ width: 1, height: 2 }, [0, 7])],
  ["its pixels cannot be unpacked", pngFrom({ width: 1, height: 1 }, [5, 7])],
  ["its header makes no sense", pngFrom({ width: 1, height: 1, depth: 3 }, [0, 7])],
  ["it has no palette", pngFrom({ width: 1, height: 1, colourType: 3 }, [0, 0])],
])("a PNG is refused when %s", (how, bytes) => {
  expect(() => readImage(bytes)).toThrow(`the PNG file is damaged (${how})`);
  expect(decodePng(bytes)).toBeUndefined();
});

test("a damaged comment does not spoil the picture", () => {
  const comment = patched(pngChunk("tEXt", Buffer.from("a\0b")), 8, 0);
  expect([...decodePng(pngFrom({ width: 1, height: 1 }, [0, 7], [comment])).rgba]).toEqual([7, 7, 7, 255]);
});

test("other formats, and sizes past the limits, decode to nothing", () => {
  expect(decodePng(fixture("still.gif"))).toBeUndefined();
  expect(decodePng(new Uint8Array(0))).toBeUndefined();
  expect(decodePng(pngFrom({ width: 0, height: 1 }, [0]))).toBeUndefined();
  expect(decodePng(pngFrom({ width: 2 ** 31, height: 2 ** 31 }, [0]))).toBeUndefined();
});
