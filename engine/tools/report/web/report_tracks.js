// What the rows of the timeline have in common. Each draws itself, and tells what lies under a point.
/* global countUpTo, disc */
/* exported Track, BandTrack, MarkTrack, LabelRoom, inkColour, faintColour */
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
    /** What stands beside it, in the column of names. */
    this.captions = [{ text: name, y: height / 2, colour: faintColour }];
  }

  /**
   * Writes the first of the texts that fits between two places.
   * @param {CanvasRenderingContext2D} pen @param {string[]} texts @param {number[]} room @param {number} y
   */
  static label(pen, texts, [left, right], y) {
    pen.fillStyle = inkColour;
    pen.fillText(texts.find((text) => pen.measureText(text).width < right - left - 5) || '', left + 3, y);
  }

  /**
   * The same text, or as much of it as fits.
   * @param {CanvasRenderingContext2D} pen @param {string} text @param {number} width
   */
  static shortened(pen, text, width) {
    if (pen.measureText(text).width <= width) return text;
    const letters = [...text].slice(0, Math.max(0, width / 3));
    while (letters.length > 0 && pen.measureText(`${letters.join('')}…`).width > width) letters.pop();
    return letters.length > 2 ? `${letters.join('')}…` : '';
  }
}

/** Writes labels along a row, and leaves out any that would touch one before it. */
class LabelRoom {
  /** @param {CanvasRenderingContext2D} pen */
  constructor(pen) {
    this.pen = pen;
    this.taken = [];
  }

  /** Returns whether it had room. @param {string} text @param {number} left @param {number} y */
  write(text, left, y) {
    if (this.taken.some(([from, to]) => left >= from && left < to)) return false;
    const right = left + this.pen.measureText(text).width + 6;
    if (this.taken.some(([from]) => from > left && from < right)) return false;
    this.taken.push([left, right]);
    this.pen.fillText(text, left, y);
    return true;
  }
}

/** A band for each item that lasts, such as a section. */
class BandTrack extends Track {
  /**
   * @param {string} name @param {number} height @param {any[]} items
   * @param {(item: any) => {labels: string[], hue: number, saturation?: number, heading: string, why: string}} read
   */
  constructor(name, height, items, read) {
    super(name, height);
    this.items = items;
    this.readings = new Map(items.map((item) => [item, read(item)]));
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    const shown = this.items.filter((one) => one.end > view.start && one.t < view.end);
    shown.forEach((item, index) => {
      const { labels, hue, saturation = 55 } = this.readings.get(item);
      const [left, right] = [Math.max(0, view.x(item.t)), Math.min(view.width, view.x(item.end))];
      pen.fillStyle = `hsl(${hue}, ${saturation}%, 86%)`;
      pen.fillRect(left, 2, Math.max(1, right - left - 1), this.height - 5);
      pen.fillStyle = `hsl(${hue}, ${saturation}%, 42%)`;
      pen.fillRect(view.x(item.t), 2, 2, this.height - 5);
      // A label may run on past its band, as far as the next.
      const limit = index + 1 < shown.length ? view.x(shown[index + 1].t) : view.width;
      if (limit - left < 20) return;
      const short = Track.shortened(pen, labels[labels.length - 1], limit - left - 7);
      Track.label(pen, [...labels, short], [left + 1, limit], this.height / 2);
    });
  }

  /** @param {any} item @param {View} view @returns {Pointed} */
  describe(item, view) {
    const { heading, why } = this.readings.get(item);
    const left = Math.max(0, view.x(item.t));
    return { heading, why, box: [left + 3, 4, Math.max(0, view.x(item.end) - left - 7), this.height - 9], item };
  }

  /** @param {View} view @param {number} seconds */
  pointAt(view, seconds) {
    const item = this.items.slice(0, countUpTo(this.items, seconds)).filter((one) => one.end >= seconds).pop();
    return item && this.describe(item, view);
  }
}

/** A dot for each item that takes no time, such as a signal. Those at one place stand side by side. */
class MarkTrack extends Track {
  /**
   * @param {string} name @param {any[]} items
   * @param {(item: any) => {label: string, hue?: number, isHollow?: boolean, heading: string, why: string}} read
   */
  constructor(name, items, read) {
    super(name, 22);
    this.items = items;
    this.readings = new Map(items.map((item) => [item, read(item)]));
    this.shifts = new Map();
    items.forEach((item, index) => this.shifts.set(item,
      index > 0 && items[index - 1].t === item.t ? Math.min(40, this.shifts.get(items[index - 1]) + 8) : 0));
  }

  /** @param {any} item @param {View} view */
  xOf(item, view) {
    return Math.max(item.t >= view.start ? 5 : -Infinity, view.x(item.t)) + this.shifts.get(item);
  }

  /** @param {View} view */
  shownIn(view) {
    return this.items.slice(countUpTo(this.items, view.start - 1e-6), countUpTo(this.items, view.end));
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view */
  draw(pen, view) {
    // A game may send one at each frame, so only the last at each pixel is drawn.
    const byPixel = new Map(this.shownIn(view).map((item) => [Math.round(this.xOf(item, view)), item]));
    [...byPixel.values()].forEach((item, index, shown) => {
      const { label, hue, isHollow } = this.readings.get(item);
      const colour = hue === undefined ? inkColour : `hsl(${hue}, 60%, 42%)`;
      const x = this.xOf(item, view);
      Object.assign(pen, { fillStyle: isHollow ? '#fff' : colour, strokeStyle: colour, lineWidth: 1.5 });
      disc(pen, x, 10.5, 3.5).fill();
      pen.stroke();
      const room = (index + 1 < shown.length ? this.xOf(shown[index + 1], view) : view.width) - x - 14;
      const short = room > 70 ? Track.shortened(pen, label, room) : '';
      if (room > 10) Track.label(pen, [label, short], [x + 4, x + room + 10], 11);
    });
  }

  /** @param {any} item @param {View} view @returns {Pointed} */
  describe(item, view) {
    const { heading, why } = this.readings.get(item);
    return { heading, why, box: [this.xOf(item, view) - 4, 6.5, 8, 8], item };
  }

  /**
   * The nearest dot within a fingertip, or else the one whose label may lie there.
   * @param {View} view @param {number} seconds
   */
  pointAt(view, seconds) {
    const offset = (item) => view.x(seconds) - this.xOf(item, view);
    const shown = this.shownIn(view);
    const [nearest] = shown.filter((item) => Math.abs(offset(item)) < 12)
      .sort((a, b) => Math.abs(offset(a)) - Math.abs(offset(b)));
    const item = nearest || shown.filter((one) => offset(one) > 0 && offset(one) < 120).pop();
    return item && this.describe(item, view);
  }
}
