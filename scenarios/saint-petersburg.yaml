name: saint-petersburg
description: Written notes and one pulse a line, in the manner of Mini Metro

map: {width: 48, height: 28, rivers: 2, mountains: 0}
trains: {lines: 2, stations: 3, every: 30}

music:
  tempo: 70
  pads: {sound: air_pad, remain: 30%}
  drums: {enabled: false}
  metro:
    # Five colour groups share the first sequence, and the two rail lines the second.
    assignments: [0, 0, 0, 0, 0, 1, 1]
    weeks:
      - sequences: [[F#3, A3, C#4, E4, B3, F#4, A4, E4], [B4, E5, C#5, F#5]]
        bass: [F#, D, A, B]
        week_end: [D, A3, E4, F#4, C#5]
        game_over: [F#, C#4, E4, A4, B4]
      - sequences: [[D3, A3, E4, F#4, B3, A4, D4], [E5, A4, B4, F#5]]
        bass: [D, B, G, A]
        week_end: [G, D4, F#4, A4, B4]
        game_over: [B, F#3, D4, E4, A4]
      - sequences: [[E3, B3, F#4, G#4, C#4, E4, B4, G#3], [F#5, C#5, B4, E5]]
        bass: [E, C#, E, F#]
        week_end: [A, E4, G#4, B4, C#5]
        game_over: [C#, G#3, E4, F#4, B4]
    transpositions: [-2, 0, 1]
    lengths: [2, 3/2, 1, 2/3, 1/2]
    entries: [{length: 1, offsets: [0, 1/2]}, {length: 2, offsets: [0, 1/2, 1]}]
    octave_chance: 6%
