name: mexico-city
description: Forwards on Sunday, and all backwards by Saturday
script: mexico-city.lua

map: {width: 46, height: 30, groups: 6, rivers: 0, mountains: 8}

music:
  tempo: 66
  key: A
  qualities: [Lydian, Major Ninth, Major Hexatonic]
  common_tones: 4
  rhythms: [triplets, {steps: [1, 1/2, 1/2]}]
  # Sounds that ring for long bloom best in reverse.
  pulses: {sounds: [glass, electric_piano, felt_mallet]}
  drums: {from_week: 3}

mix: {reverb_time: 3.2}
