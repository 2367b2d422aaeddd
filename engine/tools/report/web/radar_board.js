// Bests on this device, and the leaderboard if the page has a server.
/* global addRow, byId, element */
/* exported board, remembered */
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

const board = (() => {
  let hasServer = false;
  let chart = '';

  /** @param {string} path @param {object} [body] */
  async function call(path, body) {
    const post = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
    const answer = await fetch(`../../api/${path}`, body && post);
    const result = await answer.json();
    if (!answer.ok) throw new Error(result.error);
    return result;
  }

  /** @param {() => Promise<any>} work */
  function telling(work) {
    byId('news').textContent = '';
    return work().catch((fault) => { byId('news').textContent = `The leaderboard says: ${fault.message}.`; });
  }

  /** @param {{chart: string, score: number, run: string}} entry */
  function keepIfBest(entry) {
    const best = remembered(entry.chart);
    if (!best || entry.score > best.score) remembered(entry.chart, { score: entry.score, run: entry.run });
  }

  /** @param {string} key */
  async function show(key) {
    chart = key;
    const best = remembered(chart);
    byId('best').textContent = best ? `Your best: ${best.score}` : '';
    if (!/\/songs\/\d+\/$/.test(location.pathname)) return;
    const entries = await call(`scores?chart=${chart}`).catch(() => undefined);
    hasServer = hasServer || Boolean(entries);
    byId('board').hidden = !hasServer;
    if (!entries || key !== chart) return;
    byId('ranks').replaceChildren();
    entries.forEach((entry, index) => addRow(byId('ranks'), [`${index + 1}`, entry.name, `${entry.score}`,
      Object.assign(element('a', 'Watch'), { href: `#run=${entry.run}` })]));
  }

  /** Brings this device and the server up to date with each other. @param {string} identity */
  async function signIn(identity) {
    const { name, bests } = await call('player', { identity });
    remembered('identity', identity);
    bests.forEach(keepIfBest);
    byId('player').textContent = name;
    byId('identity').textContent = identity;
    byId('joining').hidden = true;
    byId('joined').hidden = false;
    const [here, there] = [remembered(chart), bests.find((best) => best.chart === chart)];
    if (here && !(there && there.score >= here.score)) await call('run', { identity, run: here.run });
    await show(chart);
  }

  /** @param {number} score @param {string} run */
  async function enter(score, run) {
    keepIfBest({ chart, score, run });
    if (hasServer && remembered('identity')) await telling(() => signIn(remembered('identity')));
    await show(chart);
  }

  /** @param {string} key */
  async function open(key) {
    await show(key);
    if (hasServer && remembered('identity')) await telling(() => signIn(remembered('identity')));
  }

  byId('join').onclick = () => telling(async () => signIn((await call('join', { name: byId('name').value })).identity));
  byId('rejoin').onclick = () => telling(() => signIn(byId('old-identity').value.trim()));
  return { open, enter };
})();
