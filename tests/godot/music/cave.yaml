base: band.yaml
script: cave.lua
parameters:
  danger: {start: 0, glide: 0.25}
  depth: {range: -5..20, start: 3}
mix:
  strings: {gain: {follow: danger, from: -6, to: 0}}
buses:
  plucked: {layers: [harp]}
sections:
  explore: {}
  chase:
    when: {danger: 0.7..}
    music: {key: Dm, tempo: 144, progression: Dm | Bb | Gm | A}
  rest: {bars: 4, music: {meter: 3/4}}
signals:
  treasure: {layer: bells, phrase: glint, fit: root}
