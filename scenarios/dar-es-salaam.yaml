name: dar-es-salaam
description: A bell pattern that loosens as the week wears on
script: dar-es-salaam.lua

map: {width: 52, height: 26, rivers: 1, river_width: 3, mountains: 0, trees: 8%}

music:
  tempo: 88
  key: G
  qualities: [Major Hexatonic, Major Pentatonic]
  rhythms: [bell 1, bell 2, bell 3, triplets]
  pads: {sound: hum, remain: 25%}
  pulses: {sounds: [kalimba, marimba], walks: [mutating, forward]}
  drums: {from_week: 0, fade_in: 20, upbeat: 0}
