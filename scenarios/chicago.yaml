name: chicago
description: The trains carry the groove

map: {width: 48, height: 32, rivers: 1, river_width: 1, mountains: 0}
trains: {lines: 3, stations: 1, every: 6, stop: 1.5, length: 2}

music:
  tempo: 100
  key: Ab
  qualities: [Minor Pentatonic, Dorian, Minor Ninth]
  rhythms: [{steps: 2}, {steps: [3/2, 5/2]}, {steps: 2, offset: 1}, {steps: [3, 1], offset: 1/2}]
  pulses: {sounds: [electric_piano, felt_mallet]}
  bass: {every: 4}
  drums: {enabled: false}
  trains:
    sounds: [boom, train_clack, hat, train_clack, bap, train_clack]
    rhythms: [son clave, bell 1, partido alto, {steps: [1/4, 3/4]}]
  horns: {rest: 5}

mix:
  train: {gain: 5}
