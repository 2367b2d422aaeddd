// The figures beside the picture, which say how things stand at one moment.
/* global byId, element, events, latest, numberText, Score, Calls, Reasons */
/* exported Panel */
'use strict';

/** @typedef {{id: string, label: (seconds: number) => string, value: (seconds: number) => any}} Figure */

class Panel {
  /** @param {{city: any, score: any, form: any, calls: any, reasons: any}} parts */
  constructor(parts) {
    this.parts = parts;
    this.chord = null;
    this.figures = [...this.cityFigures(), ...this.musicFigures(), ...this.parameterFigures()].map((figure) => {
      const [term, value] = [element('dt'), Object.assign(element('dd'), { id: figure.id })];
      byId('figures').append(element('div', term, value));
      return { ...figure, nodes: [term, value] };
    });
  }

  /** @param {string} label @param {(seconds: number) => any} value @returns {Figure} */
  static figure(label, value, id = label.toLowerCase()) {
    return { id, label: () => label, value };
  }

  /** @returns {Figure[]} */
  cityFigures() {
    const { city } = this.parts;
    const hourAt = (seconds) => latest(events('hour'), seconds) || { week: 0, day: 0, hour: 0 };
    const clock = {
      id: 'day',
      label: (seconds) => `Week ${hourAt(seconds).week}${(latest(events('night'), seconds) || {}).on ? ', night' : ''}`,
      value: (seconds) => {
        const { day, hour } = hourAt(seconds);
        return `${['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'][day]} ${String(hour).padStart(2, '0')}:00`;
      },
    };
    const counts = ['Score', 'Cars', 'Requests']
      .map((label) => Panel.figure(label, (seconds) => city.total(label.toLowerCase(), seconds)));
    return [...(events('hour').length > 0 ? [clock] : []), ...(city.hasMap ? counts : [])];
  }

  /** @returns {Figure[]} */
  musicFigures() {
    const { score, form } = this.parts;
    const section = Panel.figure('Section', (seconds) => (form.visitAt(seconds) || { name: 'None' }).name);
    const metreAt = (seconds) => latest(score.meters, seconds).text.split(' as ');
    return [
      ...(form.visits.length > 0 ? [section] : []),
      Panel.figure('Bar', (seconds) => score.placeOf({ t: seconds, beat: score.beatOf(seconds) }).bar),
      Panel.figure('Tempo', (seconds) => `${Math.round(latest(score.tempos, seconds).bpm)} BPM`),
      { id: 'metre', label: (seconds) => ['Metre', ...metreAt(seconds).slice(1)].join(', '),
        value: (seconds) => metreAt(seconds)[0] },
    ];
  }

  /** The timeline has them all. @returns {Figure[]} */
  parameterFigures() {
    const moved = this.parts.calls.parameters.filter(({ moves }) => moves.length > 0);
    return moved.slice(0, 4).map(({ name, points }, index) => Panel.figure(name, (seconds) => {
      const value = Calls.valueAt(points, seconds);
      return value === null ? 'None' : numberText(value);
    }, `parameter-${index}`));
  }

  /** @param {number} seconds */
  show(seconds) {
    const write = (node, text) => {
      if (node.textContent !== text) node.textContent = text;
    };
    for (const { label, value, nodes } of this.figures) {
      write(nodes[0], label(seconds));
      write(nodes[1], `${value(seconds)}`);
    }
    const visit = this.parts.form.visitAt(seconds);
    write(byId('entry'), visit ? `${visit.name} began because ${Reasons.ofSection(visit)}.` : '');
    const chord = latest(this.parts.score.chords, seconds);
    if (chord !== this.chord) this.showChord(this.chord = chord);
  }

  /** @param {any} chord */
  showChord(chord) {
    byId('chord').textContent = chord ? chord.chord || chord.scale : 'None yet';
    const why = chord && (chord.chord ? `Its scale is ${chord.scale}` : `Why: ${this.parts.reasons.ofChord(chord)}`);
    byId('change').textContent = chord ? `${why}. Filled tones were in the last chord.` : '';
    byId('tones').replaceChildren(...(chord ? chord.tones : []).map((tone) => Object.assign(
      element('span', Score.spell(tone, chord).name),
      { role: 'listitem', className: chord.kept.includes(tone) ? 'common' : '' })));
  }
}
