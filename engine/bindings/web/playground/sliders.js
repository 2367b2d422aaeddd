/** @typedef {{name: string, low: number, high: number, start: number}} Range */
/** @typedef {(player: import("../index.js").Player) => Promise<boolean>} Move */

/** A slider for the tempo and for each parameter. One that has not been moved leaves the music to itself. */
export class Sliders {
  /** @param {HTMLElement} box @param {(move: Move) => void} onMove */
  constructor(box, onMove) {
    this.box = box;
    this.onMove = onMove;
    /** @type {Map<string, {row: HTMLElement, move?: Move}>} */
    this.rows = new Map();
  }

  /**
   * A slider whose range is as before keeps its place.
   * @param {{tempo: number, parameters: Range[]}} outline
   */
  show({ tempo, parameters }) {
    const ranges = [{ name: "tempo", low: 30, high: 200, start: tempo || 72 }, ...parameters];
    this.rows = new Map(ranges.map((range, index) => {
      const key = JSON.stringify(range);
      return [key, this.rows.get(key) || this.build(range, index === 0)];
    }));
    this.box.replaceChildren(...[...this.rows.values()].map(({ row }) => row));
  }

  clear() {
    this.rows.clear();
  }

  /** An edit brings its own tempo. */
  forgetTempo() {
    this.rows = new Map([...this.rows].slice(1));
  }

  /** What a new player must be told, to agree with the sliders. */
  moves() {
    return [...this.rows.values()].flatMap(({ move }) => (move ? [move] : []));
  }

  /** @param {Range} range @param {boolean} isTempo */
  build({ name, low, high, start }, isTempo) {
    const step = high - low >= 5 ? 1 : (high - low) / 100;
    const input = Object.assign(document.createElement("input"), { type: "range", name, min: low, max: high, step });
    input.valueAsNumber = start;
    const output = Object.assign(document.createElement("output"), { value: "auto" });
    /** @type {{row: HTMLElement, move?: Move}} */
    const slider = { row: document.createElement("label") };
    slider.row.append(name, input, output);
    input.oninput = () => {
      const value = input.valueAsNumber;
      output.value = input.value;
      slider.move = (player) => (isTempo ? player.set("music.tempo", value) : player.setParameter(name, value));
      this.onMove(slider.move);
    };
    return slider;
  }
}
