// The rows that measure time: the clock, the bars with their metre, and the tempo.
/* global countUpTo, clockText, latest, numberText, Track, LabelRoom, inkColour, faintColour */
/* exported ClockTrack, BarTrack, TempoTrack */
'use strict';

class ClockTrack extends Track {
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

class BarTrack extends Track {
  /** @param {any} score @param {Reasons} reasons */
  constructor(score, reasons) {
    super('bar', 20);
    this.items = score.bars;
    this.reasons = reasons;
    this.changes = this.items.filter((bar, index, all) => index === 0 || bar.meter.text !== all[index - 1].meter.text);
  }

  /** The bars in view, and those of them that have room for a number. @param {View} view */
  barsIn(view) {
    const shown = this.items.slice(Math.max(0, countUpTo(this.items, view.start) - 1), countUpTo(this.items, view.end));
    const step = 2 ** Math.max(0, Math.ceil(Math.log2(34 * shown.length / view.width)));
    return { shown, numbered: shown.filter((bar) => (bar.number - 1) % step === 0), step };
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    const { shown, numbered, step } = this.barsIn(view);
    const labels = new LabelRoom(pen);
    pen.fillStyle = '#b9b3a3';
    for (const bar of step <= 8 ? shown : []) BarTrack.drawTicks(pen, view, bar);
    pen.fillStyle = inkColour;
    for (const bar of this.changes.filter(({ t }) => t >= view.start && t < view.end)) {
      const isNamed = labels.write(`${bar.number} · ${bar.meter.text}`, view.x(bar.t) + 4, 8);
      pen.fillRect(Math.round(view.x(bar.t)), isNamed ? 2 : 14, 2, this.height);
    }
    pen.fillStyle = faintColour;
    for (const bar of numbered) {
      labels.write(`${bar.number}`, view.x(bar.t) + 4, 8);
      pen.fillRect(Math.round(view.x(bar.t)), 14, 1, this.height);
    }
  }

  /**
   * Its line, and its beats if there is room.
   * @param {CanvasRenderingContext2D} pen @param {View} view @param {any} bar
   */
  static drawTicks(pen, view, bar) {
    const [left, right] = [view.x(bar.t), view.x(bar.end)];
    pen.fillRect(Math.round(left), 15, 1, 5);
    const beat = (right - left) / bar.beats;
    for (let count = 1; beat > 12 && count < bar.beats - 1e-6; count++) {
      pen.fillRect(Math.round(left + count * beat), 17, 1, 3);
    }
  }

  /** @param {any} bar @param {View} view @returns {Pointed} */
  describe(bar, view) {
    const isCut = bar.beats < bar.meter.length - 1e-6 && bar !== this.items[this.items.length - 1];
    const why = `it is in ${bar.meter.text}${isCut ? `, but a transition left it ${numberText(bar.beats)} beats` : ''}`;
    return { heading: `Bar ${bar.number} at ${clockText(bar.t)}`, why, box: [view.x(bar.t), 4, 2, 12], item: bar };
  }

  /** @param {View} view @param {number} seconds */
  pointAt(view, seconds) {
    return this.describe(latest(this.items, seconds), view);
  }
}

class TempoTrack extends Track {
  /** @param {any} score @param {Reasons} reasons */
  constructor(score, reasons) {
    super('tempo', score.tempoRange[1] > score.tempoRange[0] ? 32 : 18);
    this.score = score;
    this.reasons = reasons;
    if (this.height === 18) return;
    this.captions = ['tempo', score.tempoRange.map(Math.round).join('–')]
      .map((text, index) => ({ text, y: 10 + 13 * index, colour: faintColour }));
  }

  /**
   * The tempos that last longest are the first to get a label.
   * @param {CanvasRenderingContext2D} pen @param {View} view
   */
  draw(pen, view) {
    const { tempos, tempoRange: [slowest, fastest] } = this.score;
    const shown = tempos.slice(Math.max(0, countUpTo(tempos, view.start) - 1), countUpTo(tempos, view.end));
    const yOf = ({ bpm }) => this.height - 3 - 24 * (bpm - slowest) / (fastest - slowest || 1);
    pen.beginPath();
    for (const tempo of shown) {
      for (const seconds of [tempo.t, tempo.end]) pen.lineTo(Math.max(0, view.x(seconds)), yOf(tempo));
    }
    Object.assign(pen, { strokeStyle: '#8a94a0', lineWidth: 1.5, fillStyle: inkColour }).stroke();
    const labels = new LabelRoom(pen);
    for (const tempo of [...shown].sort((a, b) => (b.end - b.t) - (a.end - a.t)).slice(0, 200)) {
      const [left, right] = [Math.max(0, view.x(tempo.t)), view.x(tempo.end)];
      const text = `${numberText(tempo.bpm)}${right - left > 70 ? ' BPM' : ''}`;
      const y = yOf(tempo) + (yOf(tempo) > 14 ? -7 : 8);
      if (right - left > 18) labels.write(text, left + 4, y);
    }
  }

  /** @param {View} view @param {number} seconds @returns {Pointed} */
  pointAt(view, seconds) {
    const tempo = latest(this.score.tempos, seconds);
    return { heading: `${numberText(tempo.bpm)} BPM`, why: `the tempo from ${this.reasons.when(tempo)}` };
  }
}
