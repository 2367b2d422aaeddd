# The bar that leads voyage into its storm.
city: false
duration: 2.5
music: {tempo: 96, key: Em, progression: B7, cadence: none}
layers:
  strings: {generator: comp, sound: warm_pad, range: F#3..B4, voices: 4, step: 4, steps: x, velocity: 78,
            attack: 0.3, release: 0.25, spread: 0.5}
  percussion: {generator: kit, step: 0.25, pattern: {boom: X.......x...x.x., bap: ....o.o.ooxxxxXX}, fills: false}
