# Finds: clash flute oboe
# Cure: transitions=[{from: night, to: dawn, fade: 0.2}]
city: false
parameters: {sun: {start: 0.5}}
music: {tempo: 120, key: C, progression: C, phrases: {noon: "C5:4", moon: "F5:4", rise: "E5:4"}}
layers: {keys: {sound: hum, generator: melody, phrases: noon, freedom: 0, transpose: -24}}
sections:
  day: {}
  night:
    when: {sun: ..0.1}
    at_least: 4
    music: {progression: F}
    layers: {flute: {generator: melody, sound: hum, phrases: moon, freedom: 0}}
  dawn:
    when: {sun: 0.9..}
    at_least: 4
    layers: {oboe: {generator: melody, sound: hum, phrases: rise, freedom: 0}}
transitions: [{from: night, to: dawn, fade_out: 6, fade_in: 0.1}]
