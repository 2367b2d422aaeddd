name: moscow
description: A slow walk through every quality there is

map: {width: 40, height: 36, rivers: 1, mountains: 0, trees: 10%}
trains: {lines: 2, stations: 3}

music:
  tempo: 58
  key: Eb
  qualities: all
  # Some of these scales are dark, so only their gentlest voicings are let through.
  tension: 0.15
  chord_changes: {connection: 50%, rest: 8}
  rhythms: [quintuplets, euclidean]
  pads: {remain: 65%}
  pulses: {sounds: [electric_piano, felt_mallet], tremolo: {from: 0, to: 0.5}}
  drums: {boom: false, from_week: 3}

mix: {reverb_time: 3.6}
