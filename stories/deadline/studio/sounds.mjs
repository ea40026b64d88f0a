import { delayed, inTurn, melody, silence, together, tone } from "../../tools/index.mjs";

/** Struck metal rings at partials that are no whole multiples of each other, and the high ones die first. */
function struck(pitch, partials, seconds) {
  const ring = (ratio, rank) => ({
    wave: "sine",
    volume: 1 / (rank + 2),
    decay: seconds / (4 + ratio * 1.5),
    release: 0.1,
  });
  return together(...partials.map((ratio, rank) => tone(pitch * ratio, seconds, ring(ratio, rank))));
}

const towerBell = (pitch, seconds) => struck(pitch, [1, 0.5, 2, 1.2, 3, 4.2], seconds);
const hiss = (pitch, seconds, voice) => tone(pitch, seconds, { wave: "noise", ...voice });
const snip = () =>
  together(hiss(5000, 0.07, { attack: 0.05, release: 0.005 }), delayed(0.06, struck(2400, [1, 1.5], 0.08)));
const blast = (seconds) =>
  together(...[2350, 2385].map((pitch) => tone(pitch, seconds, { wave: "sine", attack: 0.02 })));
const toot = (seconds) => melody("F4+A4", seconds, { wave: "saw", attack: 0.015 });

function honk(pitch, seconds) {
  const voice = { wave: "saw", to: pitch * 0.88, attack: 0.02 };
  return inTurn(
    tone(pitch * 0.6, 0.035, { ...voice, to: pitch, release: 0.002 }),
    tone(pitch, seconds, { ...voice, attack: 0.002 }),
  );
}

/** Eight bars of someone tiptoeing in D minor, over a ticking clock. */
function theme() {
  const step = 0.19;
  const tune = `D5 . F5 . A5 - G#5 A5 | F5 . D5 . A4 - . .  | Bb4 . D5 . G5 - F#5 G5 | E5 . C#5 . A4 - . . |
                D5 . F5 . A5 - G#5 A5 | D6 . A5 . F5 - . .  | G5 Bb5 G5 E5 F5 A5 F5 D5 | E5 . C#5 . D5 - . .`;
  const bass = `D3 . A2 . D3 . A2 . | D3 . A2 . D3 E3 F3 . | G3 . D3 . G3 . D3 . | A3 . E3 . A2 B2 C#3 . |
                D3 . A2 . D3 . A2 . | Bb2 . F3 . Bb2 . F3 . | G3 . E3 . A3 . F3 . | A3 . A2 . D3 . A2 .`;
  const chords = ["F4+A4", "F4+A4", "G4+Bb4", "E4+G4", "F4+A4", "F4+Bb4", "G4+D4", "E4+A4"];
  return together(
    melody(tune, step, { wave: "pulse", volume: 0.3, decay: 0.22, vibrato: 0.1 }),
    melody(bass, step, { wave: "triangle", volume: 0.55, decay: 0.25 }),
    melody(chords.map((chord) => `. ${chord} . ${chord} . ${chord} . .`).join(" "), step, {
      volume: 0.06,
      decay: 0.06,
    }),
    melody("A7 . E7 . ".repeat(16), step, { wave: "sine", volume: 0.1, decay: 0.006, attack: 0.001 }),
  );
}

export const SOUNDS = {
  theme: theme(),
  alarm: together(
    ...Array.from({ length: 14 }, (_, hit) => delayed(hit * 0.045, struck(hit % 2 ? 1480 : 1760, [1, 2.4], 0.35))),
  ),
  bell: together(towerBell(392, 1.3), delayed(0.6, towerBell(294, 1.6))),
  horn: inTurn(toot(0.16), silence(0.06), toot(0.42)),
  fanfare: together(
    melody("D5 F#5 A5 D6 . A5 D6 - - - -", 0.075, { wave: "pulse", decay: 0.25 }),
    melody("D4 - - F#4 . . D4+A4 - - - -", 0.075, { wave: "triangle", decay: 0.3 }),
  ),
  flop: inTurn(
    melody("A3 G#3", 0.19, { wave: "saw", attack: 0.05, release: 0.05 }),
    tone("G3", 0.5, { wave: "saw", to: "F#3", attack: 0.05, release: 0.2, vibrato: 0.5 }),
  ),
  pan: together(
    struck(520, [1, 1.59, 2.14, 2.9, 4.1], 0.5),
    hiss(5000, 0.65, { volume: 0.07, attack: 0.2, release: 0.3 }),
  ),
  whistle: inTurn(blast(0.1), silence(0.05), blast(0.35)),
  shears: inTurn(snip(), silence(0.06), snip()),
  shush: hiss(3600, 0.6, { attack: 0.18, release: 0.35 }),
  honk: inTurn(honk(440, 0.1), silence(0.07), honk(470, 0.2)),
};
