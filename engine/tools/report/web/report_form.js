// The scenarios that played: what each allows, and the way that the music took through its sections.
/* global lines, groupBy, latest, closeUp, hueOf */
/* exported Form */
'use strict';

/**
 * Two sections and what leads from one to the other, with the changes that went that way.
 * @typedef {{from: any, to: any, chance: number|null, taken: any[]}} Way
 */

class Outline {
  /** @param {string} scenario The name that the game called it by, which is empty for the first. */
  constructor(scenario) {
    const own = (kind) => lines(`outline_${kind}`).filter((line) => line.scenario === scenario);
    this.parameters = new Map(own('parameter').map((parameter) => [parameter.name, parameter]));
    this.terms = own('term');
    const terms = groupBy(this.terms, (term) => `${term.key} ${term.section}`);
    this.sections = new Map(own('section').map((section) => [section.name, {
      ...section, hue: hueOf('section', section.name), visits: [], leadsTo: undefined,
      when: Outline.conditionText(terms.get(`when ${section.name}`)),
      until: Outline.conditionText(terms.get(`until ${section.name}`)),
    }]));
    this.end = { name: 'end', isEnd: true, hue: 0, visits: [] };
    /** @type {Way[]} */
    this.ways = [];
    for (const way of own('way')) this.addWay(way);
  }

  /** @param {any[]} terms */
  static conditionText(terms = []) {
    return terms.map(({ parameter, low, high }) => {
      if (low === high && low !== null) return `${parameter} = ${low}`;
      if (low !== null && high !== null) return `${parameter} ${low} to ${high}`;
      return low === null ? `${parameter} ≤ ${high === null ? '∞' : high}` : `${parameter} ≥ ${low}`;
    }).join(', ');
  }

  /** A way with a via is two steps. @param {any} line */
  addWay({ from, via, to, chance }) {
    const stops = [from, via, to].filter(Boolean).map((name) => this.sections.get(name));
    if (!to) stops.push(this.end);
    if (via) stops[1].leadsTo = stops[1].leadsTo || stops[2];
    stops.slice(1).forEach((stop, index) => this.wayBetween(stops[index], stop));
    if (chance !== null) this.wayBetween(stops[0], stops[1]).chance += chance;
  }

  /** It is added if it is new. @param {any} from @param {any} to */
  wayBetween(from, to) {
    const known = this.ways.find((way) => way.from === from && way.to === to);
    return known || this.ways[this.ways.push({ from, to, chance: null, taken: [] }) - 1];
  }

  /** As they were written, but with each via before where it leads, and the end last. */
  inOrder() {
    const all = [...this.sections.values()];
    const leadsIn = (section) => section !== all[0] && section.leadsTo && !section.leadsTo.leadsTo;
    const order = all.filter((section) => !leadsIn(section));
    for (const via of all.filter(leadsIn)) order.splice(order.indexOf(via.leadsTo) || order.length, 0, via);
    return this.ways.some((way) => way.to === this.end) ? [...order, this.end] : order;
  }

  /** What brings a section in and what ends it, in a few words each. @param {any} section @returns {string[]} */
  static rulesOf({ when, until, signals = [], is_external: isExternal, bars }) {
    return [when && `when ${when}`, until && `until ${until}`, signals.length > 0 && `signal ${signals.join(', ')}`,
      isExternal && 'the game calls it', bars && `${bars} bar${bars === 1 ? '' : 's'}`].filter(Boolean);
  }
}

class Form {
  /** @param {any} score */
  constructor(score) {
    const changes = [{ t: 0, beat: 0, name: '' }, ...score.timed('scenario')];
    const outlines = new Map([...new Set(changes.map(({ name }) => name))].map((name) => [name, new Outline(name)]));
    /** Each stretch that one scenario played. */
    this.scenarios = closeUp(changes.map((change) => (
      { ...change, name: change.name || lines('header')[0].scenario, outline: outlines.get(change.name) })),
    score.length);
    this.visits = closeUp(score.timed('section'), score.length);
    this.visits.forEach((visit, index) => this.follow(visit, this.visits[index - 1]));
    this.noteEnding(score);
  }

  /** @param {any} visit @param {any} before */
  follow(visit, before) {
    const scenario = latest(this.scenarios, visit.t);
    const { outline } = scenario;
    Object.assign(visit, { scenario, section: outline.sections.get(visit.name) });
    visit.end = Math.min(visit.end, scenario.end);
    if (!visit.section) return;
    visit.section.visits.push(visit);
    if (!before || before.scenario !== scenario || !before.section) return;
    visit.way = outline.wayBetween(before.section, visit.section);
    visit.way.taken.push(visit);
  }

  /** Where `next: end` closed the piece, the notes were let go for its cadence. @param {any} score */
  noteEnding(score) {
    const last = this.visits[this.visits.length - 1];
    if (!last || !last.section || lines('form_end').length === 0) return;
    const { outline } = last.scenario;
    const signs = [lines('release').find(({ why }) => why === 'ending'), lines('clip_stop').slice(-1)[0],
      score.chords.find(({ cause }) => cause === 'cadence')];
    const t = Math.min(score.length, ...signs.filter((sign) => sign && sign.t > last.t).map((sign) => sign.t));
    outline.wayBetween(last.section, outline.end).taken.push(outline.end.visits[0] = { t });
  }

  /** @param {number} seconds */
  visitAt(seconds) {
    const visit = latest(this.visits, seconds);
    return visit && visit.scenario === latest(this.scenarios, seconds) ? visit : undefined;
  }
}
