name: rio
description: Claves against claves, over a samba kit

map: {width: 54, height: 26, rivers: 1, mountains: 7, trees: 9%}
trains: {lines: 0}

music:
  tempo: 92
  key: E
  qualities: [Major Ninth, Minor Ninth, Dorian]
  common_tones: 3
  rhythms: claves
  pads: {remain: 25%}
  pulses: {sounds: [soft_pluck, marimba, electric_piano], full_requests: 14}
  bass: {every: 4}
  drums: {rhythms: [samba a, partido alto, ijexa], from_week: 0, fade_in: 90, upbeat: 35%}
  horns: {grid: 1/4, rest: 4}

mix: {reverb_time: 1.6}
