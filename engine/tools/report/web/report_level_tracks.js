// The rows of values that rise and fall: parameters, controllers, counts and levels.
/* global countUpTo, clamp, clockText, latest, numberText, Track, Calls, Reasons, faintColour */
/* exported ParameterTrack, ControlTrack, CurveTrack, MeterTrack */
'use strict';

/** A parameter as it glides, over its range, with a dashed line at each value that a section waits for. */
class ParameterTrack extends Track {
  /** @param {any} parameter @param {Reasons} reasons */
  constructor(parameter, reasons) {
    super(parameter.name, parameter.thresholds.length > 0 ? 46 : 30);
    this.parameter = parameter;
    this.items = parameter.moves.length > 0 ? parameter.moves : undefined;
    this.reasons = reasons;
    this.colour = this.captions[0].colour = '#b4530f';
  }

  /** @param {number} value */
  yOf(value) {
    const { low, high } = this.parameter;
    return this.height - 3 - (this.height - 7) * (value - low) / (high - low);
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    const { points } = this.parameter;
    const stretches = [[]];
    for (const point of points.slice(Math.max(0, countUpTo(points, view.start) - 1), countUpTo(points, view.end) + 1)) {
      if (point.value === null) stretches.push([]);
      else stretches[stretches.length - 1].push([view.x(point.t), this.yOf(point.value)]);
    }
    for (const corners of stretches.filter(({ length }) => length > 0)) {
      pen.beginPath();
      for (const [x, y] of corners) pen.lineTo(x, y);
      Object.assign(pen, { strokeStyle: this.colour, fillStyle: `${this.colour}22`, lineWidth: 1.5 }).stroke();
      for (const [x] of [corners[corners.length - 1], corners[0]]) pen.lineTo(x, this.height);
      pen.fill();
    }
    this.drawThresholds(pen, view);
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  drawThresholds(pen, view) {
    let left = 4;
    Object.assign(pen, { strokeStyle: '#66707a80', lineWidth: 1, font: '10px system-ui, sans-serif' });
    pen.setLineDash([3, 4]);
    for (const value of this.parameter.thresholds.slice(0, 8)) {
      const [y, text] = [Math.round(this.yOf(value)) + 0.5, `${value}`];
      const right = left + pen.measureText(text).width;
      pen.beginPath();
      pen.moveTo(right + 3, y);
      pen.lineTo(view.width, y);
      pen.stroke();
      pen.fillStyle = faintColour;
      pen.fillText(text, left, clamp(y, 6, this.height - 6));
      left = right + 6;
    }
  }

  /** @param {any} move @param {View} view @returns {Pointed} */
  describe(move, view) {
    const why = `it set out for ${numberText(move.value)}`;
    const y = this.yOf(Calls.valueAt(this.parameter.points, move.t));
    const box = [view.x(move.t) - 1, y - 1, 2, 2];
    return { heading: `${this.name} at ${this.reasons.when(move)}`, why, box, item: move };
  }

  /** @param {View} view @param {number} seconds @returns {Pointed} */
  pointAt(view, seconds) {
    const value = Calls.valueAt(this.parameter.points, seconds);
    const move = latest(this.parameter.moves, seconds);
    const since = move ? `; it set out for ${numberText(move.value)} at ${this.reasons.when(move)}` : '';
    const why = value === null ? 'it has no value here' : `it is ${numberText(value)}${since}`;
    return { heading: `${this.name} at ${clockText(seconds)}`, why, item: move };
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
    const move = latest(this.moves, seconds);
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
    this.captions = this.curves.map(({ name, colour }, index, all) => (
      { text: name, y: this.height * (index + 1) / (all.length + 1), colour }));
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
      `${(latest(points, seconds) || points[0]).value} ${name} (peak ${peak})`;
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
