// What every part of the report needs: the game's events, and ways to look things up and to draw them.
/* global lines, groupBy, countUpTo */
/* exported events, latest, closeUp, rangeOf, sameName, numberText, hueOf, drawnElement */
'use strict';

/**
 * The game's events of these types, in order. Each has its `line`, and under `told` only what the game gave.
 * @type {(...types: string[]) => any[]}
 */
const events = (() => {
  const all = lines('event').map(({ line, event }) => ({ ...event, line, told: event }));
  const byType = groupBy(all, (event) => event.type);
  return (...types) => (
    types.length === 1 ? byType.get(types[0]) || [] : all.filter((event) => types.includes(event.type)));
})();

/** The last item at or before a time, if there is one. @param {any[]|undefined} items @param {number} seconds */
function latest(items, seconds) {
  return items && items[countUpTo(items, seconds) - 1];
}

/** Gives each item an `end`, where the next begins. @param {any[]} items @param {number} end That of the last. */
function closeUp(items, end) {
  items.forEach((item, index) => {
    item.end = index + 1 < items.length ? items[index + 1].t : end;
  });
  return items;
}

/** The least and the greatest, of more than a call could take. @param {number[]} values */
function rangeOf(values) {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** As a scenario's names are compared. @param {string} one @param {string} other */
function sameName(one, other) {
  const plain = (name) => name.toLowerCase().replace(/[-_]/g, ' ');
  return plain(one) === plain(other);
}

/** @param {number} value */
function numberText(value) {
  return `${Number(Math.abs(value) < 10 ? value.toPrecision(3) : value.toFixed(1))}`;
}

/**
 * A name keeps one hue wherever it is drawn, and each new name of a kind is far from those before.
 * @type {(kind: string, name: string) => number}
 */
const hueOf = (() => {
  const kinds = new Map();
  return (kind, name) => {
    if (!kinds.has(kind)) kinds.set(kind, new Map());
    const hues = kinds.get(kind);
    if (!hues.has(name)) hues.set(name, (205 + hues.size * 137.5) % 360);
    return hues.get(name);
  };
})();

/** An element of SVG. @param {string} tag @param {Object<string, any>} attributes @param {...(string|Node)} children */
function drawnElement(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
