name: zurich
description: Clockwork, with a bolder change of key each week
script: zurich.lua

map: {width: 50, height: 26, rivers: 1, river_width: 4, mountains: 9}
trains: {every: 40, stations: 3}

music:
  tempo: 76
  key: C
  qualities: [Penta, {name: Major, omit: [Phrygian, Locrian]}]
  # The key moves only when the script says so.
  key_change: 0
  week_transposes: 0
  # The chord turns over with the day, like a clock's date, whatever is built.
  chord_changes: {destination: 0, connection: 0, day: 100%, rest: 0}
  rhythms: [{steps: 1}, {steps: 1/2}, {steps: 3/2}, {steps: 1, offset: 1/2}, {steps: 3/4}]
  redraw_order: in order
  # A clock ticks from the start, however quiet the town.
  pulses: {sounds: [chime, felt_mallet, marimba], walks: forward, ornament: 0, from_requests: 0, full_requests: 2}
  bass: {every: 2}
  drums: {rhythms: {steps: 1}, from_week: 1, fade_in: 10, upbeat: 0}
  horns: {grid: 1, rest: 8}
