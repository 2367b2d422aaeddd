import { Follower } from "./follower.js";

/**
 * @typedef {object} Block
 * @property {Float32Array[]} outputs The samples of each of the node's outputs.
 * @property {import("./structs.js").Moment[]} moments
 * @property {{error: string}} [end] Only the last block has it.
 */

const blockFrames = 1024;

/** Keeps the worklet's queue full. The worklet answers each block with the frames that it has played. */
export class Feed {
  /**
   * @param {import("./engine.js").Engine} engine
   * @param {MessagePort} port
   * @param {{sampleRate: number, latency: number, loadSeconds: number}} timing
   */
  constructor(engine, port, { sampleRate, latency, loadSeconds }) {
    this.engine = engine;
    this.follower = new Follower(engine);
    this.port = port;
    this.sampleRate = sampleRate;
    this.latency = latency;
    this.longestLoad = loadSeconds;
    this.queued = 0;
    this.hasEnded = false;
    port.onmessage = ({ data: frames }) => {
      this.queued -= frames;
      this.follower.finishBlock();
      this.fill(latency);
    };
  }

  /** @param {number} seconds */
  fill(seconds) {
    while (!this.hasEnded && this.queued < seconds * this.sampleRate) {
      const outputs = this.follower.render(blockFrames);
      const { hasFinished, error } = this.engine.status();
      /** @type {Block} */
      const block = { outputs, moments: this.engine.poll(), end: hasFinished ? { error } : undefined };
      this.port.postMessage(block, outputs.map(({ buffer }) => buffer));
      this.queued += blockFrames;
      this.hasEnded = hasFinished;
    }
  }

  restart() {
    this.cover(() => this.engine.restart());
    this.hasEnded = false;
    this.fill(this.latency);
  }

  /**
   * Nothing is rendered while sounds are built, so this first sends enough for twice the longest load so far.
   * @template T @param {() => T} work
   */
  cover(work) {
    this.fill(this.latency + Math.max(1, 2 * this.longestLoad));
    const start = performance.now();
    try {
      return work();
    } finally {
      this.longestLoad = Math.max(this.longestLoad, (performance.now() - start) / 1000);
    }
  }
}
