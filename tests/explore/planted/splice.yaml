# Finds: click bed
# Cure: sections.tomb.layers.bed.clip=../../smooth.wav
city: false
parameters: {depth: {}, torch: {start: 1}}
music: {tempo: 120, progression: A}
layers: {bed: {clip: smooth.wav}}
sections:
  cave: {}
  tomb: {when: {depth: 0.7.., torch: ..0.2}, at_least: 4, layers: {bed: {clip: spliced.wav}}}
