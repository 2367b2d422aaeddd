// Says in words why a note sounded, or a chord or a section changed.
/* global clockText, percentText, events, sameName, latest */
/* exported Reasons */
'use strict';

const chordCauses = {
  start: 'the music began', destination: 'a destination opened', connection: 'a road connected a building',
  day: 'a day began', overdue: 'the last chord had lasted too long', week: 'a week began',
  night: 'night fell or ended', script: 'the script asked', edit: 'the player changed the map',
  screen: 'the screen changed', progression: 'the progression moved on', section: 'a section began',
  cadence: 'the piece came to its cadence', scenario: 'another scenario took over',
  substitution: 'the progression took another chord that suits the tune', turnaround: 'the progression turned round',
  pivot: 'both this key and the next have it', modulation: 'it leads into the next key',
};

const treatments = {
  fitted: 'fitted to the chords', ornament: 'with ornaments', answer: 'with an ending that answers it',
  sequence: 'as one motif on other steps', fragment: 'in fragments', inversion: 'upside down',
  rhythm: 'in a new rhythm', motif: 'as a new question and answer on its motifs', gradual: 'with a few bars changed',
  moved: 'moved to make way for another layer',
};

const eventPhrases = {
  house: () => 'a house was built',
  destination: (event, name) => `${name('destination', event.id)} opened`,
  expansion: (event, name) => `${name('destination', event.destination)} grew`,
  connection: () => 'a road connected a building',
  request: (event, name) => `${name('destination', event.destination)} asked for a car`,
  delivery: (event, name) => `a car reached ${name('destination', event.destination)}`,
  warning: ({ destination, fill }, name) =>
    `the timer of ${name('destination', destination)} was ${percentText(fill)} full`,
  hour: (event) => `the clock struck ${event.hour}`,
  road: () => 'a road was drawn',
  removal: (event) => (event.gone ? 'a removed road went' : 'a road was rubbed out'),
  drag: () => 'a motorway was dragged',
  upgrade: (event) => `a ${event.kind} was placed`,
  pick: (event) => `the player picked a ${event.kind}`,
  tree: () => 'a tree was knocked over',
  edit: (event) => `road editing ${event.on ? 'began' : 'ended'}`,
  night: (event) => (event.on ? 'night fell' : 'night ended'),
  camera: () => 'the camera moved',
  screen: (event) => `the ${event.name.replace('_', '-')} screen opened`,
  speed: (event) => `the speed went to ${event.speed}`,
  train: (event, name) => `${name('train', event.id)} was ${event.state.replace('_', ' ')}`,
  gone: () => 'a building was removed',
  signal: (event) => `the game signalled ${event.name}`,
  parameter: (event) => `the game moved ${event.name}`,
  section: (event) => `the game called for ${event.name}`,
  end: (event) => (event.reason === 'game_over' ? 'the game was lost' : 'the game ended'),
};

class Reasons {
  /** @param {City} city @param {Score} score */
  constructor(city, score) {
    this.city = city;
    this.score = score;
    this.events = new Map();
    for (const type of Object.keys(eventPhrases)) {
      for (const event of events(type)) this.events.set(event.line, event);
    }
  }

  /** @param {number} seconds */
  static span(seconds) {
    return seconds < 1 ? `${Math.round(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`;
  }

  /** @param {number} beats */
  static beats(beats) {
    const parts = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16].find((part) => Math.abs((beats * part + 0.5) % 1 - 0.5) < 0.001);
    return parts > 1 ? `${Math.round(beats * parts)}/${parts}` : `${Number(beats.toFixed(2))}`;
  }

  /** @param {{t: number, beat: number}} cue */
  when(cue) {
    const { bar, beat } = this.score.placeOf(cue);
    return `${clockText(cue.t)}, bar ${bar} beat ${Number(beat.toFixed(2))}`;
  }

  /** @param {any} note */
  heading(note) {
    const pitch = note.pitch === null ? '' : ` ${this.score.pitchName(note)}`;
    return `${note.sound.replace(/_/g, ' ')}${pitch}${note.reverse ? ', reversed,' : ''} at ${this.when(note)}`;
  }

  /** @param {any} note */
  ofNote(note) {
    if (note.car !== undefined) return this.ofHorn(note);
    if (note.event !== undefined) return this.ofAnswer(note);
    return note.phrase ? Reasons.ofPhrase(note) : this.ofLayer(note);
  }

  /** @param {any} note */
  ofAnswer(note) {
    const event = this.events.get(note.event);
    const name = (kind, number) => this.city.nameOf(kind, number);
    const cause = event ? eventPhrases[event.type](event, name) : `line ${note.event} of the event log`;
    const delay = note.delay / this.score.rate;
    if (delay < 0.001) return `${cause}; it sounded at once`;
    const isNextBeat = delay <= note.grid * this.score.beatAt(note);
    const span = Reasons.span(delay);
    return `${cause}; ${isNextBeat ? `it waited ${span} for the beat` : `it sounded ${span} later`}`;
  }

  /** @param {any} note */
  static treatmentOf(note) {
    return treatments[note.treatment] || (note.written ? 'as written' : 'fitted to the harmony');
  }

  /** @param {any} note */
  static ofPhrase(note) {
    const how = [Reasons.treatmentOf(note), note.articulation, note.slur && 'slurred'];
    return `a note of the phrase ${note.phrase}, ${how.filter(Boolean).join(', ')}`;
  }

  /** @param {any} statement */
  ofStatement({ first, number, count }) {
    const which = count === 1 ? 'its only statement' : `statement ${number} of ${count}`;
    return `${which}, ${Reasons.treatmentOf(first)}${first.event === undefined ? '' : `; ${this.ofAnswer(first)}`}`;
  }

  /** @param {string} name */
  static controller(name) {
    return { cc1: 'modulation', cc7: 'volume', cc10: 'pan', cc11: 'expression', cc64: 'pedal' }[name] || name;
  }

  /** @param {any} clip */
  static ofClip(clip) {
    const why = { lap: 'the last lap was over', stinger: 'a signal called for it' }[clip.why] || 'its layer came in';
    return `${why}; it plays from ${clip.from === 0 ? 'its start' : `its frame ${clip.from}`}`;
  }

  /** The end of the piece has no line of its own in the log. @param {any} visit */
  static ofSection({ cause, reason = 'the last section had played its bars' }) {
    return cause === 'transition' ? `${reason}, and the transition passes through here` : reason;
  }

  /** @param {any} visit */
  waitOf({ delay }) {
    return delay >= this.score.rate / 1000 ? `; it began ${Reasons.span(delay / this.score.rate)} after that` : '';
  }

  /** @param {any} scenario */
  static ofScenario({ t, name, frame }) {
    const call = events('scenario').filter((event) => event.t <= t + 0.001 && sameName(event.name, name)).pop();
    if (frame === undefined || !call) return 'it opens the piece';
    const place = call.keep_place ? ', and it went on from the same place' : '';
    return `the game called for it at ${clockText(call.t)}${place}`;
  }

  /** @param {any} signal */
  static ofSignal({ told, isHeard }) {
    if (!told) return 'the city or the script raised it';
    const fields = Object.entries(told).filter(([key]) => !['type', 't', 'name'].includes(key));
    const sent = `the game sent it${fields.map(([key, value]) => `, ${key} ${value}`).join('')}`;
    return isHeard ? sent : `${sent}; the score let it pass, as its rest or its chance may`;
  }

  /** An event that asks something of the form. @param {any} event */
  static ofRequest({ type, name, from, to, bars }) {
    if (type === 'section') return { label: name, why: `the game called for the section ${name}` };
    if (type === 'try_transition') {
      return { label: `try ${to}`, why: `the transition ${from ? `from ${from} ` : ''}to ${to} was tried` };
    }
    return bars > 0 ? { label: `loop ${bars}`, why: `a loop of ${bars} bars was asked for` } :
      { label: 'loop off', why: 'the loop of bars was ended' };
  }

  /** A horn's delay runs from when its car was first kept waiting. @param {any} note */
  ofHorn(note) {
    const { city, score } = this;
    const waited = city.running(note.t) - city.running(note.causedAt);
    const late = waited - note.patience;
    const { state } = latest(city.carOf(note).reports, note.t);
    const where = { light: 'at a light', tailgating: 'behind another car' }[note.reason] ||
      { at_light: 'at a light', at_junction: 'at a junction' }[state] || 'in slow traffic';
    const start = `car ${note.car}, ${waited.toFixed(1)} s ${where}`;
    if (late < 0) return start;
    const awaited = late <= note.grid * score.beatAt(note) ? 'the beat' : 'its turn';
    return `${start}; waited ${Reasons.span(late)} for ${awaited}`;
  }

  /** For the notes that follow the city as a whole. @param {any} note */
  ofLayer(note) {
    const { score } = this;
    const harmony = latest(score.chords, note.t) || { scale: 'the chord' };
    const scale = harmony.chord || harmony.scale;
    const [requests, cars] = [this.city.total('requests', note.t), this.city.total('cars', note.t)];
    const group = note.group === undefined ? null : note.group;
    const rhythm = latest(score.rhythms.get(`${note.layer} ${group}`), note.t);
    const steps = rhythm ? ` (${rhythm.steps.map(Reasons.beats).join(' ')})` : '';
    const row = score.rows.get(note.layer);
    const words = { scale, requests, cars, group, steps };
    return ((group !== null && row.group_reason) || row.reason).replace(/{(\w+)}/g, (_, name) => words[name]);
  }

  /** A search says its own count. @param {any} chord */
  static sharedBy({ chord, cause, kept }) {
    if (!chord || cause === 'start') return '';
    return `; it shares ${kept.length || 'no'} tone${kept.length === 1 ? '' : 's'} with the last chord`;
  }

  /** @param {any} chord */
  ofChord(chord) {
    const cause = chordCauses[chord.cause] || chord.cause;
    if (chord.outcome === 'timeout') return `${cause}, but no scale with ${chord.asked} common tones was found`;
    if (chord.outcome === 'transposed') return `${cause}, and all moved to a new key`;
    if (chord.outcome === 'set') return cause;
    return `${cause}; asked for ${chord.asked} common tones, and draw ${chord.attempts} had ${chord.common}`;
  }
}
