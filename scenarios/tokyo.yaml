name: tokyo
description: Every new road reshuffles the drum machine
script: tokyo.lua

map: {width: 44, height: 28, groups: 6, rivers: 2, river_width: 1, mountains: 1}
trains: {lines: 2, every: 45}

music:
  tempo: 104
  key: B
  qualities: [Minor Pentatonic, Hirajoshi, Minor Hexatonic]
  common_tones: 3
  # A new road mostly turns the chord as well.
  chord_changes: {connection: 80%, rest: 12}
  rhythms: euclidean
  pads: {sound: air_pad, remain: 25%}
  pulses: {sounds: [glass, kalimba, electric_piano], walks: [ping_pong, mutating]}
  drums: {rhythms: {steps: 1/2}, from_week: 0, fade_in: 15}
  horns: {rest: 5}
