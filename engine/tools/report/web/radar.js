// Shows the run that the page was written with, at any time. The figures are the program's own.
/* global addRow, byId, clamp, clockText, countUpTo, drawGauge, drawScope, element, lapSlots, lines */
/* global percentText, revealScope, Transport */
/* exported replay */
'use strict';

const replay = (() => {
  const [header, summary, survey] = ['header', 'summary', 'survey'].map((type) => lines(type)[0]);
  const burstSeconds = 0.45;
  const byTime = (a, b) => a.t - b.t;
  const [{ reason, is_automatic: isAutomatic }] = lines('game');
  const shotNumber = (shot) => shot.lap * lapSlots + shot.slot;
  const strays = lines('stray').map(({ t }) => ({ t, slot: slotAt(t), grade: 'nothing' }));
  const shots = [...lines('hit'), ...lines('miss'), ...strays].sort(byTime);
  const labelled = lines('beat').filter((beat) => typeof beat.payload === 'string');
  const labels = [...lines('marker'), ...labelled.map((beat) => ({ t: beat.t, label: beat.payload }))].sort(byTime);
  // However densely they are written, the dial flashes at most twice a second.
  const blasts = [];
  for (const { t, label } of labels) {
    if (label === 'expl' && !(blasts.length > 0 && t < blasts[blasts.length - 1].t + 0.5)) blasts.push({ t });
  }
  const enemies = new Map(lines('beat').filter((beat) => beat.spawned).map((beat) =>
    [beat.id, { slot: shotNumber(beat), destroyed: Infinity }]));
  for (const hit of lines('hit')) enemies.get(hit.enemy).destroyed = hit.t + hit.error;

  /** @param {number} seconds */
  function slotAt(seconds) {
    const points = lines('beam');
    const index = clamp(countUpTo(points, seconds), 1, points.length - 1);
    const [from, to] = [points[index - 1], points[index]];
    return from.slot + (to.slot - from.slot) * (seconds - from.t) / (to.t - from.t || 1);
  }

  /** @param {number} seconds @param {number} played The time up to which shots count. */
  function enemiesAt(seconds, played) {
    const warningSlots = 32;
    const beam = slotAt(summary.ending === 'sunk' ? Math.min(seconds, summary.end) : seconds);
    const piles = new Array(lapSlots).fill(0);
    const seen = [];
    for (const { slot, destroyed } of enemies.values()) {
      if (slot > beam + warningSlots) break;
      if (destroyed <= played) continue;
      const presence = clamp((beam + warningSlots - slot) / 8, 0, 1);
      seen.push({ slot, presence, pile: piles[slot % lapSlots]++, isMissed: slot < beam - 1 });
    }
    return seen;
  }

  /** @param {number} seconds */
  function blastAgeAt(seconds) {
    const blast = blasts[countUpTo(blasts, seconds) - 1];
    return blast ? (seconds - blast.t) / burstSeconds : 1;
  }

  /** @param {number} seconds */
  function draw(seconds) {
    if (document.body.classList.contains('playing')) return;
    // Until it has begun to play, even a shot at 0 s is still to come.
    const played = seconds > 0 ? seconds : -1;
    const state = lines('standing')[Math.max(0, countUpTo(lines('standing'), played) - 1)];
    const hasEnded = played >= summary.end;
    const label = labels[countUpTo(labels, seconds) - 1];
    const slot = slotAt(seconds);
    drawScope({
      slot,
      enemies: enemiesAt(seconds, played),
      bursts: shots.slice(countUpTo(shots, seconds - burstSeconds), countUpTo(shots, played))
        .map((shot) => ({ slot: shot.slot, grade: shot.grade, age: (seconds - shot.t) / burstSeconds })),
      blastAge: blastAgeAt(seconds),
      ending: hasEnded && shots.length > 0 ? summary.ending : '',
    });
    byId('whose').textContent = `Replay of ${isAutomatic ? 'the automatic player' : 'a player'}'s run`;
    byId('why').textContent = hasEnded ? `It ended because ${reason}.` : '';
    drawGauge(state.depth);
    for (const name of ['score', 'combo', 'survivors']) byId(name).textContent = state[name];
    byId('depth').textContent = percentText(state.depth);
    const whole = Math.floor(slot + 1e-4);
    byId('beam').textContent = `lap ${Math.floor(whole / lapSlots)}, slot ${whole % lapSlots}`;
    byId('label').textContent = label ? label.label : '–';
  }

  const transport = new Transport(survey.length, draw);
  // A person's run has no skill, and its key lists every shot.
  byId('subtitle').textContent = [`Seed ${survey.seed}`, isAutomatic && `skill ${header.skill}`,
    `${summary.ending} with ${summary.score}`, isAutomatic && `key ${summary.key}`].filter(Boolean).join(' · ');
  const seeds = survey.runs === 1 ? '1 seed' : `${survey.runs} seeds`;
  byId('survey').textContent = `The automatic player, lap by lap, over ${seeds}`;
  for (const lap of lines('lap')) {
    const jump = element('button', clockText(lap.t + 0.5));
    jump.onclick = () => { transport.seek(lap.t); revealScope(); };
    jump.disabled = lap.t > survey.length;
    addRow(byId('laps'), [jump, lap.lap, lap.beats, lap.enemies.toFixed(1), lap.rate.toFixed(2),
      lap.hit === null ? '–' : percentText(lap.hit), lap.survivors.toFixed(1), percentText(lap.depth),
      percentText(lap.sunk)]);
  }
  return { transport, slotAt, blastAgeAt };
})();
