// The structs of crosstown.h, by their offsets in WebAssembly. layout.c checks each offset.
import { bytesOf } from "./arena.js";

/** @typedef {import("./arena.js").Arena} Arena */
/** @typedef {Record<string, string | number | boolean>} Fields */

/**
 * @typedef {object} Options
 * @property {number} [sampleRate] From 8000 to 384000. The default is 48000.
 * @property {number | bigint} [seed] In place of the scenario's own.
 * @property {boolean} [simulate] Whether the scenario's own city or event log conducts, as it does in a render.
 * @property {boolean} [record] Whether to keep all that the engine is told, for `recording` and `save`.
 * @property {string[]} [set] Each is KEY=VALUE, as for --set.
 * @property {string | Uint8Array | ArrayBuffer} [source] The scenario's YAML, or a file from `crosstown pack`.
 * @property {Record<string, string | Uint8Array | ArrayBuffer>} [files] The files that it names, by their paths.
 * @property {Uint8Array} [save] Bytes from `save`, to go on from.
 * @property {(message: string) => void} [warn] Receives warnings and what a script prints.
 */

/**
 * @typedef {object} Moment
 * @property {number} frame From the start of the audio.
 * @property {number} beat From 0.
 * @property {number} gain
 * @property {number} pan From -1 (left) to 1 (right).
 * @property {number} pitch A MIDI note, or -1 for none.
 * @property {number} group The colour group, or -1 for none.
 * @property {number} tones The scale of a harmony, a section or a scenario, as a bit for each pitch class from C.
 * @property {string} track The note's layer, "beat", "bar", "harmony", "section" or "scenario".
 * @property {string} label The note's sound, or the name of the chord, section or scenario.
 */

/**
 * @typedef {object} Status
 * @property {number} voices
 * @property {number} framesRendered
 * @property {number} now The earliest time that the composer has not yet passed, in seconds.
 * @property {boolean} hasFinished
 * @property {string} error Why the composer stopped, or "".
 */

export const sizes = { options: 80, moment: 72, status: 80, field: 16 };

/** @param {Arena} arena @param {Options} options @param {{read: number, warn: number}} callbacks */
export function writeOptions(arena, options, callbacks) {
  const { sampleRate = 48000, seed, set = [] } = options;
  const wideSeed = BigInt(seed || 0);
  if (BigInt.asUintN(64, wideSeed) !== wideSeed) throw new RangeError("seed: expected 0 to 2^64 - 1");
  const address = arena.zeros(sizes.options);
  arena.module._crosstown_default_options(address, sizes.options);
  /** @type {(offset: number, word: number | boolean | undefined) => void} */
  const put = (offset, word) => arena.view(address).setUint32(offset, Number(word || 0), true);
  /** @type {(offset: number, content: Options["source"]) => void} */
  const putBytes = (offset, content) => {
    if (content === undefined) return;
    const bytes = bytesOf(content);
    put(offset, arena.bytes(bytes));
    put(offset + 4, bytes.length);
  };
  put(4, sampleRate);
  arena.view(address).setBigUint64(8, wideSeed, true);
  put(24, seed !== undefined);
  put(32, false); // There are no threads.
  put(36, options.record);
  put(40, options.simulate);
  put(44, set.length);
  put(48, arena.words(set.map((assignment) => arena.text(assignment))));
  putBytes(52, options.save);
  putBytes(60, options.source);
  put(68, callbacks.read);
  put(72, callbacks.warn);
  return address;
}

/**
 * Gives their address and their count.
 * @param {Arena} arena @param {Fields} fields
 */
export function writeFields(arena, fields) {
  const entries = Object.entries(fields);
  const address = arena.zeros(sizes.field * entries.length + 1);
  entries.forEach(([name, value], index) => {
    const texts = [arena.text(name), typeof value === "string" ? arena.text(value) : 0];
    const field = arena.view(address + sizes.field * index);
    field.setUint32(0, texts[0], true);
    field.setUint32(4, texts[1], true);
    field.setFloat64(8, typeof value === "string" ? 0 : Number(value), true);
  });
  return [address, entries.length];
}

/**
 * An empty struct that begins with its size.
 * @param {Arena} arena @param {number} size
 */
export function blank(arena, size) {
  const address = arena.zeros(size);
  arena.view(address).setUint32(0, size, true);
  return address;
}

/** @param {Arena} arena @param {number} address @returns {Moment} */
export function readMoment(arena, address) {
  const view = arena.view(address);
  return {
    frame: Number(view.getBigInt64(8, true)),
    beat: view.getFloat64(16, true),
    gain: view.getFloat64(24, true),
    pan: view.getFloat64(32, true),
    pitch: view.getInt32(48, true),
    group: view.getInt32(52, true),
    tones: view.getInt32(56, true),
    track: arena.module.UTF8ToString(view.getUint32(64, true)),
    label: arena.module.UTF8ToString(view.getUint32(68, true)),
  };
}

/** @param {Arena} arena @param {number} address @returns {Status} */
export function readStatus(arena, address) {
  const view = arena.view(address);
  return {
    voices: view.getInt32(4, true),
    framesRendered: Number(view.getBigInt64(8, true)),
    now: view.getFloat64(56, true),
    hasFinished: view.getInt32(64, true) !== 0,
    error: arena.module.UTF8ToString(view.getUint32(72, true)),
  };
}
