# A score for another game. The event log above stands in for the game until you connect it.
city: false         # Nothing is simulated, and only the layers below play.

# Numbers that the game moves. Each runs from 0 to 1 unless it is given a range.
parameters:
  danger: {start: 0, glide: 2}

# What the music does when the game says that something has happened.
signals:
  treasure: {layer: bells, phrase: glint, fit: root}

music:
  tempo: 84
  key: D
  progression: D | Bm | G | A
  phrases:
    # These are degrees of the key, with their lengths in beats. "^" is an octave up.
    glint: 1:0.25 3:0.25 5:0.25 ^1:2

layers:
  harp: {generator: arpeggio, sound: soft_pluck}
  strings: {generator: comp, sound: warm_pad}
  bells: {sound: glass, transpose: 12}

mix:
  gain: 6           # Decibels.
  strings: {gain: {follow: danger, from: -6, to: 0}}

# The first section opens the piece. One with "when" holds while its condition does.
sections:
  explore: {}
  chase:
    when: {danger: 0.7..}
    music: {key: Dm, tempo: 132, progression: Dm | Bb | Gm | A}
