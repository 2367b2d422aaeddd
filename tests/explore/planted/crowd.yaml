# Finds: voices
# Cure: explore.peak_voices=15
city: false
explore: {peak_voices: 12}
signals:
  one: {layer: a, phrase: chord, rest: 8}
  two: {layer: b, phrase: chord, rest: 8}
  three: {layer: c, phrase: chord, rest: 8}
music: {tempo: 120, key: C, progression: C, phrases: {chord: "p C4+E4+G4+C5:2", ground: "C3:4"}}
layers:
  low: {generator: melody, sound: hum, phrases: ground, freedom: 0}
  a: {sound: hum}
  b: {sound: hum}
  c: {sound: hum}
