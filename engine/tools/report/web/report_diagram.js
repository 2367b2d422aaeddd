// Draws the sections of a scenario and the ways between them, and lights the place that the music has reached.
/* global byId, element, clamp, clockText, percentText, countUpTo, latest, drawnElement, Outline, Layout, Reasons */
/* exported Diagram */
'use strict';

class Diagram {
  /**
   * @param {any} form @param {(seconds: number) => void} seek
   * @param {(heading: string, why: string) => void} explain
   */
  constructor(form, seek, explain) {
    this.form = form;
    this.seek = seek;
    this.explain = explain;
    this.time = 0;
    this.drawn = { outline: undefined, width: 0 };
    /** The element of each section and each way, and those that are lit. */
    this.parts = new Map();
    this.lit = [];
  }

  /** @param {number} seconds */
  draw(seconds) {
    const scenario = latest(this.form.scenarios, this.time = seconds);
    const { outline } = scenario;
    const width = byId('form').clientWidth;
    if (outline !== this.drawn.outline || width !== this.drawn.width) this.build(scenario, width);
    const visit = this.form.visitAt(seconds);
    const ending = outline.ways.find(({ to, taken }) => to.isEnd && latest(taken, seconds));
    if (ending) this.light([ending.to, ending]);
    else this.light(visit ? [visit.section, visit.way] : []);
  }

  /** @param {any[]} things */
  light(things) {
    const lit = things.map((thing) => this.parts.get(thing)).filter(Boolean);
    if (lit.length === this.lit.length && lit.every((part, index) => part === this.lit[index])) return;
    for (const part of this.lit) part.removeAttribute('aria-current');
    for (const part of lit) part.setAttribute('aria-current', 'step');
    this.lit = lit;
    if (lit.length === 0) return;
    const [frame, { offsetTop, offsetHeight }] = [byId('form'), lit[0]];
    if (offsetTop < frame.scrollTop || offsetTop + offsetHeight > frame.scrollTop + frame.clientHeight) {
      frame.scrollTop = offsetTop + (offsetHeight - frame.clientHeight) / 2;
    }
  }

  /** @param {any} scenario @param {number} width */
  build({ name, outline }, width) {
    Object.assign(this, { drawn: { outline, width }, parts: new Map(), lit: [] });
    const sections = outline.inOrder();
    if (sections.length === 0) {
      byId('form').replaceChildren(Object.assign(element('p', `${name} has no sections.`), { className: 'hint' }));
      return;
    }
    const layout = new Layout(sections, outline.ways, width, Diagram.boxFor(sections));
    // Ways that were taken lie over the others.
    const routes = [...layout.routes].sort((a, b) => a.way.taken.length - b.way.taken.length);
    const lines = drawnElement('svg', { width, height: layout.height }, ...routes.map((route) => this.arrowOf(route)));
    const buttons = sections.map((section) => this.buttonOf(section, layout.boxes.get(section)));
    const legend = Object.assign(element('p', Diagram.legendOf(outline)), { className: 'hint' });
    byId('form').replaceChildren(element('div', lines, ...buttons, legend));
  }

  /** About the room that the wordiest section needs. @param {any[]} sections */
  static boxFor(sections) {
    const rules = sections.map((section) => Outline.rulesOf(section).slice(0, 3));
    const widths = sections.map(({ name }, index) => (
      Math.max(9 * name.length, ...rules[index].map((rule) => 6.4 * rule.length))));
    return {
      width: clamp(Math.max(...widths) + 16, 80, 146),
      height: 30 + 14 * Math.max(...rules.map(({ length }) => length)),
    };
  }

  /** @param {any} outline */
  static legendOf({ sections, ways }) {
    const all = [...sections.values()];
    const isDashed = all.some(({ visits }) => visits.length === 0) || ways.some(({ taken }) => taken.length === 0);
    const isOpen = all.some(({ when, signals }) => when || signals.length > 0);
    return [isDashed && 'What is dashed did not play in this render.',
      isOpen && 'A condition or a signal leads in from any section.'].filter(Boolean).join(' ');
  }

  /** @param {any} section @param {any} box */
  buttonOf(section, { x, y, width, height }) {
    const rules = Outline.rulesOf(section);
    const shown = rules.slice(0, 3).map((rule) => element('small', rule));
    const button = element('button', element('b', section.name), ...shown);
    button.className = [section.isEnd ? 'end' : 'section', section.visits.length > 0 ? 'played' : ''].join(' ');
    button.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; --hue: ${section.hue}`;
    const heading = section.isEnd ? 'The end of the piece' : [section.name, ...rules].join(', ');
    button.onpointerenter = button.onfocus = () => this.explain(heading, Diagram.countText('reached', section.visits));
    button.onclick = () => this.goTo(section.visits, heading);
    this.parts.set(section, button);
    return button;
  }

  /** @param {any} route */
  arrowOf(route) {
    const { way } = route;
    const { line, head } = Layout.pathsOf(route);
    const arrow = drawnElement('g', { class: way.taken.length > 0 ? 'way taken' : 'way' },
      drawnElement('path', { class: 'reach', d: line }), drawnElement('path', { class: 'line', d: line }),
      drawnElement('path', { class: 'head', d: head }));
    const chance = way.chance === null || way.chance > 0.995 ? '' : `, with a chance of ${percentText(way.chance)}`;
    const heading = `${way.from.name} to ${way.to.name}${chance}`;
    arrow.onpointerenter = () => this.explain(heading, Diagram.countText('taken', way.taken));
    arrow.onclick = () => this.goTo(way.taken, heading);
    this.parts.set(way, arrow);
    return arrow;
  }

  /** Seeks to the next of some changes, or else to the first. @param {any[]} visits @param {string} heading */
  goTo(visits, heading) {
    const visit = visits[countUpTo(visits, this.time) % visits.length];
    if (!visit) return;
    this.seek(visit.t);
    this.explain(`${heading}, at ${clockText(visit.t)}`, Reasons.ofSection(visit));
  }

  /** @param {string} verb @param {any[]} visits */
  static countText(verb, visits) {
    if (visits.length === 0) return `it was never ${verb} in this render`;
    const times = visits.length === 1 ? 'once,' : `${visits.length} times, first`;
    return `it was ${verb} ${times} at ${clockText(visits[0].t)}, because ${Reasons.ofSection(visits[0])}`;
  }
}
