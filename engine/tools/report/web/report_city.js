// A city's events, arranged so that any moment can be looked up.
/* global lines, countUpTo, groupBy, events, latest */
/* exported City */
'use strict';

/** @typedef {{t: number, x: number, y: number, state: string}} Report */
/** @typedef {{x: number, y: number, dx: number, dy: number, state: string}} Place */

class City {
  constructor() {
    this.facts = lines('facts')[0];
    this.size = events('map')[0] || this.facts;
    this.paces = City.readPaces();
    this.cars = City.readCars(this.facts.car_states);
    this.trains = groupBy(events('train'), (train) => train.id);
    this.lights = City.readLights();
    this.crossings = groupBy(events('crossing'), City.tileKey);
    this.warnings = groupBy(events('warning'), (warning) => warning.destination);
    this.expansions = groupBy(events('expansion'), (expansion) => expansion.destination);
    this.lifetimes = City.readLifetimes();
    const errands = events('request', 'delivery', 'gone').filter((event) => Number.isInteger(event.destination));
    this.errands = groupBy(errands, (event) => event.destination);
    this.works = events('road', 'removal', 'upgrade', 'house', 'destination', 'tree', 'terrain');
    this.hasMap = this.works.length + this.cars.size + this.trains.size > 0;
    this.aliases = new Map(events('alias').map(({ kind, number, text }) => [`${kind} ${number}`, text]));
    this.carAliases = groupBy(events('alias').filter(({ kind }) => kind === 'car'), ({ text }) => text);
    this.driveways = this.findDriveways();
    this.totals = { ...City.countRequests(errands), cars: this.countCars() };
  }

  /** @param {{x: number, y: number}} place */
  static tileKey(place) {
    return `${Math.round(place.x)},${Math.round(place.y)}`;
  }

  /** Such as "car 7", by the game's own id. @param {string} kind @param {number} number */
  nameOf(kind, number) {
    return `${kind} ${this.aliases.get(`${kind} ${number}`) || number}`;
  }

  /** A horn has the game's own id for its car, which a later car may take over. @param {any} horn */
  carOf(horn) {
    const alias = latest(this.carAliases.get(`${horn.car}`), horn.causedAt + 0.001);
    return this.cars.get(alias ? alias.number : horn.car);
  }

  /** Each change of the game's speed, with how long the game has run and has stood still by then. */
  static readPaces() {
    const paces = [{ t: 0, pace: 1, played: 0, frozen: 0 }];
    const now = { speed: 'normal', name: 'game' };
    for (const change of events('speed', 'screen')) {
      const { t, pace, played, frozen } = paces[paces.length - 1];
      Object.assign(now, change);
      paces.push({
        t: change.t,
        pace: now.name === 'game' ? { paused: 0, normal: 1, fast: 2 }[now.speed] : 0,
        played: played + pace * (change.t - t),
        frozen: frozen + (pace === 0 ? change.t - t : 0),
      });
    }
    return paces;
  }

  /** @param {string[]} states @returns {Map<number, {group: number, reports: Report[]}>} */
  static readCars(states) {
    const cars = new Map();
    let milliseconds = 0;
    for (const { rows } of lines('cars')) {
      for (let at = 0; at < rows.length; at += 6) {
        const id = rows[at + 1];
        milliseconds += rows[at];
        if (!cars.has(id)) cars.set(id, { group: rows[at + 2], reports: [] });
        cars.get(id).reports.push(
          { t: milliseconds / 1000, state: states[rows[at + 3]], x: rows[at + 4] / 20, y: rows[at + 5] / 20 });
      }
    }
    return cars;
  }

  /** When each building that is removed goes, by its line. @returns {Map<number, number>} */
  static readLifetimes() {
    const [ends, standing] = [new Map(), new Map()];
    for (const event of events('house', 'destination', 'gone')) {
      if (event.type !== 'gone') standing.set(`${event.type} ${event.id}`, event.line);
      else for (const kind of ['house', 'destination']) ends.set(standing.get(`${kind} ${event[kind]}`), event.t);
    }
    return ends;
  }

  /** @param {"house"|"destination"} type @param {number} seconds */
  standing(type, seconds) {
    const built = events(type).slice(0, countUpTo(events(type), seconds));
    return built.filter((building) => !(this.lifetimes.get(building.line) <= seconds));
  }

  /** A light stands from when it is placed, green for the way that its first change ends. */
  static readLights() {
    const lights = groupBy(events('light'), City.tileKey);
    for (const placed of events('upgrade').filter((upgrade) => upgrade.kind === 'light')) {
      const changes = lights.get(City.tileKey(placed)) || [];
      const green = changes.length > 0 && changes[0].green === 'east_west' ? 'north_south' : 'east_west';
      if (countUpTo(changes, placed.t) === 0) lights.set(City.tileKey(placed), [{ ...placed, green }, ...changes]);
    }
    return lights;
  }

  /** A delivery that nobody asked for scores, but leaves no debt. @param {any[]} errands */
  static countRequests(errands) {
    const [requests, score, open] = [[], [], new Map()];
    let value = 0;
    for (const event of errands) {
      const before = open.get(event.destination) || 0;
      event.open = Math.max(0, before + { request: 1, delivery: -1, gone: -before }[event.type]);
      open.set(event.destination, event.open);
      value += event.open - before;
      requests.push({ t: event.t, value });
      if (event.type === 'delivery') score.push({ t: event.t, value: score.length + 1 });
    }
    return { requests, score };
  }

  countCars() {
    const changes = [];
    for (const { reports } of this.cars.values()) {
      reports.forEach((report, index) => {
        const change = Number(City.isOut(report)) - Number(City.isOut(reports[index - 1]));
        if (change !== 0) changes.push({ t: report.t, change });
      });
    }
    let value = 0;
    return changes.sort((a, b) => a.t - b.t).map(({ t, change }) => ({ t, value: value += change }));
  }

  /** @param {"requests"|"cars"|"score"} name @param {number} seconds */
  total(name, seconds) {
    return (latest(this.totals[name], seconds) || { value: 0 }).value;
  }

  /** @param {Report|undefined} report */
  static isOut(report) {
    return report !== undefined && report.state !== 'parked' && report.state !== 'gone';
  }

  /** No event tells of a driveway, so it is taken from the way that cars leave the building. */
  findDriveways() {
    const buildings = new Map(events('house', 'destination').map((at) => [City.tileKey(at), at]));
    const driveways = new Map();
    for (const { reports } of this.cars.values()) {
      reports.forEach((report, index) => {
        if (index > 0 && reports[index - 1].state !== 'parked') return;
        const building = buildings.get(City.tileKey(report));
        const next = reports.slice(index + 1, index + 6).find((later) => City.tileKey(later) !== City.tileKey(report));
        if (!building || !next) return;
        const [x, y] = [next.x, next.y].map(Math.round);
        if (Math.hypot(x - building.x, y - building.y) > 1.5) return;
        driveways.set(`${building.line},${x},${y}`, { t: building.t, x, y, to_x: building.x, to_y: building.y });
      });
    }
    return [...driveways.values()];
  }

  /** Game time, which stops in a pause. @param {number} seconds */
  played(seconds) {
    const { t, pace, played } = latest(this.paces, Math.max(seconds, 0));
    return played + pace * (seconds - t);
  }

  /** Listening time, less the pauses. @param {number} seconds */
  running(seconds) {
    const { t, pace, frozen } = latest(this.paces, Math.max(seconds, 0));
    return (pace === 0 ? t : seconds) - frozen;
  }

  /**
   * Where a car or train is between its reports, and which way it faces.
   * @param {Report[]} reports @param {number} seconds @returns {Place|undefined}
   */
  placeOf(reports, seconds) {
    const index = countUpTo(reports, seconds) - 1;
    const from = reports[index];
    if (!City.isOut(from)) return undefined;
    const isStopped = ['held', 'at_junction', 'at_light', 'stopped'].includes(from.state);
    const to = (!isStopped && reports[index + 1]) || from;
    const start = this.played(from.t);
    const amount = (this.played(seconds) - start) / (this.played(to.t) - start || Infinity);
    const [x, y] = [from.x + (to.x - from.x) * amount, from.y + (to.y - from.y) * amount];
    return { x, y, state: from.state, ...City.headingOf(reports, index) };
  }

  /** A stopped car faces the way that it came. @param {Report[]} reports @param {number} index */
  static headingOf(reports, index) {
    const ahead = reports[index + 1] || reports[index];
    for (let back = index; back >= Math.max(0, index - 12); back--) {
      const [dx, dy] = [ahead.x - reports[back].x, ahead.y - reports[back].y];
      const length = Math.hypot(dx, dy);
      if (length > 0.2) return { dx: dx / length, dy: dy / length };
      if (reports[back].state === 'parked') break;
    }
    return { dx: 1, dy: 0 };
  }

  /** @param {number} destination @param {number} seconds */
  openRequests(destination, seconds) {
    return (latest(this.errands.get(destination), seconds) || { open: 0 }).open;
  }

  /** What stands on the map after the first `count` works. @param {number} count */
  builtAfter(count) {
    const ground = new Map();
    const roads = new Map();
    for (const work of this.works.slice(0, count)) {
      const tile = City.tileKey(work);
      const stretch = () => [tile, City.tileKey({ x: work.to_x, y: work.to_y })].sort().join(' ');
      if (work.type === 'terrain') ground.set(tile, work);
      else if (work.type === 'road') roads.set(stretch(), work);
      else if (work.type === 'removal' && work.gone) roads.delete(stretch());
      else if (ground.has(tile) && ground.get(tile).kind === 'tree') ground.delete(tile);
    }
    return { ground, roads: [...roads.values()] };
  }
}
