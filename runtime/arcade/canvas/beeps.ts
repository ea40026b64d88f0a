import type { BuiltInSound } from "../../format/level.ts";

export type Beep = BuiltInSound | "count" | "go";

/** A pitch in hertz, its length in seconds, and a pitch to slide to. */
type Note = [pitch: number, seconds: number, slideTo?: number];

// biome-ignore format: a tune reads best on one line
const BEEPS: Record<Beep, { wave: OscillatorType; volume: number; notes: Note[] }> = {
  pickup: { wave: "square", volume: 0.1, notes: [[784, 0.05], [1175, 0.13]] },
  hit: { wave: "sawtooth", volume: 0.22, notes: [[240, 0.18, 55]] },
  win: { wave: "square", volume: 0.1, notes: [[523, 0.1], [659, 0.1], [784, 0.1], [1047, 0.45]] },
  lose: { wave: "triangle", volume: 0.35, notes: [[392, 0.17], [311, 0.17], [262, 0.5, 175]] },
  count: { wave: "triangle", volume: 0.2, notes: [[523, 0.12]] },
  go: { wave: "triangle", volume: 0.2, notes: [[1047, 0.3]] },
};

/** Synthesises a sound, so that a level needs no sound files. */
export function beep(output: AudioNode | undefined, name: Beep): void {
  if (!output) return;
  const context = output.context as AudioContext;
  // A browser may suspend audio in a hidden tab, and not wake it on the way back.
  if (context.state !== "running") context.resume().catch(() => {});
  const { wave, volume, notes } = BEEPS[name];
  let at = context.currentTime;
  for (const [pitch, seconds, slideTo = pitch] of notes) {
    const oscillator = new OscillatorNode(context, { type: wave });
    const envelope = new GainNode(context, { gain: 0 });
    oscillator.frequency.setValueAtTime(pitch, at).exponentialRampToValueAtTime(slideTo, at + seconds);
    envelope.gain
      .setValueAtTime(0, at)
      .linearRampToValueAtTime(volume, at + 0.005)
      .linearRampToValueAtTime(volume * 0.6, at + seconds * 0.6)
      .linearRampToValueAtTime(0, at + seconds);
    oscillator.connect(envelope).connect(output);
    oscillator.onended = () => envelope.disconnect();
    oscillator.start(at);
    at += seconds;
    oscillator.stop(at);
  }
}
