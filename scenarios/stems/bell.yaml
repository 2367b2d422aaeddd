# The stinger of voyage. Its notes belong to both of that score's keys.
city: false
duration: 2
music:
  tempo: 96
  progression: G
  cadence: none
  phrases: {land: G5:0.25 B5:0.25 D6:0.25 G6:2}
layers:
  bells: {sound: chime, phrases: land, velocity: 76, pan: 0.3, release: 1}
