// What the game said to the score: parameters, signals, settings and pauses.
/* global groupBy, clamp, events, latest, rangeOf, sameName, countUpTo */
/* exported Calls */
'use strict';

/**
 * A point of a parameter's curve, whose value is null while the scenario has no such parameter.
 * @typedef {{t: number, value: number|null}} Point
 */

class Calls {
  /** @param {any} score @param {any} form @param {boolean} hasCity */
  constructor(score, form, hasCity) {
    this.hasCity = hasCity;
    this.score = score;
    this.form = form;
    this.parameters = this.readParameters();
    this.signals = this.readSignals();
    this.settings = this.withBeats(events('set'));
    this.requests = this.withBeats(events('section', 'try_transition', 'loop_bars'));
    this.pauses = this.readPauses();
  }

  /** @param {any[]} items */
  withBeats(items) {
    return items.map((item) => ({ ...item, beat: this.score.beatOf(item.t) }));
  }

  /** Those that the game moved, or that a section waits for. */
  readParameters() {
    const changes = groupBy(this.score.timed('parameter'), (change) => change.name);
    const outlines = [...new Set(this.form.scenarios.map(({ outline }) => outline))];
    const terms = groupBy(outlines.flatMap((outline) => outline.terms), (term) => term.parameter);
    return [...new Set([...terms.keys(), ...changes.keys()])].map((name) => {
      const moves = changes.get(name) || [];
      const points = this.form.scenarios.flatMap((scenario) => this.curveIn(scenario, name, moves));
      const values = points.map(({ value }) => value).filter((value) => value !== null);
      const ends = outlines.map(({ parameters }) => parameters.get(name)).filter(Boolean)
        .flatMap(({ low, high }) => [low, high]);
      const named = (terms.get(name) || []).flatMap((term) => [term.low, term.high]).filter((end) => end !== null);
      // The range of one that follows the city is far more than a short game uses.
      const isCounted = moves.length === 0 && new Set(values).size > 1;
      const [low, high] = rangeOf([...(isCounted ? named : ends), ...values]);
      const thresholds = named.filter((value) => value >= low && value <= high && !ends.includes(value));
      return { name, moves, points, low, high, thresholds: [...new Set(thresholds)], isKnown: values.length > 0 };
    }).filter(({ isKnown }) => isKnown);
  }

  /** @param {any} scenario @param {string} name @param {any[]} moves @returns {Point[]} */
  curveIn({ t, end, outline }, name, moves) {
    const parameter = outline.parameters.get(name);
    if (!parameter) return [{ t, value: null }];
    const own = moves.filter((move) => move.t >= t && move.t < end);
    const given = events('parameter').filter((event) => event.t < t && sameName(event.name, name)).pop();
    const points = [{ t, value: given ? clamp(given.value, parameter.low, parameter.high) : parameter.start }];
    if (points[0].value === null) points.push(...this.cityCurve(name, t, own.length > 0 ? own[0].t : end));
    const cutAt = (seconds) => {
      const value = Calls.valueAt(points, seconds);
      points.length = countUpTo(points, seconds);
      points.push({ t: seconds, value });
    };
    for (const move of own) {
      cutAt(move.t);
      points.push({ t: move.t + parameter.glide, value: move.value });
    }
    cutAt(end);
    return points;
  }

  /**
   * The log gives most of the city's own parameters once a game hour. With no city, they stay at 0.
   * @param {string} name @param {number} from @param {number} to
   */
  cityCurve(name, from, to) {
    if (!this.hasCity) return [{ t: from, value: 0 }];
    return this.score.timed('city').filter((hour) => hour.t >= from && hour.t < to && name in hour)
      .map((hour) => ({ t: hour.t, value: Number(hour[name]) }));
  }

  /** @param {Point[]} points @param {number} seconds */
  static valueAt(points, seconds) {
    const index = Math.max(1, countUpTo(points, seconds));
    const [from, to] = [points[index - 1], points[index]];
    if (!to || from.value === null || to.value === null) return from.value;
    return from.value + (to.value - from.value) * (seconds - from.t) / (to.t - from.t);
  }

  /** The log has those that the score took up, from the game or not, and the events have all that the game sent. */
  readSignals() {
    const tick = 0.002;
    const heard = this.score.timed('signal').map((signal) => ({ ...signal, isHeard: true }));
    const unheard = this.withBeats(events('signal')).filter((sent) => {
      const near = heard.slice(countUpTo(heard, sent.t - tick), countUpTo(heard, sent.t + tick));
      const answer = near.find((signal) => !signal.told && sameName(signal.name, sent.name));
      if (answer) answer.told = sent.told;
      return !answer;
    });
    return heard.concat(unheard).sort((a, b) => a.t - b.t);
  }

  /** A live engine's log also says how long it stood still, just after the fade. */
  readPauses() {
    const pauses = this.score.timed('pause');
    for (const { at, length } of events('live_standstill')) {
      const pause = latest(pauses, at);
      if (pause) pause.length = (pause.length || 0) + length;
    }
    return pauses;
  }
}
