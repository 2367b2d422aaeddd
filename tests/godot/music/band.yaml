city: false
music:
  tempo: 120
  key: D
  progression: D | Bm | G | A
  phrases:
    glint: 1:0.25 5:0.25 ^1:1
layers:
  harp: {generator: arpeggio, sound: soft_pluck}
  strings: {generator: comp, sound: warm_pad}
  bells: {sound: glass, transpose: 12}
