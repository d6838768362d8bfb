// The referee's sounds, synthesised so that no recording need be shipped, and its spoken calls.
import { language } from "./words.js";

const VOICES_PATIENCE_MS = 2000;
const LOUDNESS = 0.22;
const PENTATONIC_HZ = [523, 587, 659, 784, 880, 1047, 1175, 1319, 1568, 1760];

const note = (hz, start, seconds, wave = "triangle") => ({ hz, start, seconds, wave });

const TUNES = {
  tile: () => [note(660, 0, 0.07, "sine")],
  // One rising note a fragment, so that a long worm sounds long.
  worm: (length) => PENTATONIC_HZ.slice(0, length).map((hz, step) => note(hz, step * 0.09, 0.3)),
  foul: () => [note(311, 0, 0.22, "square"), note(233, 0.22, 0.4, "square")],
  question: () => [note(587, 0, 0.15, "sine"), note(880, 0.15, 0.3, "sine")],
  last_round: () => [note(784, 0, 0.2), note(784, 0.25, 0.2), note(1047, 0.5, 0.5)],
  heat: () => [note(659, 0, 0.15), note(988, 0.12, 0.35)],
  count: () => [note(784, 0, 0.14)],
  go: () => [note(1175, 0, 0.45)],
  ball: () => [note(1319, 0, 0.1, "sine")],
  buzzer: () => [note(147, 0, 1.1, "sawtooth"), note(151, 0, 1.1, "sawtooth")],
  winner: () => [523, 659, 784, 1047, 784, 1047].map((hz, step) => note(hz, step * 0.14, step === 5 ? 0.9 : 0.2)),
};

let audio = null;

/** Browsers keep a page silent until it has been touched, so call this from a tap or a key. */
export function wakeSound() {
  audio ??= new AudioContext();
  audio.resume();
}

export function playSound(name, detail) {
  if (audio?.state !== "running") return;
  for (const { hz, start, seconds, wave } of TUNES[name]?.(detail) ?? []) {
    const from = audio.currentTime + start;
    const oscillator = new OscillatorNode(audio, { type: wave, frequency: hz });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, from);
    volume.gain.linearRampToValueAtTime(LOUDNESS, from + 0.012);
    volume.gain.setTargetAtTime(0, from + seconds * 0.6, seconds / 8);
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start(from);
    oscillator.stop(from + seconds * 1.3);
  }
}

/** A voice of this computer's own: an online one would send the players' names elsewhere. */
const localVoice = () =>
  window.speechSynthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language()));

/** The same, once the browser has listed its voices: the first list that it gives is usually empty. */
export async function voiceWhenListed() {
  if (window.speechSynthesis && !speechSynthesis.getVoices().length) {
    await new Promise((listed) => {
      speechSynthesis.addEventListener("voiceschanged", listed, { once: true });
      setTimeout(listed, VOICES_PATIENCE_MS);
    });
  }
  return localVoice();
}

export async function speak(text) {
  const voice = await voiceWhenListed();
  if (!voice) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
