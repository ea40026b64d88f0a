// Makes every sound in sound/. Run it with `node stories/flyers/scripts/compose.mjs`.
import { delayed, encodeWav, inTurn, melody, RATE, saveAll, silence, together, tone } from "../../tools/index.mjs";

/** Makes a clip nasal, as a kazoo's membrane does: a resonance near 1,300 Hz, then a little overdrive. */
function buzzing(clip) {
  const radius = 0.86;
  const feedback = 2 * radius * Math.cos((2 * Math.PI * 1300) / RATE);
  let [last, beforeLast] = [0, 0];
  return clip.map((sample) => {
    [last, beforeLast] = [sample + feedback * last - radius * radius * beforeLast, last];
    return 0.4 * Math.tanh(1.2 * last);
  });
}

const KAZOO = { wave: "saw", vibrato: 0.25, attack: 0.015, release: 0.04 };
const kazoo = (score, step) => buzzing(melody(score, step, KAZOO));
const slide = (from, to, seconds) => buzzing(tone(from, seconds, { ...KAZOO, to }));

/** A kazoo's tune over an oom-pah. Each chord is a bar of four steps. */
function band(tune, chords, step) {
  const CHORDS = {
    C: ["C3", "G2", "E4+G4"],
    F: ["F2", "C3", "F4+A4"],
    G: ["G2", "D3", "D4+F4"],
    A: ["A2", "E3", "C4+E4"],
  };
  const bars = chords.split(" ").map((name) => CHORDS[name]);
  const oom = bars.map(([root, fifth]) => `${root} . ${fifth} .`).join(" ");
  const pah = bars.map(([, , chord]) => `. ${chord} . ${chord}`).join(" ");
  return together(
    kazoo(tune, step),
    melody(oom, step, { wave: "triangle", volume: 0.6, decay: 0.2 }),
    melody(pah, step, { wave: "pulse", volume: 0.12, decay: 0.05 }),
    melody(bars.map(() => ". C8 . C8").join(" "), step, { wave: "noise", volume: 0.08, decay: 0.015 }),
  );
}

const march = band(
  `G4 - E4 G4 | C5 - . G4 | A4 C5 A4 F4 | G4 - - . | F4 - D4 F4 | B4 - . G4 | C5 B4 A4 F#4 | G4 - . .
   G4 - E4 G4 | C5 - . E5 | D5 C5 A4 C5 | E5 - C5 . | A4 A4 D5 C5 | B4 G4 A4 B4 | C5 . G4 . | C5 . . .`,
  "C C F C G G A G C C F A F G C C",
  0.19,
);

const galop = band(
  `C5 C5 G4 C5 | E5 - C5 . | F5 E5 D5 C5 | B4 - G4 . | B4 B4 G4 B4 | D5 - B4 . | E5 D5 C5 B4 | C5 - . .
   A4 C5 F5 C5 | G4 C5 E5 C5 | G4 B4 D5 F5 | E5 - C5 . | A4 C5 F5 D5 | E5 C5 A4 C5 | D5 G4 A4 B4 | C5 . C4 .`,
  "C C F G G G G C F C G C F A G C",
  0.145,
);

const knock = tone(320, 0.07, { wave: "sine", to: 180, decay: 0.02, volume: 0.8 });
const blast = (seconds) => tone(2500, seconds, { wave: "sine", vibrato: 0.8 });

/** Each clip, and how loud it is at its loudest. */
const sounds = {
  march: [march, 0.3],
  galop: [galop, 0.3],
  toot: [inTurn(slide("F4", "G4", 0.06), slide("B4", "C5", 0.12)), 0.55],
  grumble: [inTurn(tone(150, 0.12, { wave: "saw", to: 120 }), tone(130, 0.2, { wave: "saw", to: 80 })), 0.6],
  // Knuckles on an invisible wall.
  box: [together(knock, delayed(0.11, knock), delayed(0.22, tone(1900, 0.25, { wave: "sine", decay: 0.05 }))), 0.75],
  mower: [
    together(
      tone(45, 0.8, { wave: "saw", to: 110, release: 0.3 }),
      tone(500, 0.8, { wave: "noise", to: 2400, volume: 0.2, release: 0.5 }),
    ),
    0.7,
  ],
  poach: [tone("E6", 0.14, { wave: "sine", to: "G5" }), 0.25],
  squeak: [slide("C5", "C6", 0.14), 0.5],
  hum: [buzzing(melody("Bb2 - D3 F3 -", 0.1, KAZOO)), 0.55],
  fanfare: [together(kazoo("G4 G4 G4 C5 - G4 E5 - - - -", 0.11), kazoo("E4 E4 E4 G4 - E4 C5 - - - -", 0.11)), 0.65],
  raspberry: [inTurn(slide("G4", "F#4", 0.28), slide("F#4", "F4", 0.28), slide("F4", "A3", 0.7)), 0.6],
  whistle: [inTurn(blast(0.12), silence(0.06), blast(0.45)), 0.3],
};

saveAll(
  new URL("../sound/", import.meta.url),
  Object.fromEntries(Object.entries(sounds).map(([name, [clip, peak]]) => [`${name}.wav`, encodeWav(clip, peak)])),
);
