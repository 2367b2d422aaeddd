// Chooses the rows of the timeline. A row is left out if the render has nothing for it.
/* global lines, groupBy, hueOf, numberText, Reasons, ClockTrack, BarTrack, TempoTrack, BandTrack, MarkTrack */
/* global ChordTrack, ClipTrack, NoteTrack, HitTrack, ParameterTrack, ControlTrack, CurveTrack, MeterTrack */
/* exported makeTracks */
'use strict';

/** @param {any} parts */
function formTracks({ form, reasons }) {
  return [
    form.scenarios.length > 1 && new BandTrack('scenario', 22, form.scenarios, (scenario) => ({
      labels: [scenario.name], hue: hueOf('scenario', scenario.name), saturation: 15,
      heading: `The scenario ${scenario.name} at ${reasons.when(scenario)}`, why: Reasons.ofScenario(scenario),
    })),
    form.visits.length > 0 && new BandTrack('form', 24, form.visits, (visit) => ({
      labels: [visit.name], hue: hueOf('section', visit.name),
      heading: `${visit.name} at ${reasons.when(visit)}`, why: Reasons.ofSection(visit) + reasons.waitOf(visit),
    })),
  ];
}

/** @param {any} parts */
function callTracks({ calls, reasons }) {
  const marks = (name, items, read) => items.length > 0 && new MarkTrack(name, items, (item) => {
    const { label, ...rest } = read(item);
    return { label, heading: `${label} at ${reasons.when(item)}`, ...rest };
  });
  return [
    ...calls.parameters.map((parameter) => new ParameterTrack(parameter, reasons)),
    marks('signals', calls.signals, (signal) => ({
      label: signal.name, why: Reasons.ofSignal(signal), hue: hueOf('signal', signal.name), isHollow: !signal.isHeard,
    })),
    marks('calls', calls.requests, Reasons.ofRequest),
    marks('settings', calls.settings, ({ key, value }) => {
      const text = JSON.stringify(value).replace(/"/g, '');
      return { label: `${key} = ${text}`, why: `the game set ${key} to ${text}` };
    }),
    marks('pauses', calls.pauses, ({ length }) => (length ?
      { label: `pause, ${numberText(length)} s`, why: 'the game stood still, which this page leaves out' } :
      { label: 'pause', why: 'the game paused, so the music faded out and in again' })),
  ];
}

/** @param {any} layer @param {any} parts */
function layerTracks(layer, { score, reasons }) {
  const of = (things) => things.get(layer.name) || [];
  const isHit = (note) => note.pitch === null && note.frames !== null && (layer.sets_groove || 'drum_key' in note);
  const [hits, notes] = [true, false].map((wanted) => of(score.layers).filter((note) => isHit(note) === wanted));
  const statements = of(score.statements);
  return [
    of(score.clips).length > 0 && new ClipTrack(layer, of(score.clips), reasons),
    notes.length > 0 && new NoteTrack(layer, notes, reasons),
    hits.length > 0 && new HitTrack(layer, hits, reasons, notes.length === 0),
    statements.length > 0 && new BandTrack('└ phrase', 19, statements, (statement) => {
      const { phrase, treatment } = statement.first;
      return {
        labels: [treatment && `${phrase}, ${treatment}`, phrase].filter(Boolean), hue: hueOf('phrase', phrase),
        heading: `${phrase} on ${layer.name} at ${reasons.when(statement)}`, why: reasons.ofStatement(statement),
      };
    }),
    ...[...groupBy(of(score.controls), (move) => move.controller).values()]
      .filter((moves) => moves.length > 1).map((moves) => new ControlTrack(layer, moves, reasons)),
  ];
}

/** @param {any} parts */
function levelTracks({ city }) {
  const { step, voices, lufs } = lines('traces')[0];
  const traced = (values) => values.map((value, index) => ({ t: index * step, value }))
    .filter((point) => point.value !== null);
  const counted = (name) => traced(voices.map((_, index) => city.total(name, index * step)));
  return [
    city.hasMap && new CurveTrack([{ name: 'cars', colour: '#1f6fb5', floor: 0, points: counted('cars') },
      { name: 'requests', colour: '#c8481f', floor: 0, points: counted('requests') }]),
    new CurveTrack([{ name: 'voices', colour: '#23805a', floor: 0, points: traced(voices) },
      { name: 'LUFS', colour: '#7a4bb0', floor: -45, points: traced(lufs) }]),
    ...lines('strip').map((strip) => new MeterTrack(strip, step)),
  ];
}

/** @param {any} parts @returns {any[]} */
function makeTracks(parts) {
  const { score, reasons } = parts;
  const tracks = [
    new ClockTrack('', 20), new BarTrack(score, reasons), new TempoTrack(score, reasons),
    ...formTracks(parts), ...callTracks(parts), score.searches.length > 0 && new ChordTrack(score, reasons),
    ...lines('layer').flatMap((layer) => layerTracks(layer, parts)), ...levelTracks(parts),
  ].filter(Boolean);
  tracks.reduce((top, track) => (track.top = top) + track.height, 0);
  return tracks;
}
