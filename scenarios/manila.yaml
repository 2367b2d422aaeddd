name: manila
description: Bright days, mellow nights, and a weekend that swings
script: manila.lua

map: {width: 46, height: 30, rivers: 2, mountains: 1}
player: {night: clock, dusk: 18, dawn: 6}

music:
  tempo: 84
  key: F
  qualities:
    day: [Major Pentatonic, Lydian]
    night: [Minor Ninth, Dorian]
  chord_changes: {connection: 60%, rest: 8}
  # Night falls every 20 seconds here, far too often to lift the key.
  effects: {night_lift: false, night_echo: 70%}
  rhythms: duplets
  pulses: {sounds: [felt_mallet, soft_pluck]}
  drums: {from_week: 0, fade_in: 0, rhythms: {steps: 1/2, swing: 80%}, upbeat: 0}
