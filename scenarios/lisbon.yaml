name: lisbon
description: A slow 3/4 for plucked strings, with a minor theme over a falling bass

map: {width: 44, height: 28, rivers: 1, river_width: 3, mountains: 6}

parameters:
  score: {range: 0..6000}   # so that a slider or a game can reach the last act

music:
  tempo: 78
  meter: 3/4
  rubato: [1, 1.02, 1, 0.95, 1, 1.03, 0.99, 0.92]   # it lingers at the end of each line
  key: Am
  progression: Am | C/G | Dm/F | E7 | Dm | Am/C | Bm7b5 | E7
  freedom: 0.45
  long_form: {wave: 190, visits: [subdominant, dominant, step_down], leads: [guitarra, second]}
  cadence: [Dm6, E7, Am]
  phrase_bars: 8
  phrases:
    # The theme leaps up to a long second beat, and sinks back. Every other tune here grows from that bar.
    theme: >
      A4 E5:1.5 D5:0.5 | E5 G5:1.5 E5:0.5 | F5:1.5 E5:0.5 D5 | B4:2 r |
      A4 F5:1.5 E5:0.5 | E5 C5:1.5 A4:0.5 | D5:1.5 C5:0.5 B4 | G#4:2 r
    hint: A4 E5:2 | r:3 | r F5:1.5 D5:0.5 | B4:3 | A4 F5:2 | r:3 | r D5:1.5 B4:0.5 | G#4:3
    reply: >
      r:3 | r:3 | r:3 | r:1.5 G#3:0.5 B3:0.5 D4:0.5 |
      F4:3 | r:3 | r:3 | r:1.5 E4:0.5 D4:0.5 B3:0.5
    river: >
      C5 G5:1.5 E5:0.5 | D5:2 B4 | A4 E5:1.5 C5:0.5 | B4:2 r |
      A4 C5 F5 | G5:1.5 E5:0.5 C5 | F5 E5:0.5 D5:0.5 A4 | B4:2 r
    thirds: >
      A4 C5+E5:1.5 B4+D5:0.5 | C5+E5 E5+G5:1.5 C5+E5:0.5 | D5+F5:1.5 C5+E5:0.5 A4+D5 | G#4+B4:2 r |
      A4 D5+F5:1.5 C5+E5:0.5 | C5+E5 A4+C5:1.5 A4:0.5 | F4+D5:1.5 C5:0.5 F4+B4 | E4+G#4:2 r
    sunlit: >
      A4 E5:1.5 C#5:0.5 | E5 G#5:1.5 E5:0.5 | A5:1.5 G#5:0.5 F#5 | E5:2 r |
      A4 F#5:1.5 E5:0.5 | E5 C#5:1.5 A4:0.5 | D5:1.5 C#5:0.5 B4 | G#4:2 r
    turn: 5:0.25 6:0.25 5:0.25 3:0.25 ^1:1
    sigh: 1+5:1 3+^1:1 5+^3:3
  pads: {enabled: false}
  pulses: {enabled: false}
  bass: {enabled: false}
  drums: {enabled: false}
  chords: {sound: viola, reverse: 0}
  ui: {road_sound: viola, drag_sound: viola, chime_sound: harmonic}
  engines: {voices: 6}
  effects: {night_echo: 0.4, bend: 15}

# Requests fill in the viola's figure, and a jam sets a tremolo going.
layers:
  guitarra: {generator: melody, sound: guitarra, phrases: theme, range: B3..D6, freedom: 0.6, velocity: 92,
             hold: 1.3, release: 0.4, vibrato: 9, humanise: 10%, pan: -0.25}
  viola: {generator: arpeggio, sound: viola, range: E3..G4, order: [1, 2, 3, 4, 3, 2], steps: x4x6x8,
          density: {follow: requests, over: 0..30, from: 0.3, to: 0.9}, velocity: 62, humanise: 12%, pan: 0.3}
  strum: {generator: comp, sound: viola, enabled: false, range: F#3..F#4, voices: 3, step: 1, steps: .xo, roll: 0.04,
          velocity: 68, pan: 0.45}
  second: {generator: melody, sound: viola, phrases: reply, range: E3..C5, freedom: 0.5, velocity: 84, pan: 0.1,
           joins_at: 0.35}
  contra: {generator: counter, sound: viola, enabled: false, range: E3..G4, velocity: 70, hold: 1.1, pan: -0.45}
  baixo: {generator: bassline, sound: baixo, style: roots, range: A1..A2, step: 1, steps: x__, velocity: 78,
          joins_at: 0}
  tremolo: {generator: arpeggio, sound: guitarra, when: {stopped: 3..}, range: A5..A6, order: [1], step: 0.25,
            steps: ....xooo...., hold: 1, velocity: 48, pan: -0.5}
  answers: {sound: harmonic, pan: 0.5, velocity: 66, release: 0.8}

signals:
  connection: {layer: answers, phrase: turn, fit: root, rest: 12}
  week: {layer: answers, phrase: sigh, fit: root, at: bar}

sections:
  # Act one: two players in an empty room.
  morning:
    bars: 8
    next: song
    restart: true
    layers: {guitarra: {phrases: hint, velocity: 70}, second: {plays: .}, viola: {velocity: 48, density: 0.4},
             baixo: {velocity: 58}}
  song: {bars: 16, next: {morning: 2, song: 1}, restart: true, layers: {second: {chance: 70%}}}

  # Act two: the major is glimpsed, and the viola takes the theme.
  river:
    when: {score: 45..}
    at: phrase
    bars: 16
    next: alley
    restart: true
    music: {tempo: 84, tempo_ramp: 6, progression: C | G/B | Am | Em/G | F | C/E | Dm | E7}
    layers: {guitarra: {phrases: river}, strum: {enabled: true, plays: .x}, second: {plays: .},
             contra: {enabled: true}}
  alley:
    bars: 8
    next: waltz
    restart: true
    layers: {guitarra: {plays: .}, second: {phrases: theme, transpose: -12, velocity: 68, joins_at: 0},
             viola: {steps: "..o.?.", range: A4..A5, velocity: 52}, baixo: {velocity: 56}}
  waltz:
    bars: 16
    next: {river: 2, alley: 1}
    restart: true
    music: {tempo: 84}
    layers: {guitarra: {phrases: [theme, thirds], freedom: 0.4}, strum: {enabled: true}, viola: {plays: .x}}

  # Act three: the whole band, and the theme in the major.
  evening:
    when: {score: 1200..}
    at: phrase
    bars: 16
    next: {sunlit: 3, hush: 1}
    restart: true
    music: {tempo: 88, tempo_ramp: 6}
    layers: {guitarra: {phrases: [theme, thirds], velocity: 94}, strum: {enabled: true},
             baixo: {style: fifths, steps: x_o, velocity: 84}}
  sunlit:
    like: evening
    bars: 16
    next: {hush: 2, evening: 1}
    restart: true
    music: {key: A, progression: A | E/G# | F#m | A/E | D | A/C# | Bm7 | E7}
    layers: {guitarra: {phrases: sunlit}, second: {plays: .}, contra: {enabled: true}}
  hush: {like: morning, bars: 8, next: {evening: 1, memory: 1}, restart: true}
  memory: {like: river, bars: 16, next: evening, restart: true}

  # Act four: the players stay on, and go back over the whole day at their ease.
  night: {when: {score: 5000..}, at: phrase, like: waltz, bars: 16, next: {lamps: 2, tide: 1, dawn: 1}, restart: true,
          music: {tempo: 76, tempo_ramp: 6}, layers: {second: {plays: .}, contra: {enabled: true}}}
  lamps: {like: alley, bars: 16, next: {tide: 1, dawn: 1}, restart: true}
  tide: {like: river, bars: 16, next: {night: 2, feast: 1}, restart: true}
  dawn: {like: sunlit, bars: 16, next: {feast: 1, night: 1}, restart: true, music: {tempo: 80}}
  feast: {like: evening, bars: 16, next: {lamps: 1, night: 1}, restart: true}

mix:
  gain: 3
  reverb_time: 1.9
  guitarra: {reverb: 28%, effects: [{compress: {threshold: -18, ratio: 2, attack: 0.02, makeup: 2}}]}
  answers: {reverb: 45%}
  viola: {gain: 3}
  strum: {gain: 3}
  contra: {gain: 2}
  baixo: {gain: 3.5, effects: [{eq: {shape: high_shelf, hertz: 600, gain: -3}}]}
  engine: {gain: -8}
  train: {gain: -6}
  ui: {gain: -5}

# The violas give way where the guitarra is brightest, and draw back while it plays.
buses:
  tunes: {layers: [guitarra, second]}
  violas:
    layers: [viola, strum, contra]
    effects:
      - {eq: {shape: high_shelf, hertz: 1000, gain: -4}}
      - {duck: {by: tunes, gain: -2.5, attack: 0.05, release: 0.8}}

sounds:
  guitarra:   # pairs of steel strings, plucked near the bridge with a pick
    program: 25
    recipe:
      pluck: {position: 0.11, slope: -3.5, beat: 0.9, damping: 0.45, stretch: 0.0001,
              decay: {follow: pitch, from: 6, to: 2.2}, corner: {follow: velocity, from: 2200, to: 5500}}
      noise: {hertz: 3200, decay: 0.012, gain: -16}
      body: [{hertz: 290, gain: 4, resonance: 3}, {hertz: 2400, gain: 4, resonance: 1}]
  viola:   # a guitar, with the air and the top of its box
    program: 24
    recipe:
      pluck: {position: 0.17, slope: -4.5, damping: 0.55, decay: {follow: pitch, from: 5, to: 1.4},
              corner: {follow: velocity, from: 1800, to: 4200}}
      noise: {hertz: 2200, decay: 0.015, gain: -20}
      body: [{hertz: 205, gain: 3, resonance: 3}, {hertz: 2300, gain: 3, resonance: 1}]
  baixo:   # a small box, which gives more of the second partial than of the first
    program: 32
    recipe:
      pluck: {position: 0.14, slope: -4, corner: 700, decay: 4}
      body: [{hertz: 60, gain: -8, resonance: 1}, {hertz: 190, gain: 3}]
  harmonic:   # a string that is touched at its middle
    program: 31
    recipe: {pluck: {levels: [1, 0.2, 0.06], position: 0.25, decay: 2.5}}
