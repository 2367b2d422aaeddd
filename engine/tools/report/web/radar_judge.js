// The rules of a person's run. They repeat engine/radar/run.cpp, in whole microseconds and millionths.
/* global lapSlots */
/* exported Judge */
'use strict';

class Judge {
  /** @param {number[]} times When the beam passes each slot. @param {{slot: number, pitch: number}[]} enemies */
  constructor(times, enemies) {
    this.times = times;
    this.fresh = enemies.map(({ slot, pitch }) => ({ slot, pitch, misses: 0 }));
    /** @type {typeof this.fresh} */
    this.survivors = [];
    this.total = enemies.length;
    const busyLaps = new Set(enemies.map(({ slot }) => Math.floor(slot / lapSlots))).size;
    this.sinkingBurden = Math.max(8, Math.floor(2 * this.total / Math.max(1, busyLaps)));
    this.score = this.combo = this.bestCombo = this.destroyed = this.burden = this.waste = 0;
    /** @type {{t: number, slot?: number, pitch?: number, grade: string}[]} */
    this.news = [];
  }

  get isOutOfLaps() {
    return this.queue.length > 0 && this.queue[0].slot >= this.times.length;
  }

  /** From 0 at the surface to 1 on the sea bed. */
  get depth() {
    return this.isOutOfLaps ? 1 : this.draggedDepth;
  }

  get draggedDepth() {
    const half = 500000;
    const drag = Math.floor(half * (this.burden + this.waste) / this.sinkingBurden);
    return this.total === 0 ? 0 : Math.min(1, (half - Math.floor(half * this.destroyed / this.total) + drag) / 1e6);
  }

  /** The queue that holds the next enemy. */
  get queue() {
    const [fresh, survivor] = [this.fresh[0], this.survivors[0]];
    return fresh && (!survivor || fresh.slot < survivor.slot) ? this.fresh : this.survivors;
  }

  /** Nothing while the run goes on. */
  get ending() {
    if (this.draggedDepth === 1) return { name: 'sunk', reason: 'misses dragged it to the sea bed' };
    if (this.queue.length === 0) return { name: 'surfaced', reason: 'every enemy was hit' };
    return this.isOutOfLaps ? { name: 'sunk', reason: 'enemies were left four laps after the song' } : undefined;
  }

  /** Spares each enemy that has passed out of reach. @param {number} time */
  passTo(time) {
    while (!this.ending && this.times[this.queue[0].slot] + Judge.reach < time) {
      const enemy = this.queue.shift();
      this.combo = 0;
      ++this.burden;
      this.survivors.push({ ...enemy, slot: enemy.slot + lapSlots, misses: enemy.misses + 1 });
      this.news.push({ t: time / 1e6, slot: enemy.slot, grade: 'miss' });
    }
  }

  /** Times never decrease. @param {number} time */
  fire(time) {
    this.passTo(time);
    if (this.ending) return;
    const error = Math.abs(time - this.times[this.queue[0].slot]);
    if (error > Judge.reach) {
      this.combo = 0;
      ++this.waste;
      this.score = Math.max(0, this.score - 100);
      this.news.push({ t: time / 1e6, grade: 'nothing' });
      return;
    }
    const { slot, pitch, misses } = this.queue.shift();
    const rank = [25000, 50000].filter((limit) => error > limit).length;
    this.score += (300 - 100 * rank) * Math.min(4, 1 + Math.floor(this.combo / 10));
    this.bestCombo = Math.max(this.bestCombo, ++this.combo);
    this.burden -= misses;
    this.waste = Math.max(0, this.waste - 1);
    ++this.destroyed;
    this.news.push({ t: time / 1e6, slot, pitch, grade: ['perfect', 'great', 'good'][rank] });
  }
}
Judge.reach = 90000;
