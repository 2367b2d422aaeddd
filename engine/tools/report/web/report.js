// Joins the picture, the figures and the timeline to one clock.
/* global byId, lines, Transport, City, Score, Form, Calls, CityMap, Diagram, Reasons, Panel, makeTracks, Timeline */
/* global events, explain, numberText */
'use strict';

const city = new City();
const score = new Score();
const form = new Form(score);
const calls = new Calls(score, form, city.hasMap || events('hour', 'night').length > 0);
const reasons = new Reasons(city, score);
const parts = { city, score, form, calls, reasons };
const seek = (/** @type {number} */ seconds) => transport.seek(seconds);
const map = new CityMap(byId('map'), city, lines('note').filter((note) => note.car !== undefined));
const diagram = new Diagram(form, seek, explain);
const panel = new Panel(parts);
const timeline = new Timeline(makeTracks(parts), score.length, seek);
const transport = new Transport(score.length, showMoment);

/** @param {number} seconds */
function showMoment(seconds) {
  panel.show(seconds);
  if (!byId('map').hidden) map.draw(seconds);
  if (!byId('form').hidden) diagram.draw(seconds);
  timeline.follow(seconds, transport.isPlaying);
}

/** @param {string} picture */
function showPicture(picture) {
  for (const id of ['map', 'form']) {
    byId(id).hidden = id !== picture;
    byId(`show-${id}`).setAttribute('aria-pressed', `${id === picture}`);
  }
  transport.refresh();
}

function choosePictures() {
  const pictures = [city.hasMap && 'map', form.visits.length > 0 && 'form'].filter(Boolean);
  byId('stage').classList.add(city.hasMap ? 'city' : 'plain');
  byId('picture').hidden = pictures.length === 0;
  byId('pictures').hidden = pictures.length < 2;
  for (const id of pictures) byId(`show-${id}`).onclick = () => showPicture(id);
  showPicture(pictures[0]);
}

function tempoText() {
  const [low, high] = score.tempoRange.map(Math.round);
  return `${low === high ? numberText(score.tempos[0].bpm) : `${low} to ${high}`} BPM`;
}

choosePictures();
byId('subtitle').textContent = [
  city.facts.description, `seed ${city.facts.seed}`, tempoText(),
  `${score.summary.notes} notes`, score.summary.ending === 'game_over' && 'ends in game over',
].filter(Boolean).join(' · ');
