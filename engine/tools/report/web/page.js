// What every page needs: its data, and a few tools. Users' text reaches the page only as text nodes.
/* exported byId, groupBy, lines, countUpTo, clamp, clockText, percentText, element, addRow, fitCanvas, disc */
/* exported findCompanion */
'use strict';

/** @param {string} id @returns {any} */
function byId(id) {
  return document.getElementById(id);
}

/** @param {any[]} items @param {(item: any) => any} keyOf @returns {Map<any, any[]>} */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/**
 * The lines of one type, in order.
 * @type {(type: string) => any[]}
 */
const lines = (() => {
  const all = JSON.parse(`[${byId('data').textContent.trim().replace(/\n/g, ',')}]`);
  const byType = groupBy(all, (line) => line.type);
  return (type) => byType.get(type) || [];
})();

/**
 * How many items are at or before a time.
 * @param {{t: number}[]} items In order of time.
 * @param {number} seconds
 */
function countUpTo(items, seconds) {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (items[middle].t <= seconds) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** @param {number} seconds */
function clockText(seconds) {
  const whole = Math.floor(seconds);
  const padded = (part) => String(Math.floor(part) % 60).padStart(2, '0');
  const start = whole < 3600 ? Math.floor(whole / 60) : `${Math.floor(whole / 3600)}:${padded(whole / 60)}`;
  return `${start}:${padded(whole)}`;
}

/** @param {number} fraction */
function percentText(fraction) {
  return `${Math.round(100 * fraction)}%`;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {...(string|Node)} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {HTMLElement} parent @param {(string|Node)[]} cells @param {"td"|"th"} tag */
function addRow(parent, cells, tag = 'td') {
  return parent.appendChild(element('tr', ...cells.map((cell) => element(tag, cell))));
}

/**
 * Clears a canvas, at the screen's own resolution, for drawing in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function fitCanvas(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext('2d');
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return { pen, width, height };
}

/**
 * Begins a path with one circle.
 * @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} radius
 */
function disc(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  return pen;
}

/**
 * Where to load the file that this page was written with, and whether it is still that file. A page on disk may
 * not read it, so there the run that replaces the file marks the page.
 * @returns {Promise<{url: string, isOther: boolean}>}
 */
async function findCompanion() {
  const { file, url, from, bytes, checksum } = lines('page')[0];
  if (!file || location.protocol === 'file:') return { url, isOther: false };
  const answer = await fetch(url, { headers: { Range: `bytes=${from}-${from + bytes - 1}` }, cache: 'no-cache' })
    .catch(() => undefined);
  if (!answer || !answer.ok) return { url, isOther: Boolean(answer) && answer.status === 416 };
  const body = await answer.blob();
  // A server with no ranges sends it all, and a browser can seek only in that copy.
  const isWhole = answer.status === 200;
  const print = new Uint8Array(await (isWhole ? body.slice(from, from + bytes) : body).arrayBuffer());
  const sum = print.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
  return { url: isWhole ? URL.createObjectURL(body) : url, isOther: sum !== checksum };
}
