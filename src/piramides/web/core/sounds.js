// A few quiet notes and a click, made on the spot, and the vibrations that go with them.

import { recall } from "./memory.js";

/** Each is a list of pitches in hertz. */
const TUNES = {
  lift: [392],
  refuse: [196, 175],
  turn: [587, 784],
  ask: [659, 523, 659],
  start: [392, 523, 659],
  goal: [523, 659, 784],
  win: [523, 659, 784, 1047, 784, 1047],
};
/** In milliseconds, on and off in turn. @type {Record<string, number[]>} */
const VIBRATIONS = {
  click: [9],
  refuse: [25, 50, 25],
  goal: [15, 60, 40],
  win: [30, 70, 30, 70, 90],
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
  vibrate(name);
  TUNES[name].forEach((pitch, n) => play(pitch, pitch, n * NOTE_SECONDS, 2 * NOTE_SECONDS, VOLUME));
}

/** A pyramid lands: a short knock, never quite the same twice. */
export function click() {
  vibrate("click");
  play(1500 + 500 * Math.random(), 280, 0, 0.045, 3 * VOLUME);
}

/** @param {string} name */
function vibrate(name) {
  // Like sound, it is allowed only after a gesture.
  if (audio && VIBRATIONS[name] && !recall("muted")) navigator.vibrate?.(VIBRATIONS[name]);
}

/**
 * @param {number} frequency
 * @param {number} lastFrequency
 * @param {number} delay In seconds, as is the next.
 * @param {number} length
 * @param {number} volume
 */
function play(frequency, lastFrequency, delay, length, volume) {
  if (audio?.state !== "running" || recall("muted")) return;
  const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + length];
  const note = new OscillatorNode(audio, { type: "triangle", frequency });
  const loudness = new GainNode(audio, { gain: 0 });
  note.frequency.setValueAtTime(frequency, start).exponentialRampToValueAtTime(lastFrequency, end);
  loudness.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
  note.connect(loudness).connect(audio.destination);
  note.start(start);
  note.stop(end);
}
