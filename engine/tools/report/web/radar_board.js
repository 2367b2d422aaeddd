// Bests on this device, and the leaderboard if the page has a server.
/* global addRow, byId, element */
/* exported board, remembered, linkTo */
'use strict';

/** Reads a value that outlasts the page, or first sets it. If the browser refuses, it lasts until closing.
 * @type {(name: string, value?: any) => any} */
const remembered = (() => {
  const kept = new Map();
  return (name, value) => {
    if (value !== undefined) kept.set(name, value);
    try {
      if (value !== undefined) localStorage.setItem(`crosstown ${name}`, JSON.stringify(value));
      return JSON.parse(localStorage.getItem(`crosstown ${name}`));
    } catch (refusal) {
      return kept.get(name);
    }
  };
})();

/** @param {string} run Its key. @param {string} [by] The player's name. */
function linkTo(run, by) {
  return `#${new URLSearchParams(by ? { run, by } : { run })}`;
}

const board = (() => {
  const hasServer = /\/songs\/\d+\/$/.test(location.pathname);
  let chart = '';
  /** @type {{name: string, score: number, run: string}[]} */
  let ranks = [];

  /** @param {string} path @param {object} [body] */
  async function call(path, body) {
    const post = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
    const [answer, result] = await fetch(`../../api/${path}`, body && post)
      .then(async (reply) => [reply, await reply.json()])
      .catch(() => { throw new Error('The leaderboard cannot be reached. Please try again.'); });
    if (answer.ok) return result;
    throw Object.assign(new Error(`The leaderboard says: ${result.error}.`), { status: answer.status });
  }

  /** @param {() => Promise<any>} work */
  function telling(work) {
    byId('board-news').textContent = '';
    return work().catch((fault) => { byId('board-news').textContent = fault.message; });
  }

  /** @param {{chart: string, score: number, run: string}} entry */
  function keepIfBest(entry) {
    const best = remembered(entry.chart);
    if (!best || entry.score > best.score) remembered(entry.chart, { score: entry.score, run: entry.run });
  }

  function showBest() {
    const best = remembered(chart);
    byId('best').textContent = best ? `Your best: ${best.score}` : '';
  }

  async function showRanks() {
    const key = chart;
    const entries = await call(`scores?chart=${key}`);
    if (key !== chart) return;
    ranks = entries;
    byId('ranks').replaceChildren();
    ranks.forEach(({ name, score, run }, index) => addRow(byId('ranks'), [`${index + 1}`, name, `${score}`,
      Object.assign(element('a', 'Watch'), { href: linkTo(run, name) })]));
  }

  /** @param {string} identity @param {string} name */
  function become(identity, name) {
    byId('identity').textContent = remembered('identity', identity);
    byId('player').textContent = remembered('name', name);
    byId('joining').hidden = true;
    byId('joined').hidden = false;
  }

  /** Brings this device and the server up to date with each other. @param {string} identity */
  async function signIn(identity) {
    const { name, bests } = await call('player', { identity }).catch((fault) => {
      if (fault.status === 403) byId('joining').hidden = false;
      throw fault;
    });
    become(identity, name);
    bests.forEach(keepIfBest);
    showBest();
    const [here, there] = [remembered(chart), bests.find((best) => best.chart === chart)];
    if (here && !(there && there.score >= here.score)) await call('run', { identity, run: here.run });
  }

  /** @param {string} [identity] */
  async function update(identity) {
    try {
      if (identity) await signIn(identity);
    } finally {
      await showRanks();
    }
  }

  function newIdentity() {
    const groups = [...crypto.getRandomValues(new Uint16Array(8))];
    return groups.map((bits) => bits.toString(16).padStart(4, '0')).join('-');
  }

  // The key is stored before the server hears of it, so if the answer is lost, joining again gets the name.
  /** @param {string} name */
  async function join(name) {
    const identity = remembered(`key for ${name}`) || remembered(`key for ${name}`, newIdentity());
    await call('join', { name, identity });
    become(identity, name);
    await update(identity);
  }

  /** @param {string} key */
  async function open(key) {
    chart = key;
    showBest();
    if (hasServer) await telling(() => update(remembered('identity')));
  }

  /** @param {number} score @param {string} run */
  function enter(score, run) {
    keepIfBest({ chart, score, run });
    return open(chart);
  }

  /** @param {string} run @returns {string|undefined} */
  function playerOf(run) {
    return (ranks.find((entry) => entry.run === run) || {}).name;
  }

  /** @param {string} form @param {string} field @param {(text: string) => Promise<void>} work */
  function onSubmit(form, field, work) {
    byId(form).onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      telling(() => work(byId(field).value.trim()));
    };
  }

  onSubmit('join-form', 'name', join);
  onSubmit('rejoin-form', 'old-identity', (identity) => signIn(identity).then(showRanks));
  byId('board').hidden = !hasServer;
  if (hasServer && remembered('identity')) become(remembered('identity'), remembered('name') || 'a player here');
  return { open, enter, playerOf };
})();
