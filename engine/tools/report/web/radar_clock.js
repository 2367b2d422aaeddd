// The song's time while a person plays, and the sounds that answer them at once.
/* exported SongClock, beep */
'use strict';

/** The audio keeps the time while it plays. The wall clock does before it, after it, and between its readings. */
class SongClock {
  /** @param {string} url Empty for none. @param {() => void} onSilence Called if there is nothing to hear. */
  constructor(url, onSilence) {
    this.audio = Object.assign(new Audio(), { onerror: onSilence });
    if (url) this.audio.src = url;
    else onSilence();
    this.held = 0;
    /** @type {number|undefined} The wall clock's seconds when the song's were 0. None while it is paused. */
    this.origin = undefined;
    this.isAudioDue = false;
    this.lastReading = -1;
  }

  /** @param {number} stamp As an event's. */
  at(stamp) {
    return this.origin === undefined ? this.held : stamp / 1000 - this.origin;
  }

  /** @param {number} seconds @param {number} lead How long it counts before the song goes on from there. */
  start(seconds, lead) {
    this.held = this.audio.currentTime = seconds;
    this.origin = performance.now() / 1000 - seconds + lead;
    this.isAudioDue = !(seconds >= this.audio.duration);
  }

  pause() {
    this.held = Math.max(this.held, this.at(performance.now()));
    this.origin = undefined;
    this.audio.pause();
  }

  stop() {
    this.pause();
    this.held = 0;
  }

  /** Once a picture. */
  follow() {
    const now = this.at(performance.now());
    if (this.isAudioDue && now >= this.held && this.audio.src) {
      this.isAudioDue = false;
      this.audio.play().catch(() => undefined);
    }
    const reading = this.audio.currentTime;
    if (this.audio.paused || reading === this.lastReading) return;
    this.lastReading = reading;
    this.origin += (now - reading) * (Math.abs(now - reading) > 0.05 ? 1 : 0.1);
  }
}

/** @type {AudioContext|undefined} */
let speaker;

/** @param {number} pitch A MIDI note. @param {number} level @param {number} delay In seconds. */
function beep(pitch, level = 0.2, delay = 0) {
  speaker = speaker || new AudioContext({ latencyHint: 'interactive' });
  const start = speaker.currentTime + delay;
  const tone = new OscillatorNode(speaker, { type: 'triangle', frequency: 440 * 2 ** ((pitch - 69) / 12) });
  const fader = new GainNode(speaker, { gain: level });
  fader.gain.setTargetAtTime(0, start, 0.05);
  tone.connect(fader).connect(speaker.destination);
  tone.start(start);
  tone.stop(start + 0.4);
}
