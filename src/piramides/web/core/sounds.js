// A few quiet notes, made on the spot.

import { recall } from "./memory.js";

/** Each is a list of pitches in hertz. */
const TUNES = {
  lift: [392],
  place: [262],
  refuse: [196, 175],
  turn: [587, 784],
  ask: [659, 523, 659],
  start: [392, 523, 659],
  goal: [523, 659, 784],
  win: [523, 659, 784, 1047, 784, 1047],
};
const NOTE_SECONDS = 0.11;
const VOLUME = 0.06;

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a gesture.
for (const gesture of ["click", "keyup"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), { capture: true });
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (audio?.state !== "running" || recall("muted")) return;
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
