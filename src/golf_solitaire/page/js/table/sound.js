// Quiet sounds, synthesised on the spot.

/** @import {App} from "../app/app.js" */

// A run climbs a pentatonic scale, in semitones above G4.
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24, 26, 28];

export class Sounds {
  /** @type {AudioContext | undefined} */
  #audio;
  #app;

  play = (/** @type {number} */ run) => this.#note(SCALE[Math.min(run, SCALE.length) - 1]);
  draw = () => this.#note(-12, 0, 0.08);
  undo = () => this.#note(-5, 0, 0.08);
  refuse = () => this.#note(-20, 0, 0.12);

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    // A running context holds the device's audio open, even in silence.
    app.on("settings", () => app.settings.sounds || this.#audio?.suspend());
  }

  win() {
    for (const [beat, step] of [0, 2, 3, 5, 7].entries())
      this.#note(SCALE[step], 0.15 + beat * 0.1, 0.5);
  }

  /** @param {number} semitones */
  #note(semitones, delay = 0, seconds = 0.2) {
    if (!this.#app.settings.sounds) return;
    this.#audio ??= new AudioContext();
    const [audio, start] = [this.#audio, this.#audio.currentTime + delay];
    void audio.resume();
    const frequency = 392 * 2 ** (semitones / 12);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.07, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
