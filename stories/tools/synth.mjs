// A small synthesiser. A clip is a Float32Array of samples from -1 to 1, RATE of them a second.
import { seeded } from "./random.mjs";

/** Low, because a page carries its sounds uncompressed: a second is 11 kB. */
export const RATE = 11025;

const sine = (phase) => Math.sin(2 * Math.PI * phase);

// A wave is the strength of each harmonic. Summing only those that RATE can carry keeps high notes from aliasing.
const WAVES = {
  sine: (n) => (n === 1 ? 1 : 0),
  triangle: (n) => (n % 2 ? (n % 4 === 1 ? 0.81 : -0.81) / n ** 2 : 0),
  square: (n) => (n % 2 ? 1 / n : 0),
  pulse: (n) => sine(n / 8) / n,
  saw: (n) => 0.6 / n,
};

/** The frequency of a note such as "A4", "F#3" or "Bb5". A number is a frequency already. */
export function frequency(note) {
  if (typeof note === "number") return note;
  const [, letter, accidental, octave] = /^([A-G])([#b]?)(\d)$/.exec(note) ?? [];
  if (!letter) throw new Error(`${note} is not a note such as C4 or F#3`);
  const semitone = "C D EF G A B".indexOf(letter) + { "#": 1, b: -1, "": 0 }[accidental];
  return 440 * 2 ** ((semitone - 9) / 12 + Number(octave) - 4);
}

/**
 * One note. `wave` is sine, triangle, square, pulse, saw or noise (whose note sets how bright it is). It slides `to`
 * another note, halves in volume every `decay` seconds, and wavers by `vibrato` semitones.
 */
export function tone(note, seconds, voice = {}) {
  const { wave = "square", to = note, volume = 0.4, attack = 0.004, release = 0.02, decay = 1e9, vibrato = 0 } = voice;
  const [start, end] = [frequency(note), frequency(to)];
  const random = seeded(1);
  let phase = 0;
  let hiss = 0;
  return new Float32Array(Math.round(seconds * RATE)).map((_, at) => {
    const time = at / RATE;
    const pitch = start * (end / start) ** (time / seconds) * 2 ** ((vibrato * sine(time * 6)) / 12);
    const before = phase;
    phase += pitch / RATE;
    let level = 0;
    if (wave === "noise") {
      if (Math.floor(phase * 2) > Math.floor(before * 2)) hiss = random() * 2 - 1;
      level = hiss;
    } else {
      for (let n = 1; n * pitch < RATE / 2; n++) level += WAVES[wave](n) * sine(n * phase);
    }
    return level * volume * Math.min(1, time / attack, (seconds - time) / release) * 0.5 ** (time / decay);
  });
}

export function silence(seconds) {
  return new Float32Array(Math.round(seconds * RATE));
}

/** Notes of `step` seconds each, such as "C4 E4 G4 - . C5+E5": "-" holds, "." rests, "+" makes a chord, "|" is ignored. */
export function melody(score, step, voice = {}) {
  const words = score.split(/[\s|]+/).filter(Boolean);
  const notes = words.flatMap((word, at) => {
    if (word === "-" || word === ".") return [];
    let steps = 1;
    while (words[at + steps] === "-") steps++;
    return word.split("+").map((note) => delayed(at * step, tone(note, steps * step, voice)));
  });
  const length = Math.round(words.length * step * RATE);
  return together(new Float32Array(length), ...notes).slice(0, length);
}

/** The clips one after another. */
export function inTurn(...clips) {
  return Float32Array.from(clips.flatMap((clip) => [...clip]));
}

/** The clips all at once. */
export function together(...clips) {
  const sum = new Float32Array(Math.max(...clips.map((clip) => clip.length)));
  for (const clip of clips) for (let at = 0; at < clip.length; at++) sum[at] += clip[at];
  return sum;
}

export function delayed(seconds, clip) {
  const start = Math.round(seconds * RATE);
  const later = new Float32Array(start + clip.length);
  later.set(clip, start);
  return later;
}

/** A mono, 8-bit WAV file whose loudest sample is `peak`. */
export function encodeWav(clip, peak = 0.7) {
  const gain = peak / (clip.reduce((loudest, sample) => Math.max(loudest, Math.abs(sample)), 0) || 1);
  const file = Buffer.alloc(44 + clip.length + (clip.length % 2));
  file.write("RIFF....WAVEfmt ");
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16);
  file.set([1, 0, 1, 0], 20);
  file.writeUInt32LE(RATE, 24);
  file.writeUInt32LE(RATE, 28);
  file.set([1, 0, 8, 0], 32);
  file.write("data", 36);
  file.writeUInt32LE(clip.length, 40);
  file.set(
    clip.map((sample) => 128 + Math.round(sample * gain * 127)),
    44,
  );
  return file;
}
