// Joins the map, the figures and the timeline to one clock.
/* global byId, element, Transport, Game, Score, CityMap, Reasons, makeTracks, Timeline */
'use strict';

const game = new Game();
const score = new Score();
const reasons = new Reasons(game, score);
const map = new CityMap(byId('map'), game, score.layers.get('horn') || []);
const timeline = new Timeline(makeTracks(score, reasons), score.length, (seconds) => transport.seek(seconds));
const transport = new Transport(score.length, showMoment);
const shown = { hour: null, chord: null };

/** @param {any} hour */
function showHour(hour = { week: 0, day: 0, hour: 0, score: 0, cars: 0, requests: 0 }) {
  const day = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'][hour.day];
  byId('week').textContent = `Week ${hour.week}${hour.night ? ', night mode' : ''}`;
  byId('day').textContent = `${day} ${String(hour.hour).padStart(2, '0')}:00`;
  for (const key of ['score', 'cars', 'requests']) byId(key).textContent = hour[key];
}

/** @param {any} chord */
function showChord(chord) {
  byId('chord').textContent = chord ? chord.scale : 'None yet';
  byId('change').textContent = chord ? `Why: ${reasons.ofChord(chord)}. Filled tones were in the last chord.` : '';
  byId('tones').replaceChildren(...(chord ? chord.pitch_classes : []).map((tone) => Object.assign(
    element('span', Score.toneName(tone, chord)),
    { role: 'listitem', className: chord.kept.includes(tone) ? 'common' : '' })));
}

/** @param {number} seconds */
function showMoment(seconds) {
  const hour = Game.latest(score.hours, seconds);
  const chord = Game.latest(score.chords, seconds);
  if (hour !== shown.hour) showHour(hour);
  if (chord !== shown.chord) showChord(chord);
  Object.assign(shown, { hour, chord });
  map.draw(seconds);
  timeline.follow(seconds, transport.isPlaying);
}

byId('subtitle').textContent = [
  game.facts.description, `seed ${game.facts.seed}`, `${Number((60 / score.beat).toFixed(3))} BPM`,
  `${score.summary.notes} notes`, score.summary.ending === 'game_over' && 'ends in game over',
].filter(Boolean).join(' · ');
