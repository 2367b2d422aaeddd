// The timing log, in seconds.
/* global lines, groupBy, latest, closeUp, rangeOf */
/* exported Score */
'use strict';

class Score {
  constructor() {
    this.rate = lines('header')[0].sample_rate;
    this.summary = lines('summary')[0];
    this.length = this.summary.frames / this.rate;
    this.tempos = closeUp(this.timed('tempo'), this.length);
    this.tempoRange = rangeOf(this.tempos.map(({ bpm }) => bpm));
    this.meters = this.readMeters();
    this.bars = this.readBars();
    this.rhythms = groupBy(this.timed('rhythm'), (rhythm) => `${rhythm.layer} ${rhythm.group}`);
    this.searches = this.timed('harmony');
    this.chords = this.readChords();
    this.rows = new Map(lines('layer').map((row) => [row.name, row]));
    this.layers = groupBy(this.readNotes(), (note) => note.layer);
    this.statements = groupBy(this.readStatements(), (statement) => statement.first.layer);
    this.clips = groupBy(this.readClips(), (clip) => clip.layer);
    this.controls = groupBy(this.timed('control'), (control) => control.layer);
  }

  /** @param {string} type */
  timed(type) {
    for (const line of lines(type)) line.t = line.frame / this.rate;
    return lines(type);
  }

  /** Each gets its name, the length of its bar, and the number of its first. */
  readMeters() {
    const meters = [{ t: 0, beat: 0, numerator: 4, denominator: 4 }, ...this.timed('meter')];
    meters.forEach((meter, index) => {
      const before = meters[index - 1];
      meter.length = 4 * meter.numerator / meter.denominator;
      meter.text = Score.meterText(meter);
      meter.bar = before ? before.bar + Math.ceil((meter.beat - before.beat) / before.length - 1e-6) : 1;
    });
    return meters;
  }

  /** Groups are named only if they are uneven. @param {any} meter */
  static meterText({ numerator, denominator, groups = [] }) {
    return `${numerator}/${denominator}${new Set(groups).size > 1 ? ` as ${groups.join('+')}` : ''}`;
  }

  /** A transition may cut one short. */
  readBars() {
    const bars = [];
    const lastBeat = this.beatOf(this.length);
    let tempo = 0;
    this.meters.forEach((meter, index) => {
      const stop = index + 1 < this.meters.length ? this.meters[index + 1].beat : lastBeat;
      for (let count = 0; meter.beat + count * meter.length < stop - 1e-6; count++) {
        const beat = meter.beat + count * meter.length;
        while (tempo + 1 < this.tempos.length && this.tempos[tempo + 1].beat <= beat) tempo++;
        const { t, beat: since, bpm } = this.tempos[tempo];
        bars.push({
          t: count === 0 ? meter.t : t + (beat - since) * 60 / bpm,
          beats: Math.min(meter.length, stop - beat), meter, number: meter.bar + count,
        });
      }
    });
    return closeUp(bars, this.length);
  }

  /** @param {number} seconds */
  beatOf(seconds) {
    const { t, beat, bpm } = latest(this.tempos, seconds);
    return beat + (seconds - t) * bpm / 60;
  }

  /** The seconds in a beat. @param {{t: number}} cue */
  beatAt({ t }) {
    return 60 / latest(this.tempos, t).bpm;
  }

  /** @param {{t: number, beat: number}} cue */
  placeOf(cue) {
    const meter = latest(this.meters, cue.t);
    const bars = Math.floor((cue.beat - meter.beat) / meter.length + 1e-4);
    return { bar: meter.bar + bars, beat: Math.max(1, cue.beat - meter.beat - bars * meter.length + 1) };
  }

  /** Each gets its end, its tones, and those that it shares with the last. The network's chords are whole scales. */
  readChords() {
    const chords = this.searches.filter((search) => search.outcome !== 'timeout');
    chords.forEach((chord, index) => {
      const before = index > 0 ? chords[index - 1].tones : [];
      chord.tones = chord.chord_tones || chord.pitch_classes;
      chord.kept = chord.tones.filter((tone) => before.includes(tone));
    });
    return closeUp(chords, this.length);
  }

  /** Each playing of a phrase, with its first and last notes, and which playing of that phrase it is. */
  readStatements() {
    const [statements, open] = [[], new Map()];
    for (const note of lines('note').filter((one) => one.phrase_beat !== undefined)) {
      const key = `${note.layer} ${note.phrase}`;
      if (!open.has(key) || !this.goesOn(open.get(key).last, note)) {
        statements.push(open.set(key, { t: note.t, beat: note.beat, end: note.t, first: note }).get(key));
      }
      Object.assign(open.get(key), { last: note, end: Math.max(open.get(key).end, note.end) });
    }
    for (const same of groupBy(statements, ({ first }) => first.phrase).values()) {
      same.forEach((statement, index) => Object.assign(statement, { number: index + 1, count: same.length }));
    }
    for (const layer of groupBy(statements, ({ first }) => first.layer).values()) {
      layer.slice(1).forEach((next, index) => {
        if (layer[index].last.t < next.t) layer[index].end = Math.min(layer[index].end, next.t);
      });
    }
    return statements;
  }

  /**
   * Whether a note carries on the statement that another is in. Swing and humanising move it a little from its place,
   * and a bar that is longer or shorter than the phrase's own moves it by less than a bar.
   * @param {any} last @param {any} note
   */
  goesOn(last, note) {
    const [waited, moved] = [note.beat - last.beat, note.phrase_beat - last.phrase_beat];
    const bars = this.placeOf(note).bar - this.placeOf(last).bar;
    const slack = 0.45 + bars * (latest(this.meters, note.t).length - 1);
    return note.event === last.event && note.treatment === last.treatment &&
      Math.abs(waited - moved) < (moved > 0 ? slack : 0.45);
  }

  readNotes() {
    const releases = groupBy(this.timed('release'), (release) => release.id);
    const notes = this.timed('note');
    for (const note of notes) {
      const planned = note.frames === null ? this.length : note.t + note.frames / this.rate;
      note.causedAt = note.t - (note.delay || 0) / this.rate;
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
    const { name, octave } = Score.spell(pitch, latest(this.chords, t) || { scale: '', pitch_classes: [0] });
    return `${name}${octave}`;
  }
}
