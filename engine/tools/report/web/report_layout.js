// Places sections on a grid, and leads each way between them along the gaps, so that none crosses a section.
//
// Glossary: a *channel* is the gap above a row, or under the last. An *aisle* is the gap beside a column. A *run* is
// the part of a way that lies along one of those, and runs that overlap take different *lanes*.
/* global groupBy, clamp */
/* exported Layout */
'use strict';

class Layout {
  /**
   * @param {any[]} sections @param {any[]} ways @param {number} width
   * @param {{width: number, height: number}} box The least room that a section needs.
   */
  constructor(sections, ways, width, box) {
    const narrowestAisle = 32;
    const most = clamp(Math.floor(width / (box.width + narrowestAisle)), 1, sections.length);
    this.rows = Math.ceil(sections.length / most);
    this.columns = Math.ceil(sections.length / this.rows);
    this.pitch = Math.min(width / this.columns, 230);
    this.aisle = clamp(this.pitch - box.width - 10, narrowestAisle, 70);
    this.left = (width - this.pitch * this.columns) / 2;
    this.boxes = new Map(sections.map((section, index) => [section, this.boxAt(index, box.height)]));
    this.routes = ways.map((way) => this.routeOf(way, ways));
    this.sharePorts();
    this.shareAisles();
    this.height = this.stackRows(box.height);
  }

  /**
   * Every other row runs backwards, so that sections in order are always neighbours.
   * @param {number} index @param {number} height
   */
  boxAt(index, height) {
    const row = Math.floor(index / this.columns);
    const column = row % 2 === 0 ? index % this.columns : this.columns - 1 - index % this.columns;
    return { row, column, x: this.aisleX(column) + this.aisle / 2, y: 0, width: this.pitch - this.aisle, height };
  }

  /** The middle of the aisle to the left of a column. @param {number} column */
  aisleX(column) {
    return this.left + column * this.pitch;
  }

  /** @param {any} way @param {any[]} ways */
  routeOf(way, ways) {
    const [from, to] = [way.from, way.to].map((section) => this.boxes.get(section));
    const [across, down] = [to.column - from.column, to.row - from.row];
    const route = { way, from, to, runs: [], hasTwin: ways.some((one) => one.from === way.to && one.to === way.from) };
    if (down === 0 && Math.abs(across) === 1) return route;
    const first = from.row + (down > 0 || (down === 0 && across < 0) ? 1 : 0);
    const last = down === 0 ? first : to.row + (down > 0 ? 0 : 1);
    if (first === last) return { ...route, runs: [{ channel: first }], isUpright: across === 0 && down !== 0 };
    const aisle = clamp(to.column + (across < 0 ? 1 : 0), 1, Math.max(1, this.columns - 1));
    return { ...route, runs: [{ channel: first }, { channel: last }], aisle };
  }

  /** The ends of ways that meet one channel in one column are spread along it, each toward where it is going. */
  sharePorts() {
    const ports = this.routes.filter(({ runs }) => runs.length > 0).flatMap((route) => {
      const { from, to, runs, aisle, isUpright } = route;
      const port = (box, run, other, keys) => (
        { route, box, run, keys, towards: (aisle === undefined ? other.column : aisle - 0.5) - box.column });
      return isUpright ? [port(from, runs[0], to, ['start', 'stop'])] :
        [port(from, runs[0], to, ['start']), port(to, runs[runs.length - 1], from, ['stop'])];
    });
    // A longer run takes an outer lane, so it must leave from further in.
    const order = ({ towards }) => (towards === 0 ? 0 : 1 / towards);
    for (const group of groupBy(ports, ({ run, box }) => `${run.channel} ${box.column}`).values()) {
      group.sort((a, b) => order(a) - order(b)).forEach(({ box, run, keys }, index) => {
        for (const key of keys) run[key] = box.x + box.width * (index + 1) / (group.length + 1);
      });
    }
  }

  shareAisles() {
    const long = this.routes.filter(({ aisle }) => aisle !== undefined);
    for (const [aisle, routes] of groupBy(long, (route) => route.aisle)) {
      const spans = routes.map(({ runs }) => ({ start: runs[0].channel, stop: runs[1].channel, lane: 0 }));
      const lanes = Layout.shareLanes(spans, 0.5);
      routes.forEach(({ runs }, index) => {
        const share = (spans[index].lane + 1) / (lanes + 1);
        runs[0].stop = runs[1].start = this.aisleX(aisle) + (this.aisle - 12) * (share - 0.5);
      });
    }
  }

  /**
   * Gives each span a lane, the shortest first, and returns how many it took.
   * @param {any[]} spans @param {number} gap
   */
  static shareLanes(spans, gap) {
    const lanes = [];
    const ends = ({ start, stop }) => [Math.min(start, stop), Math.max(start, stop)];
    const length = ({ start, stop }) => Math.abs(stop - start);
    for (const span of [...spans].sort((a, b) => length(a) - length(b))) {
      const [low, high] = ends(span);
      span.lane = lanes.findIndex((lane) => lane.every(([from, to]) => to + gap < low || high + gap < from));
      if (span.lane < 0) span.lane = lanes.push([]) - 1;
      lanes[span.lane].push([low, high]);
    }
    return lanes.length;
  }

  /** Makes each channel as deep as its lanes need, and returns the height of the whole. @param {number} boxHeight */
  stackRows(boxHeight) {
    const runs = groupBy(this.routes.flatMap((route) => (route.isUpright ? [] : route.runs)), (run) => run.channel);
    let y = 0;
    for (let row = 0; row <= this.rows; row++) {
      const own = runs.get(row) || [];
      const lanes = Layout.shareLanes(own, 6);
      const step = clamp(60 / lanes, 3, 10);
      const isOuter = row === 0 || row === this.rows;
      const depth = lanes === 0 && isOuter ? 12 : 28 + step * Math.max(0, lanes - 1);
      const [inmost, outward] = row === 0 ? [depth - 18, -step] : [y + (isOuter ? 18 : 14), step];
      for (const run of own) run.y = inmost + run.lane * outward;
      for (const box of this.boxes.values()) if (box.row === row) box.y = y + depth;
      y += depth + boxHeight;
    }
    return y - boxHeight;
  }

  /** @param {any} route @returns {number[][]} */
  static cornersOf({ from, to, runs, hasTwin, isUpright }) {
    if (runs.length === 0) {
      const isForward = to.column > from.column;
      const y = from.y + from.height / 2 + (hasTwin ? 7 : 0) * (isForward ? -1 : 1);
      return [[from.x + (isForward ? from.width : 0), y], [to.x + (isForward ? 0 : to.width), y]];
    }
    const [first, last] = [runs[0], runs[runs.length - 1]];
    const edge = (box, run) => box.y + (run.channel > box.row ? box.height : 0);
    const turns = isUpright ? [] : runs.flatMap((run) => [[run.start, run.y], [run.stop, run.y]]);
    return [[first.start, edge(from, first)], ...turns, [last.stop, edge(to, last)]];
  }

  /** The line of a way with its corners rounded, and the head of its arrow, as SVG paths. @param {any} route */
  static pathsOf(route) {
    const corners = Layout.cornersOf(route);
    /** @type {(corner: number[], other: number[], most: number) => number[]} */
    const toward = ([x, y], [otherX, otherY], most) => {
      const share = Math.min(0.5, most / (Math.hypot(otherX - x, otherY - y) || 1));
      return [x + (otherX - x) * share, y + (otherY - y) * share];
    };
    const bends = corners.slice(1, -1).map((corner, index) => (
      `L${toward(corner, corners[index], 7)}Q${corner} ${toward(corner, corners[index + 2], 7)}`));
    const [before, tip] = corners.slice(-2);
    const [dx, dy] = [0, 1].map((axis) => Math.sign(tip[axis] - before[axis]));
    const behind = (side) => [tip[0] - 8 * dx + side * dy, tip[1] - 8 * dy + side * dx];
    return { line: `M${corners[0]}${bends.join('')}L${behind(0)}`, head: `M${tip}L${behind(4.5)}L${behind(-4.5)}Z` };
  }
}
