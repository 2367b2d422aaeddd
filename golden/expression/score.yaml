name: expression
description: Hairpins, slurs, the pedal, articulations, controllers and a Scala tuning
city: false
music:
  tempo: 84
  key: D harmonic minor
  tuning: {scl: meantone.scl}
  reference: 415
  progression: i | iv | V | i
  phrases:
    line: p < (D5 E5 F5:2) | f > (G5:3 Bb4) p | @pizz A4 C#5 @arco mf < E5:2 | > D5:3 r
    broken: Ped D3 A3 F4 A3 | Ped G3 Bb3 D4 G4 | Ped A2 E3 C#4 E4 | Ped D3 A3 D4:2 *
    under: pp < (A3:4 | Bb3:4) | mp > (A3:4 | F3:4)
sounds:
  violin: {sfz: strings.sfz}
layers:
  lead: {sound: violin, phrases: line, humanise: {velocity: 5%, timing: 0.02}}
  keys: {sound: felt_mallet, phrases: broken, pan: -0.3}
  bed: {sound: warm_pad, phrases: under, pan: 0.3}
sections:
  plain: {bars: 4, next: bright}
  bright: {layers: {lead: {controls: {cc1: 110}}, bed: {controls: {cc1: 40, cc74: 90, bend: -6}}}}
