// The timing log, in seconds.
/* global lines, groupBy, Game */
/* exported Score */
'use strict';

class Score {
  constructor() {
    this.rate = lines('header')[0].sample_rate;
    this.summary = lines('summary')[0];
    this.length = this.summary.frames / this.rate;
    this.tempos = this.timed('tempo');
    this.meters = this.readMeters();
    this.sections = this.timed('section');
    this.rhythms = groupBy(this.timed('rhythm'), (rhythm) => `${rhythm.layer} ${rhythm.group}`);
    this.searches = this.timed('harmony');
    this.chords = this.readChords();
    this.rows = new Map(lines('layer').map((row) => [row.name, row]));
    this.layers = groupBy(this.readNotes(), (note) => note.layer);
    this.clips = groupBy(this.readClips(), (clip) => clip.layer);
    this.controls = groupBy(this.timed('control'), (control) => control.layer);
  }

  /** @param {string} type */
  timed(type) {
    for (const line of lines(type)) line.t = line.frame / this.rate;
    return lines(type);
  }

  /** Each gets the length of its bar, and the number of its first. */
  readMeters() {
    const meters = [{ t: 0, beat: 0, numerator: 4, denominator: 4 }, ...this.timed('meter')];
    meters.forEach((meter, index) => {
      const before = meters[index - 1];
      meter.length = 4 * meter.numerator / meter.denominator;
      meter.bar = before ? before.bar + Math.ceil((meter.beat - before.beat) / before.length - 1e-6) : 1;
    });
    return meters;
  }

  /** The seconds in a beat. @param {{t: number}} cue */
  beatAt({ t }) {
    return 60 / Game.latest(this.tempos, t).bpm;
  }

  /** @param {{t: number, beat: number}} cue */
  placeOf(cue) {
    const meter = Game.latest(this.meters, cue.t);
    const bars = Math.floor((cue.beat - meter.beat) / meter.length + 1e-9);
    return { bar: meter.bar + bars, beat: cue.beat - meter.beat - bars * meter.length + 1 };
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

  /** Each gets the end of its lap, or of the fade that takes it away, and when that begins. */
  readClips() {
    const stops = groupBy(this.timed('clip_stop'), (stop) => stop.id);
    const clips = this.timed('clip');
    for (const clip of clips) {
      const stop = (stops.get(clip.id) || []).slice(-1)[0];
      clip.end = stop ? stop.t + stop.frames / this.rate : clip.t + clip.frames / this.rate;
      clip.leaves = stop ? stops.get(clip.id)[0].t : clip.end;
      clip.risen = Math.min(clip.leaves, clip.t + (clip.fade || 0) / this.rate);
    }
    return clips;
  }

  /** The place of a name such as F# on the line of fifths, where F is 0, or -99. @param {string} name */
  static fifthsOf(name) {
    const [, letter, sign] = /^([A-G])([#b]?)$/.exec(name) || [];
    return letter ? 'FCGDAEB'.indexOf(letter) + { '#': 7, b: -7, '': 0 }[sign] : -99;
  }

  /**
   * Any twelve fifths in a row spell every pitch once. Of the rows that keep the names in the scale's own, this
   * takes the one that gives its tones the most letters, and then the fewest sharps and flats.
   * @param {number} pitch @param {any} chord
   */
  static spell(pitch, { scale, pitch_classes: tones, spelling }) {
    if (spelling) {
      const signs = spelling[pitch % 12].slice(1);
      const raised = signs.startsWith('#') ? signs.length : -signs.length;
      return { name: spelling[pitch % 12], octave: Math.floor((pitch - raised) / 12) - 1 };
    }
    const named = scale.split(' ').map(Score.fifthsOf);
    const place = (tone, first) => first + ((tone * 7 + 1 - first) % 12 + 12) % 12;
    const letterOf = (fifths) => 'FCGDAEB'[(fifths + 21) % 7];
    const sharpsOf = (fifths) => Math.floor(fifths / 7);
    const fit = (first) => {
      const places = tones.map((tone) => place(tone, first));
      const signs = places.reduce((sum, fifths) => sum + sharpsOf(fifths) ** 2, 0);
      return 100 * named.filter((fifths) => places.includes(fifths)).length +
        10 * new Set(places.map(letterOf)).size - signs - Math.abs(first + 5.5 - places[0]) / 100;
    };
    const rows = Array.from({ length: 24 }, (_, index) => index - 14);
    const fifths = place(pitch, rows.reduce((best, first) => (fit(first) > fit(best) ? first : best)));
    const sharps = sharpsOf(fifths);
    const name = letterOf(fifths) + (sharps > 0 ? '#' : 'b').repeat(Math.abs(sharps));
    return { name, octave: Math.floor((pitch - sharps) / 12) - 1 };
  }

  /** @param {{t: number, pitch: number}} note */
  pitchName({ t, pitch }) {
    const { name, octave } = Score.spell(pitch, Game.latest(this.chords, t) || { scale: '', pitch_classes: [0] });
    return `${name}${octave}`;
  }
}
