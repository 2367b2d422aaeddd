// Says in words why a note sounded or a chord changed.
/* global lines, clockText, Game */
/* exported Reasons */
'use strict';

const chordCauses = {
  start: 'the music began', destination: 'a destination opened', connection: 'a road connected a building',
  day: 'a day began', overdue: 'the last chord had lasted too long', week: 'a week began',
  night: 'night fell or ended', script: 'the script asked', edit: 'the player changed the map',
  screen: 'the screen changed', progression: 'the progression moved on', section: 'a section began',
  cadence: 'the piece came to its cadence', scenario: 'another scenario took over',
};

const sectionCauses = {
  start: 'it opens the piece', bars: 'the last section had played its bars', condition: 'its condition came true',
  return: 'the condition of the last section ended', script: 'the script asked', signal: 'a signal called for it',
  event: 'the game asked', transition: 'a transition passes through it', loop: 'a loop of bars went round',
};

const treatments = {
  fitted: 'fitted to the chords', ornament: 'with ornaments', answer: 'with an ending that answers it',
  sequence: 'with its opening repeated on other steps', fragment: 'in fragments', inversion: 'upside down',
};

const eventPhrases = {
  house: () => 'a house was built',
  destination: (event) => `destination ${event.id} opened`,
  expansion: (event) => `destination ${event.destination} grew`,
  connection: () => 'a road connected a building',
  request: (event) => `destination ${event.destination} asked for a car`,
  delivery: (event) => `a car reached destination ${event.destination}`,
  warning: (event) => `the timer of destination ${event.destination} was ${Math.round(100 * event.fill)}% full`,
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
  train: (event) => `train ${event.id} was ${event.state.replace('_', ' ')}`,
  gone: () => 'a building was removed',
  signal: (event) => `the game signalled ${event.name}`,
  end: (event) => (event.reason === 'game_over' ? 'the game was lost' : 'the game ended'),
};

class Reasons {
  /** @param {Game} game @param {Score} score */
  constructor(game, score) {
    this.game = game;
    this.score = score;
    this.events = new Map();
    for (const type of Object.keys(eventPhrases)) {
      for (const event of lines(type)) this.events.set(event.line, event);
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
    if (note.event === undefined) return note.phrase ? Reasons.ofPhrase(note) : this.ofLayer(note);
    const event = this.events.get(note.event);
    const cause = event ? eventPhrases[event.type](event) : `line ${note.event} of the event log`;
    const delay = note.delay / this.score.rate;
    if (delay < 0.001) return `${cause}; it sounded at once`;
    const isNextBeat = delay <= note.grid * this.score.beatAt(note);
    const span = Reasons.span(delay);
    return `${cause}; ${isNextBeat ? `it waited ${span} for the beat` : `it sounded ${span} later`}`;
  }

  /** @param {any} note */
  static ofPhrase(note) {
    const plain = note.written ? 'as written' : 'fitted to the harmony';
    const how = [treatments[note.treatment] || plain, note.articulation, note.slur && 'slurred'];
    return `a note of the phrase ${note.phrase}, ${how.filter(Boolean).join(', ')}`;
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

  /** @param {any} section */
  static ofSection(section) {
    return sectionCauses[section.cause] || section.cause;
  }

  /** A horn's delay runs from when its car was first kept waiting. @param {any} note */
  ofHorn(note) {
    const { game, score } = this;
    const waited = game.running(note.t) - game.running(note.t - note.delay / score.rate);
    const late = waited - note.patience;
    const { state } = Game.latest(game.cars.get(note.car).reports, note.t);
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
    const harmony = Game.latest(score.chords, note.t) || { scale: 'the chord' };
    const scale = harmony.chord || harmony.scale;
    const [requests, cars] = [this.game.total('requests', note.t), this.game.total('cars', note.t)];
    const group = note.group === undefined ? null : note.group;
    const rhythm = Game.latest(score.rhythms.get(`${note.layer} ${group}`), note.t);
    const steps = rhythm ? ` (${rhythm.steps.map(Reasons.beats).join(' ')})` : '';
    const row = score.rows.get(note.layer);
    const words = { scale, requests, cars, group, steps };
    return ((group !== null && row.group_reason) || row.reason).replace(/{(\w+)}/g, (_, name) => words[name]);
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
