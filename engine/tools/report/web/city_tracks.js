// The rows of the timeline. Each draws itself, and tells what lies under a point.
/* global lines, groupBy, countUpTo, clamp, clockText, disc, groupColours, Game, Reasons */
/* exported makeTracks */
'use strict';

/** @typedef {{start: number, end: number, width: number, x: (seconds: number) => number}} View */
/** @typedef {{heading: string, why: string, box?: number[], item?: any}} Pointed */

const [inkColour, faintColour] = ['#27313b', '#66707a'];

class Track {
  /** @param {string} name @param {number} height */
  constructor(name, height) {
    this.name = name;
    this.height = height;
    this.top = 0;
  }
}

class RulerTrack extends Track {
  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    const roomy = (seconds) => view.x(seconds) - view.x(0) > 64;
    const step = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900].find(roomy) || 1800;
    pen.fillStyle = faintColour;
    for (let seconds = Math.floor(view.start / step) * step; seconds < view.end; seconds += step) {
      pen.fillRect(view.x(seconds), 6, 1, this.height);
      pen.fillText(clockText(seconds), view.x(seconds) + 4, 11);
    }
  }

  /** @returns {Pointed|undefined} */
  pointAt() {
    return undefined;
  }
}

/** A band for each section, with its metre. */
class SectionTrack extends Track {
  /** @param {any} score @param {Reasons} reasons */
  constructor(score, reasons) {
    super('form', 24);
    this.items = score.sections;
    this.score = score;
    this.reasons = reasons;
    this.names = [...new Set(this.items.map((section) => section.name))];
    this.items.forEach((section, index) => {
      section.end = index + 1 < this.items.length ? this.items[index + 1].t : score.length;
    });
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    for (const section of this.items.filter((one) => one.end > view.start && one.t < view.end)) {
      const [left, right] = [Math.max(0, view.x(section.t)), Math.min(view.width, view.x(section.end))];
      pen.fillStyle = `hsl(${this.names.indexOf(section.name) * 137 % 360}, 45%, 86%)`;
      pen.fillRect(left, 3, Math.max(1, right - left - 1), 18);
      pen.fillStyle = inkColour;
      const fits = (text) => pen.measureText(text).width < right - left - 6;
      pen.fillText([this.title(section), section.name].find(fits) || '', left + 3, 13);
    }
  }

  /** @param {any} section */
  title(section) {
    const { numerator, denominator } = Game.latest(this.score.meters, section.t);
    return `${section.name}, ${numerator}/${denominator}`;
  }

  /** @param {any} section @param {View} view @returns {Pointed} */
  describe(section, view) {
    const heading = `${this.title(section)} at ${this.reasons.when(section)}`;
    return { heading, why: Reasons.ofSection(section), box: [view.x(section.t), 3, 4, 18], item: section };
  }

  /** @param {View} view @param {number} seconds */
  pointAt(view, seconds) {
    const section = Game.latest(this.items, seconds);
    return section && this.describe(section, view);
  }
}

/** A line with a station for each chord. Hues follow the circle of fifths, so near keys look alike. */
class ChordTrack extends Track {
  /** @param {any} score @param {Reasons} reasons */
  constructor(score, reasons) {
    super('harmony', 46);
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
      pen.fillRect(left, 28, right - left, 8);
      pen.fillStyle = inkColour;
      const fits = (text) => pen.measureText(text).width < right - left - 5;
      const name = chord.chord || chord.scale;
      pen.fillText([name, name.split(' ')[0]].find(fits) || '', left + 2, 12);
    }
    for (const chord of shown) {
      if (view.x(chord.end) - view.x(chord.t) < 18 || chord.cause === 'start') continue;
      Object.assign(disc(pen, view.x(chord.t), 32, 8), { fillStyle: '#fff', strokeStyle: inkColour, lineWidth: 2 });
      pen.fill();
      pen.stroke();
      pen.fillStyle = inkColour;
      pen.fillText(`${chord.kept.length}`, view.x(chord.t) - pen.measureText(`${chord.kept.length}`).width / 2, 33);
    }
    pen.fillStyle = '#d1342f';
    for (const search of this.timeouts()) disc(pen, view.x(search.t), 32, 6).fill();
  }

  timeouts() {
    return this.score.searches.filter((search) => search.outcome === 'timeout');
  }

  /** @param {any} chord @param {View} view @returns {Pointed} */
  describe(chord, view) {
    const heading = `${chord.chord ? `${chord.chord}, in ` : ''}${chord.scale} at ${this.reasons.when(chord)}`;
    return { heading, why: this.reasons.ofChord(chord), box: [view.x(chord.t) - 7, 25, 14, 14], item: chord };
  }

  /** A marker lies on both sides of its change. @param {View} view @param {number} seconds */
  pointAt(view, seconds) {
    const gap = (search) => Math.abs(view.x(search.t) - view.x(seconds));
    const [marked] = this.items.filter((search) => gap(search) <= 9).sort((a, b) => gap(a) - gap(b) || b.t - a.t);
    const chord = marked || Game.latest(this.score.chords, seconds);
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
    this.names = [...new Set(clips.map((clip) => clip.clip))];
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    for (const clip of this.items.filter((one) => one.end > view.start && one.t < view.end)) {
      pen.fillStyle = `hsla(${(200 + this.names.indexOf(clip.clip) * 137) % 360}, 45%, 62%, 0.55)`;
      pen.beginPath();
      [[clip.t, 24], [clip.risen, 4], [clip.leaves, 4], [clip.end, 24]]
        .forEach(([seconds, y], corner) => pen.lineTo(view.x(seconds) - (corner > 1 ? 1 : 0), y));
      pen.fill();
      const [left, right] = [Math.max(0, view.x(clip.risen)), Math.min(view.width, view.x(clip.leaves))];
      const fits = (text) => pen.measureText(text).width < right - left - 6;
      pen.fillStyle = inkColour;
      pen.fillText([clip.clip, clip.clip.split('/').pop()].find(fits) || '', left + 3, 15);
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
  static boxOf(note, view) {
    const left = Math.max(-9, view.x(note.t));
    return [left, note.y, clamp(view.x(note.end) - left - 1, 2, view.width + 18), 3];
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    for (const note of this.shownIn(view)) {
      const [x, y, width, height] = NoteTrack.boxOf(note, view);
      pen.fillStyle = note.group === undefined ? this.colour : groupColours[note.group];
      pen.fillRect(x, y, width, height);
    }
  }

  /** @param {any} note @param {View} view @returns {Pointed} */
  describe(note, view) {
    const box = NoteTrack.boxOf(note, view);
    return { heading: this.reasons.heading(note), why: this.reasons.ofNote(note), box, item: note };
  }

  /** The nearest note within a fingertip. @param {View} view @param {number} seconds @param {number} y */
  pointAt(view, seconds, y) {
    let [nearest, least] = [undefined, 18];
    for (const note of this.shownIn(view)) {
      const [left, , width] = NoteTrack.boxOf(note, view);
      const distance = Math.hypot(view.x(seconds) - clamp(view.x(seconds), left, left + width), y - note.y - 1.5);
      if (distance <= least) [nearest, least] = [note, distance];
    }
    return nearest && this.describe(nearest, view);
  }
}

/** One controller of a layer, in steps, over the whole of its travel. */
class ControlTrack extends Track {
  /** @param {any} layer @param {any[]} moves @param {Reasons} reasons */
  constructor(layer, moves, reasons) {
    const { controller } = moves[0];
    super(`└ ${Reasons.controller(controller)}`, 20);
    this.moves = moves;
    this.reasons = reasons;
    this.colour = layer.colour;
    const widest = moves.reduce((most, move) => Math.max(most, Math.abs(move.value)), 1);
    const usual = { cc7: 100, cc10: 64, cc11: 127, cc74: 64 }[controller] || 0;
    for (const move of moves) {
      const value = move.value === null ? usual : move.value;
      move.y = 18 - 15 * (controller === 'bend' ? (1 + value / widest) / 2 : value / 127);
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    const { moves } = this;
    const shown = moves.slice(Math.max(0, countUpTo(moves, view.start) - 1), countUpTo(moves, view.end));
    pen.beginPath();
    shown.forEach((move, index) => {
      pen.lineTo(Math.max(0, view.x(move.t)), move.y);
      pen.lineTo(index + 1 < shown.length ? view.x(shown[index + 1].t) : view.width, move.y);
    });
    Object.assign(pen, { strokeStyle: this.colour, lineWidth: 1 }).stroke();
  }

  /** @param {View} view @param {number} seconds @returns {Pointed|undefined} */
  pointAt(view, seconds) {
    const move = Game.latest(this.moves, seconds);
    if (!move) return undefined;
    const value = move.value === null ? 'back to where the sound has it' : `to ${Number(move.value.toFixed(1))}`;
    const heading = `${Reasons.controller(move.controller)} of ${move.layer} at ${this.reasons.when(move)}`;
    return { heading, why: `it went ${value}` };
  }
}

/** @typedef {{name: string, colour: string, floor: number, points: {t: number, value: number}[]}} Curve */

/** The first curve is filled, and each has a scale of its own. */
class CurveTrack extends Track {
  /** @param {Curve[]} curves */
  constructor(curves) {
    super('', 44);
    this.curves = curves.filter((curve) => curve.points.length > 0).map((curve) => (
      { ...curve, peak: curve.points.reduce((most, point) => Math.max(most, point.value), curve.floor + 1) }));
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    this.curves.forEach(({ points, floor, peak, colour }, index) => {
      const shown = points.slice(Math.max(0, countUpTo(points, view.start) - 1), countUpTo(points, view.end) + 1);
      // One point for every other pixel, which is the highest of those it stands for.
      const stride = Math.ceil(2 * shown.length / view.width);
      pen.beginPath();
      for (let at = 0; at < shown.length; at += stride) {
        const value = Math.max(floor, ...shown.slice(at, at + stride).map((point) => point.value));
        pen.lineTo(view.x(shown[at].t), this.height - (this.height - 5) * (value - floor) / (peak - floor));
      }
      Object.assign(pen, { strokeStyle: colour, fillStyle: `${colour}33`, lineWidth: 1.5 }).stroke();
      if (index > 0 || shown.length === 0) return;
      pen.lineTo(view.x(shown[shown.length - 1].t), this.height);
      pen.lineTo(view.x(shown[0].t), this.height);
      pen.fill();
    });
  }

  /** @param {View} view @param {number} seconds @returns {Pointed} */
  pointAt(view, seconds) {
    const reading = ({ name, points, peak }) =>
      `${(Game.latest(points, seconds) || points[0]).value} ${name} (peak ${peak})`;
    return { heading: clockText(seconds), why: this.curves.map(reading).join(', ') };
  }
}

/** A strip's level rises from the floor, and its gain reduction hangs from the top. Both are in tenths of a decibel. */
class MeterTrack extends Track {
  /** @param {{name: string, levels: number[], reductions: number[]}} strip @param {number} step */
  constructor(strip, step) {
    super(`▮ ${strip.name}`, 24);
    this.strip = strip;
    this.step = step;
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    const { levels, reductions } = this.strip;
    const stride = Math.ceil((view.end - view.start) / this.step / view.width);
    const end = Math.min(levels.length, view.end / this.step);
    for (let at = Math.floor(view.start / this.step / stride) * stride; at < end; at += stride) {
      const most = (values) => Math.max(...values.slice(at, at + stride));
      const left = Math.round(view.x(at * this.step));
      const width = Math.round(view.x((at + stride) * this.step)) - left;
      const level = 21 * clamp(1 + most(levels) / 600, 0, 1);
      pen.fillStyle = '#8dbfa8';
      pen.fillRect(left, 23 - level, width, level);
      pen.fillStyle = '#d1342fb0';
      pen.fillRect(left, 1, width, 21 * clamp(most(reductions) / 180, 0, 1));
    }
  }

  /** @param {View} view @param {number} seconds @returns {Pointed} */
  pointAt(view, seconds) {
    const { name, levels, reductions } = this.strip;
    const at = clamp(Math.floor(seconds / this.step), 0, levels.length - 1);
    const level = levels[at] <= -900 ? 'it is silent' : `its peak is ${(levels[at] / 10).toFixed(1)} dB`;
    const reduction = reductions[at] > 0 ? `, with ${(reductions[at] / 10).toFixed(1)} dB of gain reduction` : '';
    return { heading: `The strip of ${name} at ${clockText(seconds)}`, why: level + reduction };
  }
}

/** @param {Game} game @param {any} score @param {Reasons} reasons @returns {any[]} */
function makeTracks(game, score, reasons) {
  const { step, voices, lufs } = lines('traces')[0];
  const traced = (values) => values.map((value, index) => ({ t: index * step, value }))
    .filter((point) => point.value !== null);
  const counted = (name) => traced(voices.map((_, index) => game.total(name, index * step)));
  const tracks = [
    new RulerTrack('', 20),
    ...(score.sections.length > 0 ? [new SectionTrack(score, reasons)] : []),
    new ChordTrack(score, reasons),
    ...lines('layer').flatMap((layer) => [
      ...(score.clips.has(layer.name) ? [new ClipTrack(layer, score.clips.get(layer.name), reasons)] : []),
      ...(score.layers.has(layer.name) ? [new NoteTrack(layer, score.layers.get(layer.name), reasons)] : []),
      ...[...groupBy(score.controls.get(layer.name) || [], (move) => move.controller).values()]
        .filter((moves) => moves.length > 1).map((moves) => new ControlTrack(layer, moves, reasons)),
    ]),
    new CurveTrack([{ name: 'cars', colour: '#1f6fb5', floor: 0, points: counted('cars') },
      { name: 'requests', colour: '#c8481f', floor: 0, points: counted('requests') }]),
    new CurveTrack([{ name: 'voices', colour: '#23805a', floor: 0, points: traced(voices) },
      { name: 'LUFS', colour: '#7a4bb0', floor: -45, points: traced(lufs) }]),
    ...lines('strip').map((strip) => new MeterTrack(strip, step)),
  ];
  tracks.reduce((top, track) => (track.top = top) + track.height, 0);
  return tracks;
}
