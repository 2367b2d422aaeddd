edition: 2
name: Later
city: false
music: {tempo: 100, progression: Eb | Ab}
layers:
  keys: {generator: comp}
