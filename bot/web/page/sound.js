// A few short sounds, made on the spot. They are off until somebody turns them on.

/** Each note is its start in seconds, its pitch in hertz and its length in seconds. */
const NOTES = {
  step: [[0, 420, 0.05]],
  hit: [
    [0, 300, 0.07],
    [0.06, 170, 0.16],
  ],
  dice: [
    [0, 950, 0.025],
    [0.05, 760, 0.025],
    [0.12, 1100, 0.025],
    [0.17, 840, 0.035],
  ],
  turn: [
    [0, 587, 0.18],
    [0.11, 880, 0.3],
  ],
  end: [
    [0, 523, 0.25],
    [0.13, 659, 0.25],
    [0.26, 784, 0.5],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

export function isSoundOn() {
  return localStorage.getItem("sound") === "on";
}

export function switchSound() {
  localStorage.setItem("sound", isSoundOn() ? "off" : "on");
  sound("turn");
}

/** @param {keyof typeof NOTES} name */
export function sound(name) {
  // A browser would keep sounds from before the first touch, and then play them all at once.
  if (!isSoundOn() || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [delay, frequency, length] of NOTES[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
