// The shared time axis: what part of it is in view, and the pointer and keys that work it.
/* global byId, clamp, countUpTo, element, fitCanvas, Track */
/* exported Timeline, explain */
'use strict';

/** The width of the column of names. */
let gutter = 68;

/** @param {string} heading @param {string} why */
function explain(heading, why) {
  byId('why').replaceChildren(element('strong', `${heading}: `), why);
}

class Timeline {
  /** @param {any[]} tracks @param {number} length @param {(seconds: number) => void} seek */
  constructor(tracks, length, seek) {
    this.tracks = tracks;
    this.length = length;
    this.seek = seek;
    this.canvas = byId('tracks');
    this.canvas.style.height = `${tracks.reduce((sum, track) => sum + track.height, 0)}px`;
    this.start = 0;
    this.span = length;
    this.time = 0;
    /** Each pointer that is down, and where it was last. */
    this.fingers = new Map();
    this.travel = 0;
    this.lanes = tracks.filter((track) => track.items);
    this.lane = this.lanes.reduce((tallest, lane) => (lane.height > tallest.height ? lane : tallest));
    /** The note or chord that N and P step from, and where the playhead was when it was chosen. */
    this.chosen = { item: undefined, time: 0 };
    this.isPlaying = false;
    this.mouse = '';
    this.listen(byId('timeline'));
    this.show(0, length);
  }

  /** @param {HTMLElement} box */
  listen(box) {
    box.onpointerdown = (event) => {
      this.fingers.set(event.pointerId, event.clientX);
      if (this.fingers.size === 1) this.travel = 0;
      if (event.isTrusted) box.setPointerCapture(event.pointerId);
    };
    box.onpointermove = (event) => (this.fingers.has(event.pointerId) ? this.drag(event) : this.hover(event));
    box.onpointercancel = (event) => this.fingers.delete(event.pointerId);
    box.onpointerup = (event) => {
      if (!this.fingers.delete(event.pointerId) || this.travel > 5) return;
      // Seeking rewrites the text above the timeline, which can move it, so the tap is looked up first.
      const found = this.lookUp(event);
      this.seek(this.timeAt(event.clientX));
      this.choose(found);
    };
    box.addEventListener('wheel', (event) => this.turnWheel(event), { passive: false });
    byId('zoom-in').onclick = () => this.zoom(0.5);
    byId('zoom-out').onclick = () => this.zoom(2);
    byId('zoom-all').onclick = () => this.zoom(Infinity);
    addEventListener('keydown', (event) => this.press(event));
    addEventListener('resize', () => this.show(this.start, this.span));
  }

  get view() {
    const { start, span } = this;
    const width = Math.max(1, this.canvas.clientWidth - gutter);
    return { start, end: start + span, width, x: (seconds) => (seconds - start) / span * width };
  }

  /** @param {number} clientX */
  timeAt(clientX) {
    const x = clientX - this.canvas.getBoundingClientRect().left - gutter;
    return this.start + this.span * clamp(x / this.view.width, 0, 1);
  }

  /** @param {number} start @param {number} span */
  show(start, span) {
    this.span = span;
    this.start = clamp(start, 0, this.length - span);
    const { pen, width, height } = fitCanvas(this.canvas);
    gutter = width > 700 ? 96 : 72;
    const { view } = this;
    Object.assign(pen, { font: '600 11px system-ui, sans-serif', textBaseline: 'middle', lineJoin: 'round' });
    this.drawBarLines(pen, height);
    for (const track of this.tracks) {
      pen.fillStyle = '#ebe6d9';
      pen.fillRect(0, track.top + track.height - 1, width, 1);
      for (const { text, y, colour } of track.captions) {
        pen.fillStyle = colour;
        pen.fillText(Track.shortened(pen, text, gutter - 8), 6, track.top + y);
      }
      pen.save();
      pen.translate(gutter, track.top);
      pen.beginPath();
      pen.rect(0, 0, view.width, track.height);
      pen.clip();
      track.draw(pen, view);
      pen.restore();
    }
    byId('pointed').hidden = true;
    this.placePlayhead();
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} height */
  drawBarLines(pen, height) {
    const { view } = this;
    const ruler = this.tracks.find((track) => track.barsIn);
    pen.fillStyle = '#f1ecdf';
    for (const { t } of ruler.barsIn(view).numbered.filter((bar) => bar.t >= view.start)) {
      pen.fillRect(gutter + Math.round(view.x(t)), ruler.top, 1, height);
    }
  }

  placePlayhead() {
    const x = this.view.x(this.time);
    byId('playhead').style.transform = `translateX(${x < 0 ? -9 : gutter + x - 1}px)`;
  }

  /** Turns the page when the playhead leaves the view. @param {number} seconds @param {boolean} isPlaying */
  follow(seconds, isPlaying) {
    const isInView = (time) => time >= this.start && time <= this.start + this.span;
    const isLookingAway = isPlaying && !isInView(this.time) && Math.abs(seconds - this.time) < 1;
    const hasMoved = seconds !== this.time;
    Object.assign(this, { time: seconds, isPlaying });
    if (hasMoved && !isInView(seconds) && !isLookingAway) this.show(seconds - this.span / 10, this.span);
    this.placePlayhead();
  }

  /** @param {number} factor @param {number} fixed The time that stays where it is. */
  zoom(factor, fixed = clamp(this.time, this.start, this.start + this.span)) {
    const span = Math.min(Math.max(this.span * factor, 2), this.length);
    this.show(fixed - (fixed - this.start) * span / this.span, span);
  }

  /** @param {number} pixels */
  scroll(pixels) {
    this.show(this.start + pixels / this.view.width * this.span, this.span);
  }

  /** A plain turn is left to scroll the page. @param {WheelEvent} event */
  turnWheel(event) {
    const factor = 2 ** (clamp(event.deltaY, -60, 60) / 100);
    if (event.ctrlKey || event.metaKey) this.zoom(factor, this.timeAt(event.clientX));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.scroll(event.deltaX);
    else return;
    event.preventDefault();
  }

  /** One finger scrolls, and two zoom. @param {PointerEvent} event */
  drag({ pointerId, clientX }) {
    const before = this.fingers.get(pointerId);
    const other = [...this.fingers].find(([id]) => id !== pointerId);
    this.fingers.set(pointerId, clientX);
    this.travel += Math.abs(clientX - before);
    const gap = (x) => Math.max(20, Math.abs(x - other[1]));
    if (other) this.zoom(gap(before) / gap(clientX), this.timeAt(other[1]));
    else if (this.travel > 5) this.scroll(before - clientX);
  }

  /** @param {PointerEvent} event */
  lookUp(event) {
    const y = event.clientY - this.canvas.getBoundingClientRect().top;
    const track = this.tracks.find(({ top, height }) => y < top + height);
    return { track, pointed: track && track.pointAt(this.view, this.timeAt(event.clientX), y - track.top) };
  }

  /** A browser also tells of a move when the page shifts under a mouse at rest. @param {PointerEvent} event */
  hover(event) {
    const place = `${event.screenX} ${event.screenY}`;
    if (place !== this.mouse) this.choose(this.lookUp(event));
    this.mouse = place;
  }

  /** Explains a point, and makes its row the one that the keys step through. @param {any} found */
  choose({ track, pointed }) {
    const mark = byId('pointed');
    mark.hidden = !pointed || !pointed.box;
    if (!pointed) return;
    if (pointed.item) Object.assign(this, { lane: track, chosen: { item: pointed.item, time: this.time } });
    explain(pointed.heading, pointed.why);
    if (!pointed.box) return;
    const [x, y, width, height] = pointed.box;
    const pixels = [gutter + x - 4, track.top + y - 4, width + 8, height + 8].map((size) => `${size}px`);
    Object.assign(mark.style, { left: pixels[0], top: pixels[1], width: pixels[2], height: pixels[3] });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isFocused = event.target === byId('timeline');
    const action = {
      '+': () => this.zoom(0.5),
      '=': () => this.zoom(0.5),
      '-': () => this.zoom(2),
      0: () => this.zoom(Infinity),
      n: () => this.stepNote(1),
      p: () => this.stepNote(-1),
      arrowup: isFocused && (() => this.stepLane(-1)),
      arrowdown: isFocused && (() => this.stepLane(1)),
    }[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** @param {number} step */
  stepLane(step) {
    this.lane = this.lanes[clamp(this.lanes.indexOf(this.lane) + step, 0, this.lanes.length - 1)];
    this.stepNote(0);
  }

  /** From the item last chosen, unless the playhead has left it. @param {number} step */
  stepNote(step) {
    const { items } = this.lane;
    const last = items.indexOf(this.chosen.item);
    const isOnLast = last >= 0 && Math.abs(this.chosen.time - this.time) < (this.isPlaying ? 1 : 0.001);
    const index = isOnLast ? last + step : countUpTo(items, this.time) - (step > 0 ? 0 : 1);
    const item = items[clamp(index, 0, items.length - 1)];
    this.seek(item.t);
    this.choose({ track: this.lane, pointed: this.lane.describe(item, this.view) });
  }
}
