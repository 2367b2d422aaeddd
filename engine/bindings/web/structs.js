// The structs of crosstown.h, laid out as layout.c tells.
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

/**
 * Gives the offset of a member, by its name.
 * @param {Arena} arena @param {string} type @returns {(member: string) => number}
 */
const layoutOf = (arena, type) => (member) => arena.module[`_${type}_${member}`]();

/** @param {Arena} arena @param {Options} options @param {{read: number, warn: number}} callbacks */
export function writeOptions(arena, options, callbacks) {
  const { sampleRate = 48000, seed, set = [] } = options;
  const wideSeed = BigInt(seed || 0);
  if (BigInt.asUintN(64, wideSeed) !== wideSeed) throw new RangeError("seed: expected 0 to 2^64 - 1");
  const at = layoutOf(arena, "options");
  const address = blank(arena, "options");
  arena.module._crosstown_default_options(address, arena.module._sizeof_options());
  /** @type {(member: string, word: number | boolean | undefined) => void} */
  const put = (member, word) => arena.view(address).setUint32(at(member), Number(word || 0), true);
  /** @type {(member: string, content: Options["source"]) => void} */
  const putBytes = (member, content) => {
    if (content === undefined) return;
    const bytes = bytesOf(content);
    put(member, arena.bytes(bytes));
    put(`${member}_size`, bytes.length);
  };
  put("sample_rate", sampleRate);
  arena.view(address).setBigUint64(at("seed"), wideSeed, true);
  put("has_seed", seed !== undefined);
  put("has_thread", false); // There are no threads.
  put("record", options.record);
  put("simulate", options.simulate);
  put("set_count", set.length);
  put("set", arena.words(set.map((assignment) => arena.text(assignment))));
  putBytes("save", options.save);
  putBytes("bytes", options.source);
  put("read", callbacks.read);
  put("warn", callbacks.warn);
  return address;
}

/**
 * Gives their address and their count.
 * @param {Arena} arena @param {Fields} fields
 */
export function writeFields(arena, fields) {
  const entries = Object.entries(fields);
  const at = layoutOf(arena, "field");
  const size = arena.module._sizeof_field();
  const address = arena.zeros(size * entries.length + 1);
  entries.forEach(([name, value], index) => {
    const texts = [arena.text(name), typeof value === "string" ? arena.text(value) : 0];
    const field = arena.view(address + size * index);
    field.setUint32(at("name"), texts[0], true);
    field.setUint32(at("text"), texts[1], true);
    field.setFloat64(at("number"), typeof value === "string" ? 0 : Number(value), true);
  });
  return [address, entries.length];
}

/**
 * An empty struct that begins with its size.
 * @param {Arena} arena @param {string} type
 */
export function blank(arena, type) {
  const size = arena.module[`_sizeof_${type}`]();
  const address = arena.zeros(size);
  arena.view(address).setUint32(0, size, true);
  return address;
}

/** @param {Arena} arena @param {number} address @returns {Moment} */
export function readMoment(arena, address) {
  const view = arena.view(address);
  const at = layoutOf(arena, "moment");
  return {
    frame: Number(view.getBigInt64(at("frame"), true)),
    beat: view.getFloat64(at("beat"), true),
    gain: view.getFloat64(at("gain"), true),
    pan: view.getFloat64(at("pan"), true),
    pitch: view.getInt32(at("pitch"), true),
    group: view.getInt32(at("group"), true),
    tones: view.getInt32(at("tones"), true),
    track: arena.module.UTF8ToString(view.getUint32(at("track"), true)),
    label: arena.module.UTF8ToString(view.getUint32(at("label"), true)),
  };
}

/** @param {Arena} arena @param {number} address @returns {Status} */
export function readStatus(arena, address) {
  const view = arena.view(address);
  const at = layoutOf(arena, "status");
  return {
    voices: view.getInt32(at("voices"), true),
    framesRendered: Number(view.getBigInt64(at("frames_rendered"), true)),
    now: view.getFloat64(at("now"), true),
    hasFinished: view.getInt32(at("has_finished"), true) !== 0,
    error: arena.module.UTF8ToString(view.getUint32(at("error"), true)),
  };
}
