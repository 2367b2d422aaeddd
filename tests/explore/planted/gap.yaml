# Finds: silence
# Cure: layers.low.when=none
city: false
parameters: {depth: {}, light: {start: 1}, air: {start: 1}}
music: {tempo: 120, progression: Am | F}
layers:
  keys: {generator: comp, when: {depth: ..0.8}}
  ripple: {generator: arpeggio, when: {light: 0.2..}}
  low: {generator: bassline, when: {air: 0.1..}}
