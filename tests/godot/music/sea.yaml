# scripts/check-godot makes the recordings.
city: false
music: {tempo: 120}
parameters:
  danger: {start: 0}
layers:
  strings: {clip: {file: takes/calm é.flac, bars: 16}}
sections:
  calm: {}
  storm:
    when: {danger: 0.7..}
    layers:
      strings: {clip: {file: takes/storm.wav, bars: 16}}
signals:
  treasure: {clip: takes/bell.flac}
