/** A few short sounds, made of plain tones as they are needed. There are no recordings. */

import type { News } from "../api/types";
import { muted } from "./preferences";

/** When it starts and how long it rings, in seconds; its pitch at the start and at the end, in hertz. */
type Tone = [start: number, length: number, pitch: number, lastPitch?: number];

const chime = (gap: number, length: number, ...pitches: number[]) =>
  pitches.map((pitch, place): Tone => [place * gap, length, pitch]);

// In the order of their importance.
const SOUNDS = {
  victory: { volume: 0.16, tones: chime(0.13, 0.9, 392, 523, 659, 784) },
  defeat: { volume: 0.2, tones: chime(0.26, 0.9, 294, 262, 233, 196) },
  alarm: { volume: 0.22, tones: chime(0.02, 1, 147, 156, 220) },
  blow: { volume: 0.35, tones: [[0, 0.4, 190, 55]] },
  success: { volume: 0.15, tones: chime(0.1, 0.6, 523, 784) },
  call: { volume: 0.15, tones: chime(0.14, 0.4, 659, 880) },
  knock: { volume: 0.16, tones: [[0, 0.07, 330, 170]] },
  tick: { volume: 0.06, tones: [[0, 0.04, 950, 600]] },
} satisfies Record<string, { volume: number; tones: Tone[] }>;
type Sound = keyof typeof SOUNDS;

const BY_NEWS: Record<string, Sound> = {
  won: "victory",
  lost: "defeat",
  "crisis-began": "alarm",
  "mutation-drawn": "alarm",
  "fire-lit": "alarm",
  overflowed: "blow",
  "turned-away": "blow",
  settled: "success",
  "cube-added": "knock",
  "circle-lost": "knock",
  "raid-lost": "knock",
  "pawn-moved": "tick",
  "die-rolled": "tick",
};

const SILENT = 0.0001;
let context: AudioContext | undefined;

/** Safari starts sound only during a click, and stops it again when the phone sleeps. */
function startAudio(): AudioContext {
  context ??= new AudioContext();
  context.resume().catch(() => {}); // there may be no sound device
  return context;
}

addEventListener("click", () => muted.peek() || startAudio());

export function play(sound?: Sound) {
  // Browsers allow no sound before the first click or key.
  if (!sound || muted.peek() || navigator.userActivation?.hasBeenActive === false) return;
  const audio = startAudio();
  const { volume, tones }: { volume: number; tones: Tone[] } = SOUNDS[sound];
  for (const [delay, length, pitch, lastPitch = pitch] of tones) {
    const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + length];
    const [tone, loudness] = [new OscillatorNode(audio, { type: "triangle" }), new GainNode(audio, { gain: 0 })];
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(lastPitch, end);
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
    loudness.gain.exponentialRampToValueAtTime(SILENT, end);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

/** Of things that are shown at once, only the most important is heard. */
export function announce(news: News[]) {
  play((Object.keys(SOUNDS) as Sound[]).find((sound) => news.some(({ kind }) => BY_NEWS[kind] === sound)));
}
