# What lies under every scenario: the ten layers of a city, in the order of their stems.
layers:
  pad: {generator: pads}
  pulse: {generator: pulses}
  bass: {generator: bass}
  chord: {generator: chords}
  drum: {generator: drums}
  horn: {generator: horns}
  engine: {generator: engines}
  train: {generator: trains}
  warning: {generator: warnings}
  ui: {generator: ui}
