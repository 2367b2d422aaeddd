import { CrosstownError } from "./error.js";
import { startWorker, workletAddress } from "./neighbours.js";

/** @typedef {import("./structs.js").Fields} Fields */

/**
 * @typedef {object} LiveOptions
 * @property {number} [latency] Seconds of audio to keep rendered ahead, from 0.05 to 10. The default is 0.25.
 * @property {string[]} [watch] The layers, sounds, "beat", "bar" and so on that `onMoment` is told of.
 * @property {(moment: import("./structs.js").Moment) => void} [onMoment] Called as the block that holds it is played.
 * @property {(error: string) => void} [onEnd] Called when the piece is over. The error is "" unless the engine failed.
 */

/** @typedef {Omit<import("./structs.js").Options, "sampleRate"> & LiveOptions} PlayerOptions */

/** Live music in a page: an engine in a worker, heard through `node`. Its calls are those of `Engine`. */
export class Player {
  /**
   * Connect its `node` to hear it. After the first output, that has one for each of the options' `buses`.
   * @param {AudioContext} context @param {string} scenario A built-in name or a path. @param {PlayerOptions} options
   */
  static async create(context, scenario, options = {}) {
    const { onMoment = () => {}, onEnd = () => {}, warn = console.warn, latency = 0.25, ...plain } = options;
    if (!(latency >= 0.05 && latency <= 10)) throw new RangeError("latency: expected 0.05 to 10 seconds");
    if (!context.audioWorklet) throw new Error("an AudioWorklet needs a page from https or localhost");
    await context.audioWorklet.addModule(workletAddress().href);
    const player = new Player(context, 1 + (plain.buses || []).length, { onMoment, onEnd, warn });
    const { port1, port2 } = new MessageChannel();
    try {
      const values = [scenario, { ...plain, latency, sampleRate: context.sampleRate }];
      player.version = await player.ask("open", values, [port1]);
    } catch (fault) {
      player.close();
      throw fault;
    }
    player.node.port.postMessage("feed", [port2]);
    return player;
  }

  /**
   * @private
   * @param {AudioContext} context @param {number} numberOfOutputs
   * @param {Required<Pick<PlayerOptions, "onMoment" | "onEnd" | "warn">>} listeners
   */
  constructor(context, numberOfOutputs, { onMoment, onEnd, warn }) {
    const outputChannelCount = Array(numberOfOutputs).fill(2);
    this.node = new AudioWorkletNode(context, "crosstown", { numberOfInputs: 0, numberOfOutputs, outputChannelCount });
    /** The engine's release, such as "0.3.0". */
    this.version = "";
    /** How many times the audio has run dry. */
    this.gaps = 0;
    /** @private @type {Map<number, {resolve: (result: any) => void, reject: (fault: Error) => void}>} */
    this.waiting = new Map();
    /** @private */
    this.asked = 0;
    /** @private */
    this.isClosed = false;
    /** @private */
    this.worker = startWorker();
    this.worker.onmessage = ({ data }) => ("warning" in data ? warn(data.warning) : this.settle(data));
    this.worker.onerror = ({ message }) => {
      const reason = message || "the engine's worker could not be loaded";
      this.shut(reason);
      onEnd(reason);
    };
    this.node.port.onmessage = ({ data: { moments = [], isGap, end } }) => {
      if (isGap) this.gaps += 1;
      for (const moment of moments) onMoment(moment);
      if (end) onEnd(end.error);
    };
  }

  /** @param {string} name @param {number} value @returns {Promise<boolean>} */
  setParameter(name, value) {
    return this.ask("setParameter", [name, value]);
  }

  /** @param {string} name @param {Fields} fields @returns {Promise<boolean>} */
  signal(name, fields = {}) {
    return this.ask("signal", [name, fields]);
  }

  /** @param {number} seconds @param {string} type @param {Fields} fields @returns {Promise<boolean>} */
  post(seconds, type, fields = {}) {
    return this.ask("post", [seconds, type, fields]);
  }

  /** @param {string} key @param {string | number | boolean} value @returns {Promise<boolean>} */
  set(key, value) {
    return this.ask("set", [key, value]);
  }

  /** @param {string} section @returns {Promise<boolean>} */
  enter(section) {
    return this.ask("enter", [section]);
  }

  /** @param {string} scenario @returns {Promise<boolean>} */
  changeScenario(scenario) {
    return this.ask("changeScenario", [scenario]);
  }

  /**
   * A fault rejects it, and the music plays on.
   * @param {string | Uint8Array | ArrayBuffer} source @returns {Promise<boolean>}
   */
  edit(source) {
    return this.ask("edit", [source]);
  }

  /** @param {string} scenario @returns {Promise<void>} */
  prepare(scenario) {
    return this.ask("prepare", [scenario]);
  }

  /** @param {string} scenario @returns {Promise<void>} */
  unload(scenario) {
    return this.ask("unload", [scenario]);
  }

  /**
   * It also works after the end.
   * @returns {Promise<void>}
   */
  restart() {
    return this.ask("restart", []);
  }

  /**
   * Adds to the names that `onMoment` is told of.
   * @param {string} name @returns {Promise<void>}
   */
  watch(name) {
    return this.ask("watch", [name]);
  }

  /** @returns {Promise<import("./structs.js").Status>} */
  status() {
    return this.ask("status", []);
  }

  /**
   * This and the next three tell of what the node is playing, although the engine is further on.
   * @returns {Promise<import("./structs.js").Position>}
   */
  position() {
    return this.ask("position", []);
  }

  /** @returns {Promise<import("./structs.js").Score>} */
  score() {
    return this.ask("score", []);
  }

  /** @param {string} name @returns {Promise<number>} */
  parameter(name) {
    return this.ask("parameter", [name]);
  }

  /** @returns {Promise<import("./structs.js").Meter[]>} */
  takeMeters() {
    return this.ask("takeMeters", []);
  }

  /** @returns {Promise<string>} */
  takeLog() {
    return this.ask("takeLog", []);
  }

  /** @returns {Promise<string>} */
  recording() {
    return this.ask("recording", []);
  }

  /** @returns {Promise<Uint8Array>} */
  save() {
    return this.ask("save", []);
  }

  /** Stops at once, and ends the worker. */
  close() {
    this.shut("the player is closed");
  }

  /** @private @param {string} reason */
  shut(reason) {
    this.isClosed = true;
    this.worker.terminate();
    this.node.port.onmessage = null;
    this.node.port.postMessage("close");
    this.node.disconnect();
    for (const { reject } of this.waiting.values()) reject(new Error(reason));
    this.waiting.clear();
  }

  /** @private @param {string} method @param {unknown[]} values @param {MessagePort[]} ports @returns {Promise<any>} */
  ask(method, values, ports = []) {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new Error("the player is closed");
      this.worker.postMessage({ id: ++this.asked, method, values }, ports);
      this.waiting.set(this.asked, { resolve, reject });
    });
  }

  /** @private @param {{id: number, result: unknown, fault?: {message: string, code?: number}}} answer */
  settle({ id, result, fault }) {
    const call = this.waiting.get(id);
    if (!call) return;
    this.waiting.delete(id);
    if (!fault) call.resolve(result);
    else call.reject(fault.code ? new CrosstownError(fault.message, fault.code) : new Error(fault.message));
  }
}
