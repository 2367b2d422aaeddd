# The stems of voyage's storm: eight bars.
city: false
duration: 15
music: {tempo: 128, key: Em, progression: Em | C | G | D | Em | C | Am | B7, cadence: none}
layers:
  strings: {generator: comp, sound: warm_pad, range: E3..B4, voices: 4, step: 0.5, steps: X_.x_.x_, velocity: 72,
            attack: 0.01, release: 0.2, spread: 0.5}
  low: {generator: bassline, range: E2..D#3, style: roots, step: 0.5, steps: X.oX.oXo, velocity: 84, release: 0.08}
  percussion:
    generator: kit
    step: 0.5
    pattern: {boom: X..x..x., bap: ..o...X., hat: {steps: xoxxoxxo, velocity: 48, pan: 0.3}}
    fill_every: 8
