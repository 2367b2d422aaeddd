# Finds: memory
# Cure: sections.hoard.layers.keys.sound=hum
city: false
explore: {memory_mb: 2}
parameters: {gold: {range: 0..1000}, luck: {}}
music: {tempo: 120, progression: Am | F}
layers: {keys: {generator: comp, sound: hum}}
sections:
  road: {}
  hoard: {when: {gold: 900.., luck: 0.8..}, at_least: 4, layers: {keys: {sound: warm_pad}}}
