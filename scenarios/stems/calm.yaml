# The calm stems of voyage: eight bars.
city: false
duration: 20
music: {tempo: 96, key: G, progression: Gadd9 | Em7 | Cmaj7 | Dsus4 D | G/B | Em7 | Am7 | Dsus4 D, cadence: none}
layers:
  strings: {generator: comp, sound: warm_pad, range: G3..B4, voices: 3, step: 2, steps: x_, velocity: 60,
            attack: 0.4, release: 0.7, spread: 0.4}
  low: {generator: bassline, range: E2..D#3, style: fifths, step: 0.5, steps: x__.x_.o, velocity: 76, release: 0.2}
  guitar_1: {generator: arpeggio, sound: soft_pluck, range: G3..G5, figure: up_down, step: 0.5, steps: Xxxxxx.x,
             hold: 3, velocity: 68, pan: -0.4}
  guitar_2: {generator: arpeggio, sound: soft_pluck, range: G3..G5, order: [1, 3, 2, 4, 3, 2], step: 0.5,
             steps: X.xx.xx., hold: 3, velocity: 70, pan: -0.4}
