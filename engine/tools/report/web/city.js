// Joins the map, the figures and the timeline to one clock.
/* global byId, element, lines, Transport, Game, Score, CityMap, Reasons, makeTracks, Timeline */
'use strict';

const game = new Game();
const score = new Score();
const reasons = new Reasons(game, score);
const map = new CityMap(byId('map'), game, lines('note').filter((note) => note.car !== undefined));
const timeline = new Timeline(makeTracks(game, score, reasons), score.length, (seconds) => transport.seek(seconds));
const transport = new Transport(score.length, showMoment);
let shownChord = null;

/** @param {number} seconds */
function showFigures(seconds) {
  const hour = Game.latest(lines('hour'), seconds) || { week: 0, day: 0, hour: 0 };
  const isNight = (Game.latest(lines('night'), seconds) || {}).on;
  const day = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'][hour.day];
  const figures = {
    week: `Week ${hour.week}${isNight ? ', night mode' : ''}`,
    day: `${day} ${String(hour.hour).padStart(2, '0')}:00`,
    score: `${game.total('score', seconds)}`,
    cars: `${game.total('cars', seconds)}`,
    requests: `${game.total('requests', seconds)}`,
  };
  for (const [id, text] of Object.entries(figures)) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
}

/** @param {any} chord */
function showChord(chord) {
  byId('chord').textContent = chord ? chord.scale : 'None yet';
  byId('change').textContent = chord ? `Why: ${reasons.ofChord(chord)}. Filled tones were in the last chord.` : '';
  byId('tones').replaceChildren(...(chord ? chord.pitch_classes : []).map((tone) => Object.assign(
    element('span', Score.spell(tone, chord).name),
    { role: 'listitem', className: chord.kept.includes(tone) ? 'common' : '' })));
}

/** @param {number} seconds */
function showMoment(seconds) {
  const chord = Game.latest(score.chords, seconds);
  showFigures(seconds);
  if (chord !== shownChord) showChord(shownChord = chord);
  map.draw(seconds);
  timeline.follow(seconds, transport.isPlaying);
}

byId('subtitle').textContent = [
  game.facts.description, `seed ${game.facts.seed}`, `${score.tempos[0].bpm} BPM`,
  `${score.summary.notes} notes`, score.summary.ending === 'game_over' && 'ends in game over',
].filter(Boolean).join(' · ');
