// The audio thread. It only copies blocks that the worker has rendered, so no loading or composing can hold it up.

class Playout extends AudioWorkletProcessor {
  constructor() {
    super();
    /** @type {import("./feed.js").Block[]} */
    this.blocks = [];
    /** Samples of the first block that have been played. */
    this.position = 0;
    this.isFlowing = false;
    this.isClosed = false;
    /** @type {MessagePort | undefined} */
    this.feed = undefined;
    this.port.onmessage = ({ ports: [feed] }) => {
      this.isClosed = !feed;
      this.feed = feed;
      if (feed) feed.onmessage = ({ data }) => this.blocks.push(data);
    };
  }

  /** @param {Float32Array[][]} _ @param {Float32Array[][]} outputs */
  process(_, [[left, right]]) {
    let frame = 0;
    while (frame < left.length && this.blocks.length > 0) {
      const { samples, moments, end } = this.blocks[0];
      if (this.position === 0 && moments.length > 0) this.port.postMessage({ moments });
      for (; frame < left.length && this.position < samples.length; ++frame) {
        left[frame] = samples[this.position++];
        right[frame] = samples[this.position++];
      }
      if (this.position < samples.length) break;
      this.finishBlock(samples.length / 2, end);
    }
    if (frame < left.length && this.isFlowing) this.port.postMessage({ isGap: true });
    this.isFlowing = frame === left.length;
    return !this.isClosed;
  }

  /** @param {number} frames @param {import("./feed.js").Block["end"]} end */
  finishBlock(frames, end) {
    this.blocks.shift();
    this.position = 0;
    if (this.feed) this.feed.postMessage(frames);
    if (!end) return;
    this.port.postMessage({ end });
    this.isFlowing = false;
    this.isClosed = true;
  }
}

registerProcessor("crosstown", Playout);
