// The audio thread. It only copies blocks that the worker has rendered, so no loading or composing can hold it up.

class Playout extends AudioWorkletProcessor {
  constructor() {
    super();
    /** @type {import("./feed.js").Block[]} */
    this.blocks = [];
    /** Frames of the first block that have been played. */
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
  process(_, outputs) {
    const { length } = outputs[0][0];
    let frame = 0;
    while (frame < length && this.blocks.length > 0) {
      const { outputs: sources, moments, end } = this.blocks[0];
      if (this.position === 0 && moments.length > 0) this.port.postMessage({ moments });
      const frames = Math.min(length - frame, sources[0].length / 2 - this.position);
      for (let index = 0; index < sources.length; ++index) this.copy(sources[index], outputs[index], frame, frames);
      frame += frames;
      this.position += frames;
      this.isFlowing = true;
      if (2 * this.position === sources[0].length) this.finishBlock(end);
    }
    if (frame < length && this.isFlowing) this.port.postMessage({ isGap: true });
    if (frame < length) this.isFlowing = false;
    return !this.isClosed;
  }

  /** @param {Float32Array} samples @param {Float32Array[]} sides @param {number} start @param {number} frames */
  copy(samples, sides, start, frames) {
    for (let side = 0; side < sides.length; ++side) {
      for (let at = 0; at < frames; ++at) sides[side][start + at] = samples[2 * (this.position + at) + side];
    }
  }

  /** @param {import("./feed.js").Block["end"]} end */
  finishBlock(end) {
    this.blocks.shift();
    if (this.feed) this.feed.postMessage(this.position);
    this.position = 0;
    if (!end) return;
    this.port.postMessage({ end });
    this.isFlowing = false;
  }
}

registerProcessor("crosstown", Playout);
