import { CrosstownError } from "./error.js";

/** @typedef {import("./structs.js").Meter} Meter */

const badInput = -1;

/** The engine is ahead of what is heard, so this keeps its answers for each block until that has been played. */
export class Follower {
  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {{position: import("./structs.js").Position, score: import("./structs.js").Score, meters: Meter[]}[]} */
    this.unplayed = [];
    /** @type {Map<string, Meter> | undefined} They cost nothing until they are first taken. */
    this.meters = undefined;
  }

  /** @param {number} frames */
  render(frames) {
    const { engine } = this;
    const [position, score] = [engine.position(), engine.score()];
    const outputs = engine.renderBuses(frames);
    this.unplayed.push({ position, score, meters: this.meters ? engine.takeMeters() : [] });
    return outputs;
  }

  finishBlock() {
    const played = this.unplayed.shift();
    if (!played || !this.meters) return;
    for (const { name, peak, reduction } of played.meters) {
      const most = this.meters.get(name) || { peak, reduction };
      this.meters.set(name, { name, peak: Math.max(peak, most.peak), reduction: Math.max(reduction, most.reduction) });
    }
  }

  position() {
    return this.unplayed.length > 0 ? this.unplayed[0].position : this.engine.position();
  }

  score() {
    return this.unplayed.length > 0 ? this.unplayed[0].score : this.engine.score();
  }

  /** @param {string} name */
  parameter(name) {
    const { parameters } = this.score();
    const found = parameters.find((parameter) => parameter.name === name);
    if (found) return found.value;
    const names = parameters.map((parameter) => parameter.name).join(", ");
    throw new CrosstownError(`unknown parameter "${name}"; expected one of ${names}`, badInput);
  }

  takeMeters() {
    const taken = this.meters ? [...this.meters.values()] : this.engine.takeMeters();
    this.meters = new Map();
    return taken;
  }
}
