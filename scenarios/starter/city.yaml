
# Every key has a default, so delete whatever you do not need.
# To start from a built-in city instead, add a line such as "base: rio". "crosstown list" names them.

map:
  groups: 5     # Colour groups. Each has a voice of its own.
  rivers: 1

music:
  tempo: 72
  key: D
  # The scales that chords come from. Try Major, Quartal, Hirajoshi or all.
  qualities: [Major Pentatonic, Minor Pentatonic]
  # How many notes each chord shares with the last. Fewer is bolder.
  common_tones: 4
  # Try triplets, claves, euclidean, or your own: {steps: [3/4, 3/4, 1/2]}
  rhythms: duplets
  pads:
    sound: warm_pad
  pulses:
    # The groups take these in turn. "crosstown audition kalimba" plays one.
    sounds: [felt_mallet, kalimba, glass]
    # A value can move as the game goes on.
    vibrato: {from: 0, to: 12}
  drums:
    from_week: 1

mix:
  horn: {gain: 0}     # Decibels. Each layer also takes mute, solo, reverb and echo.

# Your own recording can stand in for any sound, or be a new one:
# sounds:
#   kalimba: {file: my-kalimba.wav, root: C4}
