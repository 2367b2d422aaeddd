// Lets a person play the chart, or watch a run from a link.
/* global beep, board, byId, clamp, drawGauge, drawScope, element, Judge, lapSlots, lines, neon, percentText */
/* global linkTo, remembered, replay, revealScope, SongClock */
/* exported game */
'use strict';

const game = (() => {
  const [{ times, audio, audio_name: audioName }] = lines('game');
  const clock = new SongClock(audio, () => {
    const cause = audio ? `${audioName} is not beside this page, or cannot be played` : 'There is no audio';
    byId('silence').textContent = `${cause}, so a dive has no music.`;
  });
  const countBeat = clamp((times[4] || 0) / 1e6, 0.4, 0.8);
  const chosen = () => lines('chart').find((chart) => chart.difficulty === byId('difficulty').value);
  /** @param {{enemies: number[]}} chart */
  const judgeOf = (chart) => new Judge(times, chart.enemies.map((id) => lines('beat')[id])
    .map(({ lap, slot, pitch }) => ({ slot: lap * lapSlots + slot, pitch })));

  /** Shots are whole milliseconds. `script` holds those still to come in a run that is being watched.
   * @type {{chart: any, judge: Judge, shots: number[], script?: number[], passed: number, by?: string}|undefined} */
  let run;
  /** @type {{start: number, errors: number[]}|undefined} */
  let calibration;
  const isGoing = () => Boolean(run) && !run.judge.ending && clock.origin !== undefined;
  /** @param {number} stamp */
  const playerTime = (stamp) => Math.round(1000 * clock.at(stamp)) - (run.script ? 0 : remembered('latency') || 0);

  /** @param {number} seconds */
  function countIn(seconds) {
    for (let beat = 0; beat < 4; ++beat) beep(beat === 0 ? 84 : 79, 0.15, beat * countBeat);
    clock.start(seconds, 4 * countBeat);
    byId('hold').textContent = 'Pause';
    byId('why').textContent = '';
  }

  /** Shows the start of a run, which waits there. @param {any} chart @param {number[]} [script] */
  function prepare(chart, script) {
    replay.transport.setPlaying(false);
    clock.stop();
    document.body.className = script ? 'playing watching' : 'playing';
    byId('result').hidden = true;
    /** @type {HTMLElement} */ (document.activeElement).blur();
    calibration = undefined;
    run = { chart, judge: judgeOf(chart), shots: [], script, passed: 0 };
    draw();
    revealScope();
  }

  function dive() {
    forgetLink();
    prepare(chosen());
    byId('whose').textContent = `Your run on ${run.chart.difficulty}`;
    countIn(0);
  }

  function togglePause() {
    if (run && run.script && run.judge.ending) return watch();
    if (!run || run.judge.ending) return;
    if (clock.origin === undefined) return countIn(clock.held);
    clock.pause();
    byId('hold').textContent = 'Go on';
    byId('why').textContent = 'Paused.';
  }

  // A shot is never put before what has been judged, or a replay would come to another score.
  /** @param {number} milliseconds */
  function fire(milliseconds) {
    run.passed = Math.max(run.passed, milliseconds);
    run.shots.push(run.passed);
    run.judge.fire(1000 * run.passed);
    const { pitch } = run.judge.news[run.judge.news.length - 1];
    beep(pitch === undefined ? 40 : 72 + pitch % 12);
    if (run.judge.ending) finish();
  }

  /** @param {Event} event */
  function trigger(event) {
    event.preventDefault();
    if (calibration) return tap(event.timeStamp);
    const isCountingIn = isGoing() && clock.at(event.timeStamp) < clock.held - Judge.reach / 1e6;
    if (isGoing() && !run.script && !isCountingIn) fire(playerTime(event.timeStamp));
  }

  function finish() {
    const { chart, judge, shots, script } = run;
    const key = [chart.key, judge.score, ...shots.map((time, index) => time - (shots[index - 1] || 0))].join('.');
    byId('why').textContent = `${judge.ending.name === 'sunk' ? 'Sunk' : 'Surfaced'}, because ${judge.ending.reason}.`;
    byId('link').href = linkTo(key, script ? run.by : remembered('name'));
    byId('run-key').textContent = key;
    byId('result').hidden = false;
    draw();
    byId('picture').href = picture();
    if (judge.ending.name === 'sunk') clock.pause();
    if (script) byId('hold').textContent = 'Watch again';
    else board.enter(judge.score, key);
  }

  function picture() {
    const canvas = Object.assign(element('canvas'), { width: 1200, height: 630 });
    const pen = canvas.getContext('2d');
    const scope = byId('scope');
    const side = Math.min(scope.width, scope.height);
    pen.fillStyle = '#050d16';
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(scope, (scope.width - side) / 2, (scope.height - side) / 2, side, side, 20, 20, 590, 590);
    Object.assign(pen, { fillStyle: neon.beam, font: '700 52px system-ui, sans-serif' });
    [lines('header')[0].song, run.chart.difficulty, `Score ${run.judge.score}`, `Best combo ${run.judge.bestCombo}`]
      .forEach((text, row) => pen.fillText(text, 650, 190 + 90 * row, 520));
    return canvas.toDataURL();
  }

  function draw() {
    const { judge } = run;
    const seconds = playerTime(performance.now()) / 1000;
    const slot = replay.slotAt(seconds);
    const piles = new Array(lapSlots).fill(0);
    const wait = clock.origin === undefined ? 0 : Math.ceil((clock.held - seconds) / countBeat);
    drawScope({
      slot,
      enemies: [...judge.survivors, ...judge.fresh.slice(0, lapSlots).filter((enemy) => enemy.slot < slot + 32)]
        .map((enemy) => ({ slot: enemy.slot, pile: piles[enemy.slot % lapSlots]++, isMissed: enemy.misses > 0,
          presence: enemy.misses > 0 ? 1 : clamp((slot + 32 - enemy.slot) / 8, 0, 1) })),
      bursts: judge.news.slice(-8).filter(({ t }) => seconds - t < 0.45).map((shot) => ({
        slot: shot.slot === undefined ? replay.slotAt(shot.t) : shot.slot,
        grade: shot.grade,
        age: clamp((seconds - shot.t) / 0.45, 0, 1),
      })),
      blastAge: replay.blastAgeAt(seconds),
      ending: judge.ending ? judge.ending.name : (wait > 0 ? `${wait}` : ''),
    });
    drawGauge(judge.depth);
    const figures = { score: judge.score, combo: judge.combo, survivors: judge.survivors.length,
      depth: percentText(judge.depth), beam: `lap ${Math.max(0, Math.floor(slot / lapSlots))}`, label: '–' };
    for (const [name, value] of Object.entries(figures)) byId(name).textContent = value;
  }

  function tick() {
    requestAnimationFrame(tick);
    if (!isGoing()) return;
    clock.follow();
    const now = playerTime(performance.now());
    while (isGoing() && run.script && run.script[0] <= now) fire(run.script.shift());
    if (!isGoing()) return;
    // It waits a little for a key press that is still on its way.
    run.passed = Math.max(run.passed, now - 60);
    run.judge.passTo(1000 * run.passed);
    if (run.judge.ending) finish();
    else draw();
  }

  function leave() {
    clock.pause();
    run = undefined;
    forgetLink();
    document.body.className = '';
    byId('result').hidden = true;
    replay.transport.refresh();
  }

  function calibrate() {
    leave();
    replay.transport.setPlaying(false);
    document.body.classList.add('playing');
    for (let beat = 0; beat < 16; ++beat) beep(79, 0.2, 1 + 0.6 * beat);
    calibration = { start: performance.now() + 1000, errors: [] };
    byId('why').textContent = 'Fire in time with eight of the clicks.';
  }

  /** @param {number} stamp */
  function tap(stamp) {
    const { start, errors } = calibration;
    errors.push(stamp - start - 600 * Math.round((stamp - start - 100) / 600));
    if (errors.length < 8) return;
    calibration = undefined;
    leave();
    byId('news').textContent =
      `This device will allow for a delay of ${remembered('latency', Math.round(errors.sort((a, b) => a - b)[4]))} ms.`;
  }

  const linked = () => new URLSearchParams(location.hash.slice(1));

  function forgetLink() {
    if (linked().has('run')) history.replaceState(null, '', location.href.split('#')[0]);
  }

  /** @param {any} chart @param {number[]} shots */
  function scoreOf(chart, shots) {
    const judge = judgeOf(chart);
    for (const time of shots) judge.fire(1000 * time);
    return judge.score;
  }

  // It does not start, since a browser makes no sound until the page has been touched.
  function followLink() {
    const [runKey, by] = [linked().get('run') || '', linked().get('by')];
    const [key, , ...gaps] = runKey.split('.');
    const chart = lines('chart').find((each) => each.key === key);
    byId('news').textContent = key && !chart ? 'That link is for another chart.' : '';
    if (!chart) return;
    let time = 0;
    const shots = gaps.map((gap) => (time += Math.max(0, Math.round(Number(gap)) || 0)));
    const score = scoreOf(chart, shots);
    byId('difficulty').value = chart.difficulty;
    prepare(chart, shots);
    byId('hold').textContent = 'Watch';
    byId('why').textContent = 'Press Watch to see it, or Dive to play it yourself.';
    const linkedRun = run;
    const introduce = () => {
      if (run !== linkedRun) return;
      run.by = by || board.playerOf(runKey);
      byId('whose').textContent =
        `Replay of ${run.by || 'a player'}'s run on ${chart.difficulty}, which scores ${score}`;
    };
    introduce();
    board.open(chart.key).then(introduce);
  }

  function watch() {
    followLink();
    if (run && run.script) countIn(0);
  }

  // A link to the address that is already open would do nothing.
  addEventListener('click', (event) => {
    const link = /** @type {HTMLElement} */ (event.target).closest('a[href^="#run="]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    history.replaceState(null, '', link.getAttribute('href'));
    watch();
  });
  addEventListener('resize', () => run && draw());
  addEventListener('keydown', (event) => {
    const isTyping = /** @type {HTMLElement} */ (event.target).matches('input, select, a');
    if (!(isGoing() || calibration) || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Escape') togglePause();
    else if (event.key.length === 1) (event.repeat ? event.preventDefault() : trigger(event));
  });
  byId('scope').addEventListener('pointerdown', trigger);
  document.addEventListener('visibilitychange', () => document.hidden && isGoing() && togglePause());
  addEventListener('hashchange', followLink);
  byId('dive').onclick = dive;
  byId('dive').disabled = chosen().enemies.length === 0;
  byId('hold').onclick = togglePause;
  byId('leave').onclick = () => { calibration = undefined; leave(); };
  byId('calibrate').onclick = calibrate;
  byId('difficulty').onchange = () => { leave(); board.open(chosen().key); };
  followLink();
  if (!run) board.open(chosen().key);
  tick();
  return { clock, judgeOf };
})();
