// The rows of what sounds: chords, clips, notes and drum hits.
/* global countUpTo, clamp, disc, latest, hueOf, groupColours, Track, Reasons, inkColour, faintColour */
/* exported ChordTrack, ClipTrack, NoteTrack, HitTrack */
'use strict';

/** A line with a station for each chord. Hues follow the circle of fifths, so near keys look alike. */
class ChordTrack extends Track {
  /** @param {any} score @param {Reasons} reasons */
  constructor(score, reasons) {
    super('harmony', 50);
    this.items = score.searches;
    this.score = score;
    this.reasons = reasons;
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    const shown = this.score.chords.filter((chord) => chord.end > view.start && chord.t < view.end);
    for (const chord of shown) {
      const [left, right] = [Math.max(0, view.x(chord.t)), Math.min(view.width, view.x(chord.end))];
      pen.fillStyle = `hsl(${chord.pitch_classes[0] * 7 % 12 * 30}, 52%, 58%)`;
      pen.fillRect(left, 35, right - left, 8);
    }
    ChordTrack.drawNames(pen, view, shown);
    for (const chord of shown) {
      if (view.x(chord.end) - view.x(chord.t) < 18 || chord.cause === 'start') continue;
      Object.assign(disc(pen, view.x(chord.t), 39, 8), { fillStyle: '#fff', strokeStyle: inkColour, lineWidth: 2 });
      pen.fill();
      pen.stroke();
      pen.fillStyle = inkColour;
      pen.fillText(`${chord.kept.length}`, view.x(chord.t) - pen.measureText(`${chord.kept.length}`).width / 2, 40);
    }
    pen.fillStyle = '#d1342f';
    for (const search of this.timeouts()) disc(pen, view.x(search.t), 39, 6).fill();
  }

  /**
   * Where they are crowded, the names take two lines in turn, and each has the room of two chords.
   * @param {CanvasRenderingContext2D} pen @param {View} view @param {any[]} shown
   */
  static drawNames(pen, view, shown) {
    const names = shown.map((chord) => chord.chord || chord.scale);
    const roomOf = (index, chords) => [Math.max(0, view.x(shown[index].t)) - 3,
      Math.min(view.width, view.x(shown[Math.min(index + chords, shown.length) - 1].end))];
    const isCramped = (name, index) => pen.measureText(name).width > roomOf(index, 1)[1] - roomOf(index, 1)[0] - 5;
    if (shown.length > view.width / 12) return;
    const lines = names.filter(isCramped).length > Math.max(2, names.length / 5) ? 2 : 1;
    names.forEach((name, index) => (
      Track.label(pen, [name, name.split(' ')[0]], roomOf(index, lines), 22 - 13 * (index % lines))));
  }

  timeouts() {
    return this.score.searches.filter((search) => search.outcome === 'timeout');
  }

  /** @param {any} chord @param {View} view @returns {Pointed} */
  describe(chord, view) {
    const heading = `${chord.chord ? `${chord.chord}, in ` : ''}${chord.scale} at ${this.reasons.when(chord)}`;
    const why = this.reasons.ofChord(chord) + Reasons.sharedBy(chord);
    return { heading, why, box: [view.x(chord.t) - 7, 32, 14, 14], item: chord };
  }

  /** A marker lies on both sides of its change. @param {View} view @param {number} seconds */
  pointAt(view, seconds) {
    const gap = (search) => Math.abs(view.x(search.t) - view.x(seconds));
    const [marked] = this.items.filter((search) => gap(search) <= 9).sort((a, b) => gap(a) - gap(b) || b.t - a.t);
    const chord = marked || latest(this.score.chords, seconds);
    return chord && this.describe(chord, view);
  }
}

/** A band for each lap of a recording, which slopes where it fades. */
class ClipTrack extends Track {
  /** @param {any} layer @param {any[]} clips @param {Reasons} reasons */
  constructor(layer, clips, reasons) {
    super(layer.name, 28);
    this.items = clips;
    this.reasons = reasons;
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    for (const clip of this.items.filter((one) => one.end > view.start && one.t < view.end)) {
      pen.fillStyle = `hsla(${hueOf(`clip of ${this.name}`, clip.clip)}, 45%, 62%, 0.55)`;
      pen.beginPath();
      [[clip.t, 24], [clip.risen, 4], [clip.leaves, 4], [clip.end, 24]]
        .forEach(([seconds, y], corner) => pen.lineTo(view.x(seconds) - (corner > 1 ? 1 : 0), y));
      pen.fill();
      const next = this.items[this.items.indexOf(clip) + 1];
      const [left, right] = [Math.max(0, view.x(clip.risen)), Math.min(view.width, next ? view.x(next.t) : Infinity)];
      Track.label(pen, [clip.clip, clip.clip.split('/').pop()], [left, right], 15);
    }
  }

  /** @param {any} clip @param {View} view @returns {Pointed} */
  describe(clip, view) {
    const heading = `${clip.clip} at ${this.reasons.when(clip)}`;
    return { heading, why: Reasons.ofClip(clip), box: [view.x(clip.t), 4, 4, 20], item: clip };
  }

  /** @param {View} view @param {number} seconds */
  pointAt(view, seconds) {
    const clip = this.items.slice(0, countUpTo(this.items, seconds)).filter((one) => one.end > seconds).pop();
    return clip && this.describe(clip, view);
  }
}

class NoteTrack extends Track {
  /** @param {any} layer @param {any[]} notes @param {Reasons} reasons */
  constructor(layer, notes, reasons) {
    super(layer.name, layer.height);
    this.items = notes;
    this.reasons = reasons;
    this.colour = layer.colour;
    // An unpitched sound gets a row of its own.
    const rowOf = (note) => (note.pitch === null ? note.sound : note.pitch);
    const rows = [...new Set(notes.map(rowOf))].sort((a, b) => (a < b ? -1 : 1));
    const pitches = rows.filter((row) => typeof row === 'number');
    const [low, high] = [Math.min(...pitches), Math.max(...pitches)];
    for (const note of notes) {
      const isRanged = note.pitch !== null && high > low;
      const level = isRanged ? (note.pitch - low) / (high - low) : (rows.indexOf(rowOf(note)) + 0.5) / rows.length;
      note.y = 4 + (this.height - 11) * (1 - level);
    }
  }

  /** @param {View} view */
  shownIn(view) {
    return this.items.slice(0, countUpTo(this.items, view.end)).filter((note) => note.end >= view.start);
  }

  /** @param {any} note @param {View} view */
  boxOf(note, view) {
    const left = Math.max(-9, view.x(note.t));
    return [left, note.y, clamp(view.x(note.end) - left - 1, 2, view.width + 18), 3];
  }

  /** @param {any} note */
  colourOf({ group, phrase }) {
    if (group !== undefined) return groupColours[group];
    return phrase ? `hsl(${hueOf('phrase', phrase)}, 55%, 38%)` : this.colour;
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    for (const note of this.shownIn(view)) {
      const [x, y, width, height] = this.boxOf(note, view);
      pen.fillStyle = this.colourOf(note);
      pen.fillRect(x, y, width, height);
    }
  }

  /** @param {any} note @param {View} view @returns {Pointed} */
  describe(note, view) {
    const box = this.boxOf(note, view);
    return { heading: this.reasons.heading(note), why: this.reasons.ofNote(note), box, item: note };
  }

  /** The nearest note within a fingertip. @param {View} view @param {number} seconds @param {number} y */
  pointAt(view, seconds, y) {
    let [nearest, least] = [undefined, 18];
    for (const note of this.shownIn(view)) {
      const [left, top, width, height] = this.boxOf(note, view);
      const distance = Math.hypot(view.x(seconds) - clamp(view.x(seconds), left, left + width), y - top - height / 2);
      if (distance <= least) [nearest, least] = [note, distance];
    }
    return nearest && this.describe(nearest, view);
  }
}

/** A line for each drum, and a stroke for each hit that is as tall as it is loud. */
class HitTrack extends NoteTrack {
  /** @param {any} layer @param {any[]} hits @param {Reasons} reasons @param {boolean} isNamed */
  constructor(layer, hits, reasons, isNamed) {
    super(layer, hits, reasons);
    const drumOf = (hit) => hit.sound.replace(/_/g, ' ') + ('drum_key' in hit ? ` ${hit.drum_key}` : '');
    const drums = [...new Set(hits.map(drumOf))];
    const [top, pitch] = [isNamed && drums.length > 1 ? 15 : 3, 14];
    this.height = top + pitch * drums.length + 3;
    const caption = (text, y) => ({ text, y, colour: faintColour });
    this.captions = isNamed ? [caption(layer.name, 10)] : [];
    if (!isNamed || drums.length > 1) {
      this.captions.push(...drums.map((drum, index) => caption(`└ ${drum}`, top + pitch * (index + 0.5))));
    }
    const loudest = hits.reduce((most, hit) => Math.max(most, hit.gain), 1e-6);
    for (const hit of hits) {
      hit.height = 3 + 9 * Math.sqrt(hit.gain / loudest);
      hit.y = top + pitch * (drums.indexOf(drumOf(hit)) + 1) - 1 - hit.height;
    }
  }

  /** @param {any} hit @param {View} view */
  boxOf(hit, view) {
    return [Math.round(view.x(hit.t)), hit.y, view.x(1) - view.x(0) > 30 ? 2 : 1, hit.height];
  }
}
