// Synthesise short tunes, and vibrate with each. Python says which tune to play, and when.
import { attempt } from "./attempt.js";

// `pitches` are in hertz, and `step` is the seconds between them. `buzz` alternates milliseconds of
// vibration and of rest.
const TUNES = {
  x: { pitches: [523], step: 0.07, buzz: [8] },
  o: { pitches: [392], step: 0.07, buzz: [8] },
  won: { pitches: [523, 659, 784, 1047], step: 0.11, buzz: [20, 60, 20, 60, 45] },
  lost: { pitches: [392, 330], step: 0.2, buzz: [8] },
  drawn: { pitches: [440, 587, 440], step: 0.14, buzz: [15, 90, 15] },
};
const VOLUME = 0.16;
const RING = 2.5; // A note takes this many steps to die away.
const REST_AFTER_MS = 20_000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

let isTouched = false;
let audio;
let rest;

for (const kind of ["click", "keydown"]) {
  addEventListener(kind, ({ isTrusted }) => (isTouched ||= isTrusted), true);
}

// After a switch to another app, iOS can leave an audio context silent for good. Each return to the
// page therefore gets a new context.
document.addEventListener("visibilitychange", () => {
  clearTimeout(rest);
  audio?.close().catch(() => {});
  audio = undefined;
});

/**
 * Wake the browser's sound system, without waiting and without playing anything. Chromium starts it
 * on first use, and `new AudioContext` would hold up the page for that after the first move.
 */
export function prepareSound() {
  attempt(() => new Audio().setSinkId("").catch(() => {}));
}

export function playSound(name) {
  if (!isTouched || document.hidden) return;
  const { pitches, step, buzz } = TUNES[name];
  attempt(() => {
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
    // A running context keeps the speaker and a thread awake.
    clearTimeout(rest);
    rest = setTimeout(() => audio.suspend().catch(() => {}), REST_AFTER_MS);
    for (const [at, pitch] of pitches.entries()) ring(pitch, at * step, RING * step);
  });
  // A frame on another site may not vibrate, and trying would log an error.
  if (!calm.matches && window === top) navigator.vibrate?.(buzz);
}

function ring(frequency, delay, seconds) {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const loudness = new GainNode(audio, { gain: 0 });
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(VOLUME, start + 0.008);
  loudness.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(loudness).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}
