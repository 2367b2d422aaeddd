# A score of recorded stems, with a generated tune that follows their chords. docs/guides/stems.md walks through
# one like it. Each built-in: file is rendered from a score in stems/ when it is first named.
name: voyage
description: A score of recorded stems, which crosses from a calm sea into a storm and back, under a generated tune
city: false
events: voyage.events.jsonl
parameters:
  weather: {start: 0, glide: 1}
signals:
  land: {clip: "built-in:bell/bells.wav", at: beat, rest: 4}
# The chords say what the stems play, so that the generated layers agree with them.
music:
  tempo: 96
  key: G
  progression: Gadd9 | Em7 | Cmaj7 | Dsus4 D | G/B | Em7 | Am7 | Dsus4 D
  phrase_bars: 8
  cadence: [G]
  phrases:
    horizon: >
      r B4:0.5 A4:0.5 D5:2 | E5:1.5 D5:0.5 B4:2 | r G4:0.5 A4:0.5 B4 G4 | A4:3 r |
      r B4:0.5 D5:0.5 G5:2 | E5:1.5 D5:0.5 B4:2 | C5 B4 A4 E4 | A4:3 r
    squall: >
      E5:1.5 B4:1.5 E5 | G5:1.5 E5:1.5 C5 | D5:1.5 B4:1.5 G4 | A4:3 r |
      E5:1.5 B4:1.5 E5 | G5:1.5 A5:1.5 G5 | E5:1.5 C5:1.5 A4 | B4:3 r
layers:
  strings: {clip: {file: "built-in:calm/strings.wav", bars: 8}}
  low: {clip: {file: "built-in:calm/low.wav", bars: 8}}
  guitar:   # Two takes, which the seed draws from.
    clip: [{file: "built-in:calm/guitar_1.wav", bars: 8}, {file: "built-in:calm/guitar_2.wav", bars: 8}]
  tune: {generator: melody, sound: kalimba, phrases: horizon, range: E4..B5, freedom: 0.4, velocity: 84, pan: 0.2}
sections:
  calm: {}
  storm:
    when: {weather: 0.7..}
    until: {weather: ..0.4}
    at_least: 4
    music: {tempo: 128, key: Em, progression: Em | C | G | D | Em | C | Am | B7}
    layers:
      strings: {clip: {file: "built-in:storm/strings.wav", bars: 8}}
      low: {clip: {file: "built-in:storm/low.wav", bars: 8}}
      guitar: {clip: none}
      percussion: {clip: {file: "built-in:storm/percussion.wav", bars: 8}}
      tune: {sound: electric_piano, phrases: squall, velocity: 92}
  rise:
    bars: 1
    music: {key: Em, progression: B7}
    layers:
      strings: {clip: {file: "built-in:rise/strings.wav", bars: 1}}
      low: {clip: none}
      guitar: {clip: none}
      percussion: {clip: {file: "built-in:rise/percussion.wav", bars: 1}}
      tune: {enabled: false}
transitions:
  - {from: calm, to: storm, at: bar, via: rise}
  - {from: storm, to: calm, at: beat, fade: 1.5, position: same}
# The stems are dry, so they share a room with the tune.
mix:
  strings: {reverb: 35%}
  guitar: {reverb: 25%}
  percussion: {reverb: 12%}
  tune: {reverb: 35%}
  stingers: {reverb: 45%}
