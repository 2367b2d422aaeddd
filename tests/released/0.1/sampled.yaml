name: Sampled
base: gridlock
sounds:
  warm_pad: pad.wav
  felt_mallet: [low.wav, {file: high.flac, root: C5, gain: -3}]
  car_horn: {file: low.wav, loop: [120, 480], normalise: false}
