// Fills the tables that set scenarios side by side.
/* global byId, lines, groupBy, element, addRow, findCompanion */
'use strict';

const scenarios = lines('scenario');
const measureLabel = (name) => ({
  length: 'length, s', horns_per_minute: 'horns a minute', note_density: 'notes a second', loudness: 'LUFS',
  brightness: 'brightness, Hz', bar_length: 'beats a bar', melodic_step: 'step, semitones', dynamic_range: 'range, dB',
}[name] || name.replace('_', ' '));
const columns = lines('measures')[0].names.map((name, index) => ({ name, index }))
  .filter(({ index }) => scenarios.some((scenario) => scenario.means[index] !== null));

/** @param {any} scenario @param {number} index */
function measureCell({ means, deviations }, index) {
  const mean = means[index];
  if (mean === null) return '';
  const measured = scenarios.filter((other) => other.means[index] !== null);
  const low = Math.min(...measured.map((other) => other.means[index] - other.deviations[index]));
  const high = Math.max(...measured.map((other) => other.means[index] + other.deviations[index]));
  const share = (size) => `${high > low ? 100 * size / (high - low) : 0}%`;
  const [band, dot] = [element('i'), element('b')];
  Object.assign(band.style, { left: share(mean - deviations[index] - low), width: share(2 * deviations[index]) });
  dot.style.left = share(mean - low);
  const size = Math.max(Math.abs(low), Math.abs(high)) || Infinity;
  const places = [100, 2, 0.5].filter((limit) => size < limit).length;
  const spread = element('small', ` ± ${deviations[index].toFixed(places)}`);
  return element('div', mean.toFixed(places), spread, Object.assign(element('div', band, dot), { className: 'range' }));
}

/** Resolves to whether the browser can play the file. @param {string} name @returns {Promise<boolean>} */
function canPlay(name) {
  const audio = Object.assign(new Audio(), { preload: 'metadata', src: encodeURIComponent(name) });
  return new Promise((resolve) => {
    audio.onloadedmetadata = () => resolve(true);
    audio.onerror = () => resolve(false);
  }).finally(() => {
    audio.removeAttribute('src');
    audio.load();
  });
}

// One at a time, since a browser allows a page only so many players.
async function unlinkMissingAudio() {
  const missing = [];
  for (const scenario of scenarios.filter(({ audio }) => audio)) {
    if (await canPlay(scenario.audio)) continue;
    missing.push(scenario.audio);
    scenario.audio = '';
  }
  if (missing.length === 0) return;
  byId('faults').append(element('li',
    `This audio is not beside this page, or cannot be played: ${missing.join(', ')}`));
  showMeasures(scenarios);
}

/** @param {any} scenario */
function nameCell({ name, audio, description, runs }) {
  const link = element(audio ? 'a' : 'span', name);
  Object.assign(link, { title: description, href: encodeURIComponent(audio) });
  return element('div', link, element('small', ` ${runs}\u00a0run${runs === 1 ? '' : 's'}`));
}

/** @param {any[]} order */
function showMeasures(order) {
  const [body] = byId('measures').tBodies;
  body.replaceChildren();
  for (const scenario of order) {
    addRow(body, [nameCell(scenario), ...columns.map(({ index }) => measureCell(scenario, index))]);
  }
}

/** The first few of the settings in which two scenarios differ. @param {number} a @param {number} b */
function keysBetween(a, b) {
  const most = 8;
  const keys = lines('setting').filter(({ twins }) => twins[a] !== null && twins[b] !== null && twins[a] !== twins[b])
    .map(({ key }) => key);
  const more = keys.length > most ? `, and ${keys.length - most} more` : '';
  return keys.slice(0, most).join(', ') + more || 'none';
}

/** @param {string|null} text */
function valueCell(text) {
  const cell = element('div', text === null ? '–' : text);
  return Object.assign(cell, { className: 'value', onclick: () => cell.classList.toggle('whole') });
}

function showSettings() {
  const headings = { piece: 'The piece', layers: 'Layers and sounds', mix: 'The mix', game: 'The game' };
  addRow(byId('settings').tHead, ['', ...scenarios.map(({ name }) => name)], 'th');
  for (const [group, settings] of groupBy(lines('setting'), (setting) => setting.group)) {
    const body = byId('settings').createTBody();
    const most = group === 'piece' ? Infinity : 8;
    const addRows = (some) => some.forEach(({ key, values }) => addRow(body, [key, ...values.map(valueCell)]));
    addRow(body, [headings[group]], 'th');
    addRows(settings.slice(0, most));
    if (settings.length <= most) continue;
    const more = addRow(body, [element('button', `Show ${settings.length - most} more`)]);
    more.querySelector('button').onclick = () => {
      more.remove();
      addRows(settings.slice(most));
    };
  }
}

function showPairs() {
  const pairs = lines('pair');
  const alike = pairs.filter((pair) => pair.is_alike).length;
  const count = alike === 1 ? 'One pair measures' : `${alike} pairs measure`;
  byId('verdict').textContent = (pairs.length === 0 && 'It takes two seeds of two scenarios to compare them.') ||
    (alike === 0 && 'Every pair differs by more than the spread between seeds.') ||
    `${count} too much alike: the difference is less than the spread between seeds.`;
  for (const { a, b, distance, widest, is_alike: isAlike } of pairs.slice(0, alike + 5)) {
    const row = addRow(byId('pairs').tBodies[0], [`${scenarios[a].name} and ${scenarios[b].name}`,
      distance.toFixed(2), distance > 0 ? measureLabel(widest) : '', keysBetween(a, b)]);
    row.classList.toggle('alike', isAlike);
  }
}

addRow(byId('measures').tHead, ['', ...columns.map(({ name, index }) => Object.assign(
  element('button', measureLabel(name)),
  { onclick: () => showMeasures([...scenarios].sort((a, b) => a.means[index] - b.means[index])) }))], 'th');
showMeasures(scenarios);
showPairs();
showSettings();
for (const { name, runs, failed, seed, error } of lines('failures')) {
  byId('faults').append(element('li',
    `${failed} of ${runs} runs of ${name} failed, and are left out here. The first was seed ${seed}: ${error}`));
}
findCompanion().then(({ isOther }) => {
  if (isOther) byId('faults').prepend(element('li', 'This page is out of date: summary.csv holds other results.'));
});
unlinkMissingAudio();
const runCount = scenarios.reduce((sum, { runs }) => sum + runs, 0);
byId('subtitle').textContent = `${scenarios.length} scenarios, ${runCount} runs`;
