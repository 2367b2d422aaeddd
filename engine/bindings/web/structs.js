// The structs of crosstown.h, laid out as layout.c tells.
import { bytesOf } from "./arena.js";

/** @typedef {import("./arena.js").Arena} Arena */
/** @typedef {Record<string, string | number | boolean>} Fields */

/**
 * @typedef {object} Options
 * @property {number} [sampleRate] From 8000 to 384000. The default is 48000.
 * @property {number | bigint} [seed] In place of the scenario's own.
 * @property {boolean} [simulate] Whether the scenario's own city or event log conducts, as it does in a render.
 * @property {boolean} [record] Whether to keep all that the engine is told, for `recording`.
 * @property {boolean} [streamLog] Whether to keep the lines of the recording until `takeLog` takes them.
 * @property {string[]} [buses] The buses or layers that can be rendered apart from the rest.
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
 * @property {number} bytesHeld Of the samples, the pages of clips and the files that are in memory.
 */

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {number} low
 * @property {number} high
 * @property {number} start Its value as the piece opens.
 * @property {number} value As it is being heard.
 * @property {boolean} isBuiltIn Whether it follows the game's events until something sets it.
 */

/**
 * @typedef {object} Score The names that a score answers to, each in the order of the score.
 * @property {Parameter[]} parameters
 * @property {string[]} signals
 * @property {string[]} sections
 * @property {string[]} layers
 * @property {string[]} buses
 */

/**
 * @typedef {object} Position
 * @property {number} seconds From 0.
 * @property {number} beats Quarter notes, from 0.
 * @property {number} bar From 1.
 * @property {number} beat From 1, so 2.5 is half way through the second beat of the bar.
 * @property {number} tempo In beats a minute.
 * @property {number} numerator
 * @property {number} denominator
 * @property {string} chord Such as "Am7". It is "" where the harmony is a scale, and not a written chord.
 * @property {string} key
 * @property {string} scale
 * @property {number} tones The scale, as a bit for each pitch class from C.
 * @property {string} section It is "" in a score with no sections.
 * @property {string} scenario
 */

/**
 * @typedef {object} Meter
 * @property {string} name A layer, a bus or "mix".
 * @property {number} peak The largest sample that it gave, where 1 is full scale.
 * @property {number} reduction The most that its effects turned it down, in decibels.
 */

/**
 * Gives the offset of a member, by its name.
 * @param {Arena} arena @param {string} type @returns {(member: string) => number}
 */
const layoutOf = (arena, type) => (member) => arena.module[`_${type}_${member}`]();

/** @param {Arena} arena @param {Options} options @param {{read: number, warn: number}} callbacks */
export function writeOptions(arena, options, callbacks) {
  const { sampleRate = 48000, seed, set = [], buses = [] } = options;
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
  put("bus_count", buses.length);
  put("buses", arena.words(buses.map((name) => arena.text(name))));
  put("stream_log", options.streamLog);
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

/**
 * Gives a reader for each kind of member.
 * @param {Arena} arena @param {string} type @param {number} address
 */
function membersOf(arena, type, address) {
  const view = arena.view(address);
  const at = layoutOf(arena, type);
  return {
    int: (/** @type {string} */ member) => view.getInt32(at(member), true),
    long: (/** @type {string} */ member) => Number(view.getBigInt64(at(member), true)),
    double: (/** @type {string} */ member) => view.getFloat64(at(member), true),
    flag: (/** @type {string} */ member) => view.getInt32(at(member), true) !== 0,
    text: (/** @type {string} */ member) => arena.module.UTF8ToString(view.getUint32(at(member), true)),
  };
}

/** @param {Arena} arena @param {number} address @returns {Moment} */
export function readMoment(arena, address) {
  const { int, long, double, text } = membersOf(arena, "moment", address);
  return {
    frame: long("frame"),
    beat: double("beat"),
    gain: double("gain"),
    pan: double("pan"),
    pitch: int("pitch"),
    group: int("group"),
    tones: int("tones"),
    track: text("track"),
    label: text("label"),
  };
}

/** @param {Arena} arena @param {number} address @returns {Status} */
export function readStatus(arena, address) {
  const { int, long, double, flag, text } = membersOf(arena, "status", address);
  return {
    voices: int("voices"),
    framesRendered: long("frames_rendered"),
    now: double("now"),
    hasFinished: flag("has_finished"),
    error: text("error"),
    bytesHeld: long("bytes_held"),
  };
}

/** @param {Arena} arena @param {number} address @returns {Parameter} */
export function readItem(arena, address) {
  const { double, flag, text } = membersOf(arena, "item", address);
  return {
    name: text("name"),
    low: double("low"),
    high: double("high"),
    start: double("start"),
    value: double("value"),
    isBuiltIn: flag("is_built_in"),
  };
}

/** @param {Arena} arena @param {number} address @returns {Position} */
export function readPosition(arena, address) {
  const { int, long, double, text } = membersOf(arena, "position", address);
  return {
    seconds: double("seconds"),
    beats: double("beats"),
    bar: long("bar"),
    beat: double("beat"),
    tempo: double("tempo"),
    numerator: int("numerator"),
    denominator: int("denominator"),
    chord: text("chord"),
    key: text("key"),
    scale: text("scale"),
    tones: int("tones"),
    section: text("section"),
    scenario: text("scenario"),
  };
}

/** @param {Arena} arena @param {number} address @returns {Meter} */
export function readMeter(arena, address) {
  const { double, text } = membersOf(arena, "meter", address);
  return {
    name: text("name"),
    peak: double("peak"),
    reduction: double("reduction"),
  };
}
