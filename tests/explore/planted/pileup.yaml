# Finds: overload finale
# Cure: sections.finale.mix.gain=0
city: false
explore: {overload: 3}
signals:
  win: {section: finale}
  left: {layer: brass, phrase: blast, rest: 4}
  right: {layer: choir, phrase: blast, rest: 4}
music: {tempo: 120, key: A, progression: A, phrases: {blast: "ff A3:4"}}
sounds: {tone: {file: smooth.wav, root: A3}}
layers: {keys: {generator: comp, velocity: 30}, brass: {sound: tone, humanise: 0}, choir: {sound: tone, humanise: 0}}
mix: {brass: {reverb: 0%}, choir: {reverb: 0%}}
sections: {play: {}, finale: {bars: 8, next: play, mix: {gain: 17}}}
