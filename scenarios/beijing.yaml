name: beijing
description: Two-beat loops in open fourths, which sharpen from swells to strikes
script: beijing.lua

map: {width: 44, height: 32, rivers: 0, mountains: 5}
trains: {lines: 2}

music:
  tempo: 80
  key: D
  qualities: [Quartal, Overtone, Penta Chromodal]
  rhythms: {name: duplets, crop: 2}
  redraw: all
  redraw_order: random
  pads: {sound: air_pad}
  pulses:
    sounds: [soft_pluck, glass, kalimba]
    fade_in: {from: 1, to: 0}
  # With no rhythm of their own, the drums take the shortest that is playing.
  drums: {from_week: 0, fade_in: 50}
