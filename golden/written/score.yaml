name: Written
music:
  tempo: 96
  meter: 3/4
  key: A
  progression: [Am, G, F, {chord: E7, bars: 2}]
  phrases:
    theme: E5:1.5 F5:0.5 E5 | D5 C5 B4 | A4:2 D#5 | E5:2 r
    answer: {file: sketch.mid, track: Lead, bars: 5..8}
layers:
  lead: {sound: soft_pluck, phrases: [theme, answer], every: 8}
parameters:
  danger: {start: 0, glide: 2}
mix:
  pad: {gain: {follow: danger, from: 0, to: -12}}
sections:
  dawn: {bars: 8, next: dance}
  dance: {music: {tempo: 120, meter: 6/8}}
  chase: {when: {danger: 0.7..1}, music: {meter: 7/8}, mix: {drum: {gain: 3}}}
signals:
  boss_appears: {layer: lead, phrase: answer, at: beat}
