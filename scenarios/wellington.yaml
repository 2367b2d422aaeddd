name: wellington
description: A band that jams by itself, and hardly looks up
script: wellington.lua

map: {width: 42, height: 30, groups: 4, rivers: 1, mountains: 10, trees: 12%}

music:
  tempo: 96
  key: Bb
  qualities: {name: Major, omit: [Ionian, Phrygian, Lydian, Aeolian, Locrian]}
  # Nothing that the player builds moves the chord or the groove; the script does.
  chord_changes: {destination: 0, connection: 0, day: 0}
  rhythm_changes: {destination: 0, connection: 0, day: 0}
  rhythms: {name: duplets, swing: 50%}
  pulses: {sounds: [electric_piano, soft_pluck], from_requests: 0, full_requests: 0, walks: mutating}
  pads: {sound: hum}
  bass: {every: 2}
  drums: {rhythms: {steps: 1/2, swing: 50%}, from_week: 0, fade_in: 30, upbeat: 0}
  ui: {enabled: false}
  effects: {bend: 0, edit_low_pass: 20000}
  horns: {rest: 8}

mix:
  pulse: {gain: -1.5}
