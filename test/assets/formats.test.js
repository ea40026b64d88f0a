import { describe, expect, test } from "vitest";
import { AssetError, MAX_ASSET_BYTES, readImage, readSound } from "../../compiler/assets/index.ts";
import { decodePng } from "../../runtime/image/png.ts";
import { encodeWav, seeded, tone } from "../../stories/tools/index.mjs";
import { fixture, makePcx, makePng, PCX_LAYOUTS, patched, pngFrom } from "./make.js";

const text = (source) => Buffer.from(source, "latin1");
const svg = (attributes, body = "") => text(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${body}</svg>`);
const wav = encodeWav(tone("A4", 0.04).subarray(0, 200));

const IMAGES = [
  ["baseline.jpg", "image/jpeg"],
  ["progressive.jpg", "image/jpeg"],
  ["still.gif", "image/gif"],
  ["moving.gif", "image/gif"],
  ["lossy.webp", "image/webp"],
  ["lossless.webp", "image/webp"],
  ["moving.webp", "image/webp"],
].map(([name, mime]) => [name, mime, fixture(name)]);
IMAGES.push(["a PNG", "image/png", makePng({ width: 37, height: 21, depth: 2, colourType: 3 }).bytes]);
IMAGES.push(["an SVG", "image/svg+xml", svg('width="37" height="21"', "<!-- <g> --><g><text>a &amp; b</text></g>")]);

const SOUNDS = [
  ["plain.mp3", "audio/mpeg"],
  ["tagged.mp3", "audio/mpeg"],
  ["vorbis.ogg", "audio/ogg"],
  ["opus.ogg", "audio/ogg"],
  ["chime.flac", "audio/flac"],
].map(([name, mime]) => [name, mime, fixture(name)]);
SOUNDS.push(["a WAV", "audio/wav", wav]);

// A cut just after a frame leaves a whole file, in a format that does not say how many frames it has.
const WHOLE_CUTS = { "still.gif": 1, "moving.gif": 3, "chime.flac": 1 };
// Browsers take a file that lacks only its end: a marker, a last chunk, or the last frames that an MP3 promised (encoders
// differ by one over whether the frame that promises counts). An MP3 that promises nothing needs only its first frame.
const SPARE_BYTES = { "baseline.jpg": 2, "progressive.jpg": 2, "a PNG": 12, "tagged.mp3": 309, "plain.mp3": 732 };

function refusal(read, bytes) {
  try {
    read(bytes);
  } catch (error) {
    if (!(error instanceof AssetError)) throw error;
    return error.message;
  }
}

describe.each([
  ...IMAGES.map((image) => [...image, readImage, { width: 37, height: 21 }]),
  ...SOUNDS.map((sound) => [...sound, readSound, {}]),
])("%s", (name, mime, bytes, read, size) => {
  test("is known by its content, and comes back unchanged", () => {
    expect(read(bytes)).toEqual({ mime, bytes, ...size });
  });

  test("is refused when cut short", () => {
    const lengths = [...bytes.keys()].slice(12, bytes.length - (SPARE_BYTES[name] ?? 0));
    const refusals = lengths.map((length) => refusal(read, bytes.subarray(0, length)));
    expect(refusals.filter((message) => message === undefined)).toHaveLength(WHOLE_CUTS[name] ?? 0);
    for (const message of refusals) if (message) expect(message).toMatch(/cut short|holds no sound/);
  });
});

test("a photo taken sideways has the size that it is shown at", () => {
  expect(readImage(fixture("sideways.jpg"))).toMatchObject({ width: 21, height: 37 });
});

test("harmless oddities are let through", () => {
  const tag = text("TAG".padEnd(128, "x"));
  expect(readImage(fixture("still.gif").subarray(0, -1)).width).toBe(37);
  expect(readImage(Buffer.concat([fixture("baseline.jpg"), tag])).width).toBe(37);
  expect(readSound(patched(wav, 40, 255, 255, 255, 255)).mime).toBe("audio/wav");
  expect(readSound(Buffer.concat([Buffer.alloc(50), fixture("plain.mp3"), tag])).mime).toBe("audio/mpeg");
  expect(readSound(Buffer.concat([fixture("tagged.mp3"), fixture("tagged.mp3")])).mime).toBe("audio/mpeg");
  expect(readSound(Buffer.concat([fixture("opus.ogg"), tag])).mime).toBe("audio/ogg");
});

test.each([
  ['width="1in" height="36pt"', 96, 48],
  ["viewBox='0,0 320 200' width='100%'", 320, 200],
  ['viewBox="0 0 320 200" height="50"', 80, 50],
  ['viewBox="0 0 80000 40000"', 8000, 4000],
  ['stroke-width="9"', 300, 150],
])("an SVG with %s is %ix%i", (attributes, width, height) => {
  expect(readImage(svg(attributes))).toMatchObject({ width, height });
});

test("an SVG may have a preamble or be UTF-16, and gets the namespace that it lacks", () => {
  const preamble = '<?xml version="1.0"?>\n<!DOCTYPE svg [<!ENTITY ink "red">]>\n';
  const source = `\ufeff${preamble}${svg('width="4" height="5" fill="&ink;"')}`;
  expect(readImage(Buffer.from(source, "utf8"))).toMatchObject({ width: 4, height: 5 });
  expect(readImage(Buffer.from(source, "utf16le"))).toMatchObject({ width: 4, height: 5 });
  expect(`${Buffer.from(readImage(text("<svg><g/></svg>")).bytes)}`).toBe(
    '<svg xmlns="http://www.w3.org/2000/svg"><g/></svg>',
  );
});

const jpeg = fixture("baseline.jpg");
const jpegFrame = jpeg.indexOf(text("\xff\xc0"));
const gif = fixture("still.gif");
const gifFrame = gif.indexOf(text(",\0\0\0\0"));

test.each([
  ["the file is empty", text("")],
  ["the file is not a PNG, JPEG, GIF, WebP, SVG or PCX picture", text("\nHello")],
  ["the file is a sound (WAV), not a picture", wav],
  ["the file is a BMP picture, not a PNG", text("BM1234\0\0\0\0")],
  ["the file is a web page", text("<!DOCTYPE html><svg></svg>")],
  ["the file is a Git LFS pointer", text("version https://git-lfs.github.com/spec/v1")],
  ["the file is 64.1 MB, and the most allowed is 64 MB", new Uint8Array(MAX_ASSET_BYTES + 1)],
  ["the picture is 16385x1 pixels, and the most allowed is 16384 a side", pngFrom({ width: 16385, height: 1 }, [0])],
  ["the picture is 9000x9000 pixels", pngFrom({ width: 9000, height: 9000 }, [0])],
  ["the picture is 65535x21 pixels", patched(gif, 6, 255, 255)],
  ["the picture is 37x65535 pixels", patched(jpeg, jpegFrame + 5, 255, 255)],
  ["the picture is 100000x150 pixels", svg('width="1e5"')],
  ["the picture has no width or no height", svg('width="0"')],
  ["a rare kind of JPEG", patched(jpeg, jpegFrame + 1, 0xc9)],
  ["the JPEG file is damaged (it holds no picture)", text("\xff\xd8\xff\xd9")],
  ["the GIF file is damaged (its pixels cannot be unpacked)", patched(gif, gifFrame + 14, 255, 255, 255)],
  ["the GIF file is damaged (its parts are out of step)", patched(gif, gifFrame, 0)],
  ["the WebP file is damaged (its header makes no sense)", patched(fixture("lossy.webp"), 23, 0)],
  ["</svg> does not match the tag that is open, on line 2", svg("", "<g>\n")],
  ["an & must be written &amp;, on line 1", svg("", "<text>salt & pepper</text>")],
  ["a tag is malformed, on line 1", svg("width=4")],
])("a picture is refused with: %s", (message, bytes) => {
  expect(refusal(readImage, bytes)).toContain(message);
});

test.each([
  ["the file is not a WAV, MP3, M4A, FLAC or Ogg sound", Buffer.alloc(100)],
  ["the file is a picture (GIF), not a sound", gif],
  ["the file is a MIDI score, not a WAV", text("MThd")],
  ["compressed in a way that browsers cannot play", patched(wav, 20, 2)],
  ["the WAV file is damaged (its header makes no sense)", patched(wav, 22, 0)],
  ["the MP3 file is damaged (it holds no sound)", text("ID3\x04\0\0\0\0\0\0nothing")],
  ["the MP3 file is damaged (part of its sound is garbled)", Buffer.from(fixture("plain.mp3")).fill(7, 50, 300)],
  ["the Ogg file is damaged (a checksum is wrong)", patched(fixture("opus.ogg"), 30, 0)],
])("a sound is refused with: %s", (message, bytes) => {
  expect(refusal(readSound, bytes)).toContain(message);
});

test("a mangled file is read or refused in an author's words, and never crashes a reader", { tags: "slow" }, () => {
  const random = seeded(4);
  const m4a = fixture("../as-saved/s.m4a");
  const originals = [
    ...[...IMAGES, ...SOUNDS].map(([, , bytes]) => bytes),
    ...PCX_LAYOUTS.map((layout) => makePcx(layout).bytes),
    fixture("sideways.jpg"),
    ...["v_entity_markup.svg", "v_xlink_undeclared.svg", "v_dashes.svg", "i_noeoi.jpg"].map((name) =>
      fixture(`../as-saved/${name}`),
    ),
    // Without its sound, so that mutations fall on its structure.
    Buffer.concat([m4a.subarray(0, 36), text("\0\0\0\x08mdat"), m4a.subarray(m4a.lastIndexOf("moov") - 4)]),
  ];
  const mutate = (bytes) => {
    const at = random.between(0, random() < 0.6 ? Math.min(bytes.length, 70) - 1 : bytes.length - 1);
    if (random() < 0.15)
      return Buffer.concat([bytes.subarray(0, at + 1), bytes.subarray(random.between(0, bytes.length))]);
    return patched(bytes, at, random.pick([0, 1, 127, 128, 255, random.between(0, 255)]));
  };
  // A PNG's checksums would stop nearly every mutation at the door, so these are mangled before they are wrapped.
  const mangledPng = () => {
    const [width, height] = [0, 0].map(() => random.pick([0, 1, 3, 9, 16384, 2 ** 32 - 1]));
    const layout = { width, height, depth: random.pick([1, 4, 8, 16]), colourType: random.between(0, 6) };
    const rows = Array.from({ length: random.between(0, 300) }, () => random.between(0, 4));
    return pngFrom({ ...layout, interlaced: random() < 0.5 }, rows);
  };
  let accepted = 0;
  for (let round = 0; round < 8000; round++) {
    const bytes = round % 10 === 0 ? mangledPng() : mutate(mutate(random.pick(originals)));
    const refusals = [readImage, readSound].map((read) => refusal(read, bytes));
    for (const message of refusals) if (message) expect(message).toMatch(/^the .*[^.]$/);
    if (refusals.includes(undefined)) accepted++;
    if (refusals[0] !== undefined) expect(decodePng(bytes)).toBeUndefined();
    else if (readImage(bytes).mime === "image/png") expect(decodePng(readImage(bytes).bytes)).toBeDefined();
  }
  expect(accepted).toBeGreaterThan(1000);
  expect(accepted).toBeLessThan(7000);
});
