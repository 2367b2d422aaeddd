// The C API in JavaScript's terms. Every call runs on the caller's thread, and returns when it is done.
import { Arena, bytesOf } from "./arena.js";
import instantiate from "./crosstown.js";
import { CrosstownError } from "./error.js";
import { wasmAddress } from "./neighbours.js";
import {
  blank, readItem, readMeter, readMoment, readPosition, readStatus, writeFields, writeOptions,
} from "./structs.js";

/** @typedef {import("./crosstown.js").Module} Module */
/** @typedef {import("./structs.js").Options} Options */
/** @typedef {import("./structs.js").Fields} Fields */

/** Fetches and compiles the WebAssembly. */
export async function load() {
  const address = wasmAddress();
  const isFileInNode = address.protocol === "file:" && "process" in globalThis;
  const wasmBinary = isFileInNode ? await readInNode(address) : undefined;
  return new Library(await instantiate({ locateFile: () => address.href, wasmBinary }));
}

/**
 * Bundlers must not follow this import. Vite cannot build a worker that has a dynamic one which it can see.
 * @param {URL} address @returns {Promise<Uint8Array>}
 */
async function readInNode(address) {
  const name = ["node", "fs/promises"].join(":");
  const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  return readFile(address);
}

export class Library {
  /** @param {Module} module */
  constructor(module) {
    /** @private */
    this.module = module;
    this.version = module.UTF8ToString(module._crosstown_version());
  }

  /** The YAML of each built-in scenario, by its name. */
  builtIns() {
    const { module } = this;
    /** @type {Record<string, string>} */
    const texts = {};
    for (let index = 0, name; (name = module._crosstown_built_in(index)); ++index)
      texts[module.UTF8ToString(name)] = module.UTF8ToString(module._crosstown_built_in_text(name));
    return texts;
  }

  /**
   * Gives an engine that has started.
   * @param {string} scenario A built-in name or a path. @param {Options} options
   */
  create(scenario, options = {}) {
    return new Engine(this.module, scenario, options);
  }
}

/** A call that steers the music gives false if the queue is full or the piece has ended. */
export class Engine {
  /** @param {Module} module @param {string} scenario @param {Options} options */
  constructor(module, scenario, options) {
    const { files, warn = console.warn } = options;
    /** @private */
    this.module = module;
    /** @private */
    this.handle = 0;
    /** @private */
    this.busCount = (options.buses || []).length;
    /** @private @type {Set<string>} */
    this.watched = new Set();
    /** @private */
    this.lastFile = new Arena(module);
    /** @private */
    this.callbacks = {
      read: files ? module.addFunction(readerOf(files, this.lastFile), "iiiii") : 0,
      warn: module.addFunction((_, message) => warnSafely(warn, module.UTF8ToString(message)), "vii"),
    };
    const arena = new Arena(module);
    try {
      const handle = arena.zeros(4);
      this.check(module._crosstown_create(arena.text(scenario), writeOptions(arena, options, this.callbacks), handle));
      this.handle = arena.view(handle).getUint32(0, true);
      this.call("start");
    } catch (fault) {
      this.destroy();
      throw fault;
    } finally {
      arena.free();
    }
  }

  /**
   * Composes and gives the next frames, with left and right in turn.
   * @param {number} frames
   */
  render(frames) {
    return this.renderBlocks(frames, 0)[0];
  }

  /**
   * In place of `render`. It gives what is in none of the options' `buses`, and then a block for each of them.
   * @param {number} frames
   */
  renderBuses(frames) {
    return this.renderBlocks(frames, this.busCount);
  }

  /** Plays the first scenario again from its opening, and time counts from 0 again. */
  restart() {
    this.call("restart");
  }

  /**
   * The next block has this rate, and the music goes on from the same place.
   * @param {number} hertz
   */
  setSampleRate(hertz) {
    this.call("set_sample_rate", () => [hertz]);
  }

  /** @param {string} name @param {number} value */
  setParameter(name, value) {
    return this.call("set_parameter", (arena) => [arena.text(name), value]);
  }

  /** @param {string} name @param {Fields} fields */
  signal(name, fields = {}) {
    return this.call("signal", (arena) => [arena.text(name), ...writeFields(arena, fields)]);
  }

  /**
   * An event at a time that never decreases.
   * @param {number} seconds @param {string} type @param {Fields} fields
   */
  post(seconds, type, fields = {}) {
    return this.call("post", (arena) => [seconds, arena.text(type), ...writeFields(arena, fields)]);
  }

  /** @param {string} json One line of an event log. */
  postLine(json) {
    return this.call("post_line", (arena) => [arena.text(json)]);
  }

  /**
   * @param {string} key Any under music, layers, mix, buses or snapshots.
   * @param {string | number | boolean} value Read as YAML.
   */
  set(key, value) {
    return this.call("set", (arena) => [arena.text(key), arena.text(String(value))]);
  }

  /**
   * It takes effect on a bar line.
   * @param {string} section
   */
  enter(section) {
    return this.call("enter", (arena) => [arena.text(section)]);
  }

  /**
   * It takes effect on a bar line.
   * @param {string} scenario
   */
  changeScenario(scenario) {
    return this.call("change_scenario", (arena) => [arena.text(scenario)]);
  }

  /**
   * A new version of the scenario that is playing, which goes on from the same section and bar.
   * @param {string | Uint8Array | ArrayBuffer} source Its YAML, or a file from `crosstown pack`.
   */
  edit(source) {
    if (typeof source === "string") return this.call("edit", (arena) => [arena.text(source)]);
    const bytes = bytesOf(source);
    if (bytes.length === 0) throw new TypeError("expected text, or the bytes of a file");
    return this.call("edit_bytes", (arena) => [arena.bytes(bytes), bytes.length]);
  }

  /**
   * Loads a scenario now, so that changing to it takes no time, and holds it until it is unloaded.
   * @param {string} scenario
   */
  prepare(scenario) {
    this.call("prepare", (arena) => [arena.text(scenario)]);
  }

  /** @param {string} scenario */
  unload(scenario) {
    this.call("unload", (arena) => [arena.text(scenario)]);
  }

  /** @param {string} name A layer, a sound, "beat", "bar", "harmony", "section" or "scenario". */
  watch(name) {
    if (!this.watched.has(name)) this.call("watch", (arena) => [arena.text(name), 0]);
    this.watched.add(name);
  }

  /** The watched moments that have been rendered since the last call. */
  poll() {
    return this.list("poll", "moment", readMoment, () => []);
  }

  status() {
    return this.struct("status", readStatus);
  }

  /** Where the music is, at the next frame that will be rendered. */
  position() {
    return this.struct("position", readPosition);
  }

  /** @returns {import("./structs.js").Score} */
  score() {
    // The lists are numbered as in crosstown.h.
    const items = (/** @type {number} */ list) => this.list("get_item", "item", readItem, (index) => [list, index]);
    const [signals, sections, layers, buses] = [1, 2, 3, 4].map((list) => items(list).map(({ name }) => name));
    return { parameters: items(0), signals, sections, layers, buses };
  }

  /**
   * Its value at the next frame that will be rendered.
   * @param {string} name
   */
  parameter(name) {
    return this.using((arena) => {
      const value = arena.zeros(8);
      this.call("get_parameter", () => [arena.text(name), value]);
      return arena.view(value).getFloat64(0, true);
    });
  }

  /** How each layer, each bus and the mix have been since the last call. The first starts them, and gives none. */
  takeMeters() {
    return this.list("take_meter", "meter", readMeter, (index) => [index]);
  }

  /** With `streamLog`: the whole lines that the recording has gained since the last call. */
  takeLog() {
    return new TextDecoder().decode(this.bytesFrom("take_log"));
  }

  /** With `record`: the event log of all that the engine was told. */
  recording() {
    return new TextDecoder().decode(this.bytesFrom("recording"));
  }

  /** Bytes from which a later engine can go on. */
  save() {
    return this.bytesFrom("save");
  }

  /** Frees its memory, which the garbage collector cannot do. */
  destroy() {
    this.module._crosstown_destroy(this.handle);
    for (const callback of Object.values(this.callbacks).filter(Boolean)) this.module.removeFunction(callback);
    this.lastFile.free();
    this.handle = this.callbacks.read = this.callbacks.warn = 0;
  }

  /** @private @param {number} frames @param {number} busCount */
  renderBlocks(frames, busCount) {
    if (!Number.isInteger(frames) || frames < 0) throw new RangeError("frames: expected a whole number from 0");
    return this.using((arena) => {
      const [rest, ...buses] = Array.from({ length: 1 + busCount }, () => arena.zeros(8 * frames + 1));
      if (busCount > 0) this.call("render_buses_offline", () => [rest, arena.words(buses), frames]);
      else this.call("render_offline", () => [rest, frames]);
      return [rest, ...buses].map((block) => new Float32Array(this.module.HEAPU8.buffer, block, 2 * frames).slice());
    });
  }

  /** @private @template T @param {string} type @param {(arena: Arena, address: number) => T} read @returns {T} */
  struct(type, read) {
    return this.using((arena) => {
      const address = blank(arena, type);
      this.call(`get_${type}`, () => [address]);
      return read(arena, address);
    });
  }

  /**
   * Makes a call that fills a struct, until it has no more.
   * @private @template T @param {string} name @param {string} type @param {(arena: Arena, address: number) => T} read
   * @param {(index: number) => number[]} values @returns {T[]}
   */
  list(name, type, read, values) {
    return this.using((arena) => {
      const address = blank(arena, type);
      /** @type {T[]} */
      const all = [];
      while (this.call(name, () => [...values(all.length), address])) all.push(read(arena, address));
      return all;
    });
  }

  /** @private @param {string} name */
  bytesFrom(name) {
    return this.using((arena) => {
      const pair = arena.zeros(8);
      this.call(name, () => [pair, pair + 4]);
      const [address, size] = new Uint32Array(this.module.HEAPU8.buffer, pair, 2);
      return this.module.HEAPU8.slice(address, address + size);
    });
  }

  /** @private @param {string} name @param {(arena: Arena) => number[]} values @returns {boolean} */
  call(name, values = () => []) {
    return this.using((arena) => this.check(this.module[`_crosstown_${name}`](this.handle, ...values(arena))));
  }

  /** @private @param {number} result */
  check(result) {
    if (result < 0) throw new CrosstownError(this.module.UTF8ToString(this.module._crosstown_last_error()), result);
    return result === 0;
  }

  /** @private @template T @param {(arena: Arena) => T} work @returns {T} */
  using(work) {
    const arena = new Arena(this.module);
    try {
      return work(arena);
    } finally {
      arena.free();
    }
  }
}

/** @param {NonNullable<Options["files"]>} files @param {Arena} arena @returns {(...values: number[]) => number} */
function readerOf(files, arena) {
  const contents = new Map(Object.entries(files).map(([path, content]) => [path, bytesOf(content)]));
  return (_, path, bytesOut, sizeOut) => {
    const bytes = contents.get(arena.module.UTF8ToString(path));
    if (!bytes) return 0;
    arena.free();
    const address = arena.bytes(bytes);
    arena.view(bytesOut).setUint32(0, address, true);
    arena.view(sizeOut).setUint32(0, bytes.length, true);
    return 1;
  };
}

/**
 * A JavaScript exception must not unwind the engine.
 * @param {(message: string) => void} warn @param {string} text
 */
function warnSafely(warn, text) {
  try {
    warn(text);
  } catch (fault) {
    console.error(fault);
  }
}
