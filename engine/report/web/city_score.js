// The timing log, in seconds.
/* global lines, groupBy, Game */
/* exported Score */
'use strict';

class Score {
  constructor() {
    this.rate = lines('header')[0].sample_rate;
    this.summary = lines('summary')[0];
    this.length = this.summary.frames / this.rate;
    this.beat = 60 / lines('tempo')[0].bpm;
    this.hours = this.timed('city');
    this.rhythms = groupBy(this.timed('rhythm'), (rhythm) => `${rhythm.layer} ${rhythm.group}`);
    this.searches = this.timed('harmony');
    this.chords = this.readChords();
    this.layers = groupBy(this.readNotes(), (note) => note.layer);
  }

  /** @param {string} type */
  timed(type) {
    for (const line of lines(type)) line.t = line.frame / this.rate;
    return lines(type);
  }

  /** Each gets its end, and the tones that it shares with the last. */
  readChords() {
    const chords = this.searches.filter((search) => search.outcome !== 'timeout');
    chords.forEach((chord, index) => {
      const before = index > 0 ? chords[index - 1].pitch_classes : [];
      chord.kept = chord.pitch_classes.filter((tone) => before.includes(tone));
      chord.end = index + 1 < chords.length ? chords[index + 1].t : this.length;
    });
    return chords;
  }

  readNotes() {
    const releases = groupBy(this.timed('release'), (release) => release.id);
    const notes = this.timed('note');
    for (const note of notes) {
      const planned = note.frames === null ? this.length : note.t + note.frames / this.rate;
      note.end = Math.min(planned, releases.has(note.id) ? releases.get(note.id)[0].t : Infinity);
    }
    return notes;
  }

  /** With sharps or flats, whichever suits the scale's name and letters. @param {number} pitch @param {any} chord */
  static toneName(pitch, { scale, pitch_classes: tones }) {
    const flats = 'C Db D Eb E F Gb G Ab A Bb B'.split(' ');
    const sharps = 'C C# D D# E F F# G G# A A# B'.split(' ');
    const fit = (names) => new Set(tones.map((tone) => names[tone][0])).size +
      (scale.split(' ')[0] === names[tones[0]] ? 12 : 0);
    return (fit(sharps) > fit(flats) ? sharps : flats)[pitch % 12];
  }

  /** @param {{t: number, pitch: number}} note */
  pitchName({ t, pitch }) {
    const chord = Game.latest(this.chords, t) || { scale: '', pitch_classes: [0] };
    return `${Score.toneName(pitch, chord)}${Math.floor(pitch / 12) - 1}`;
  }
}
