const colours = ["#e4572e", "#2e86ab", "#e9a820", "#3fa34d", "#8e5bc2", "#e0569b", "#17b3a3", "#8a6f4d"];
const shownSeconds = 8;

/** Draws the notes and bar lines of the last few seconds, with high notes at the top and drums at the foot. */
export class Roll {
  /** @param {HTMLCanvasElement} canvas @param {() => number} clock In seconds, which stand still in a pause. */
  constructor(canvas, clock) {
    this.canvas = canvas;
    this.clock = clock;
    /** @type {{time: number, moment: import("../index.js").Moment}[]} */
    this.marks = [];
    /** @type {string[]} */
    this.layers = [];
    this.isDue = false;
    this.stillFrames = 0;
  }

  /** @param {import("../index.js").Moment} moment */
  add(moment) {
    const time = this.clock();
    while (this.marks.length > 0 && this.marks[0].time < time - shownSeconds) this.marks.shift();
    if (!this.layers.includes(moment.track)) this.layers.push(moment.track);
    this.marks.push({ time, moment });
    this.wake();
  }

  wake() {
    if (this.isDue) return;
    this.isDue = true;
    const asked = this.clock();
    requestAnimationFrame(() => {
      this.isDue = false;
      this.draw();
      // The audio clock moves in steps, so a frame in which it stood still is not yet a pause.
      this.stillFrames = this.clock() === asked ? this.stillFrames + 1 : 0;
      if (this.stillFrames < 30) this.wake();
    });
  }

  draw() {
    const { canvas } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    const now = this.clock();
    for (const { time, moment: { track, pitch } } of this.marks) {
      const age = now - time;
      const x = (width - 20) * (1 - age / shownSeconds);
      if (track === "bar") {
        pen.fillStyle = "#8884";
        pen.fillRect(x, 0, 1, height);
        continue;
      }
      const rise = pitch < 0 ? 0 : Math.min(1, Math.max(0, (pitch - 24) / 76));
      pen.fillStyle = `${colours[this.layers.indexOf(track) % colours.length]}d0`;
      pen.beginPath();
      pen.arc(x, height - 10 - rise * (height - 20), 3.5 + 5 * Math.exp(-6 * age), 0, 2 * Math.PI);
      pen.fill();
    }
  }
}
