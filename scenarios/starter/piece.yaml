# A written piece: chords, two phrases and a form. Every key has a default, so delete whatever you do not need.
city: false         # Nothing is simulated, and only the layers below play.

music:
  tempo: 96
  meter: 3/4
  key: Am
  progression: Am | G | F | E7
  phrases:
    # NOTE:BEATS, with one beat if none is given. "r" is a rest, and "|" must fall on a bar line.
    theme: E5:1.5 D5:0.5 C5 | D5 B4 G4 | A4:1.5 B4:0.5 C5 | B4:2 r
    answer: E5 G5 E5 | D5:2 B4 | C5 A4 F4 | G#4:2 r

# A layer plays its phrases, or has a generator that follows the chords. "crosstown list sounds" names the sounds.
layers:
  lead: {sound: kalimba, phrases: [theme]}
  harp: {generator: arpeggio, sound: soft_pluck}
  strings: {generator: comp, sound: warm_pad}

mix:
  gain: 4           # Decibels.
  strings: {gain: -4}

# The first section opens the piece, and each says only what it changes.
sections:
  verse: {bars: 8, next: chorus}
  chorus:
    bars: 8
    next: ending
    music: {progression: C | G | F | E7}
    layers:
      lead: {phrases: [answer]}
  ending: {bars: 4, next: end}
