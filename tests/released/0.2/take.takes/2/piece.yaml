edition: 2
name: Piece
city: false
script: piece.lua
music:
  tempo: 132
  key: F
  progression: F | Dm7 | Bb C7 | F/A
  phrases:
    theme: F4 A4 C5:2 | E5:1.5 D5:0.5 A4:2 | Bb4 D5 C5 G4 | A4:3 r
    alarm: C5:0.5 F5:0.5
sounds:
  bell: {file: loud.flac, root: A4}
layers:
  lead: {sound: bell, phrases: theme}
  keys: {generator: comp}
  low: {generator: bassline}
  beat_box: {generator: kit, step: 0.5, pattern: {boom: x...x..., hat: .x}}
  bells: {sound: glass}
parameters:
  danger: {start: 0, glide: 1}
mix:
  keys: {gain: {follow: danger, from: 0, to: -6}}
sections:
  calm: {}
  chase: {when: {danger: 0.7..1}, music: {tempo: 140, key: Dm, progression: Dm | Gm | A7 | Dm}}
signals:
  alarm: {layer: bells, phrase: alarm}
