"""Scripts for a radar page. Each takes the number of a difficulty first."""

JUDGED = """const chart = lines('chart')[arguments[0]], judge = game.judgeOf(chart), shots = arguments[1];
    for (const time of shots) judge.fire(1000 * time);
    judge.passTo(Infinity);
    const gaps = shots.map((time, index) => time - (shots[index - 1] || 0));
    return [[chart.key, judge.score, ...gaps].join('.'), judge.score, judge.ending.name]"""
DUE = """return game.judgeOf(lines('chart')[arguments[0]]).fresh
    .map((enemy) => Math.round(lines('game')[0].times[enemy.slot] / 1000))"""
