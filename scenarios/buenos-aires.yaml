name: buenos-aires
description: Bellows and piano in 3+3+2, at a tempo that pushes and holds back

map: {width: 46, height: 30, rivers: 1, mountains: 0}

parameters:
  score: {range: 0..6000}   # so that a slider or a game can reach the last act

music:
  tempo: 104
  meter: 4/4 as 3+3+2
  rubato: [0.96, 1, 1.03, 1, 1.05, 1.1, 1.04, 0.84]   # it presses through the sequence, and hangs on the dominant
  key: Cm
  progression: Cm | Fm7 | Bb7 | Ebmaj7 | Abmaj7 | Dm7b5 | G7 | G7
  freedom: 0.55
  long_form: {wave: 180, visits: [subdominant, dominant, step_up], leads: [bandoneon, violin]}
  cadence: [G7, Cm]
  phrase_bars: 8
  phrases:
    # The theme circles one note and leaps a sixth, three times over, each a step lower.
    theme: >
      G4:0.5 Ab4:0.5 G4:0.5 Eb5:1.5! D5:0.5 C5:0.5 | C5:1.5 Ab4:1.5 r |
      F4:0.5 G4:0.5 F4:0.5 D5:1.5! C5:0.5 Bb4:0.5 | Bb4:1.5 G4:1.5 r |
      Eb4:0.5 F4:0.5 Eb4:0.5 C5:1.5! Bb4:0.5 Ab4:0.5 | Ab4:1.5 F4:1.5 D4 | B4:1.5!' D5:1.5' F5' | G4:2! r:2
    long: >
      G4:1.5 Eb5:2.5~ | Eb5:1.5 C5:1.5 r | F4:1.5 D5:2.5~ | D5:1.5 Bb4:1.5 r |
      Eb4:1.5 C5:2.5 | Ab4:3 F4 | D4:1.5 B4:2.5~ | B4:2 r:2
    counter: >
      r:4 | r:1.5 C6:0.5 Bb5:0.5 Ab5:0.5 G5 | F5:3 r | r:1.5 Bb5:0.5 Ab5:0.5 G5:0.5 F5 |
      Eb5:3 r | F5:1.5 Ab5:1.5 C6 | B5:3 r | r:2 F5:0.5 Eb5:0.5 D5
    major: >
      Bb4:0.5 C5:0.5 Bb4:0.5 G5:1.5 F5:0.5 Eb5:0.5 | D5:3 r | G4:0.5 Ab4:0.5 G4:0.5 Eb5:1.5 D5:0.5 C5:0.5 | Bb4:3 r |
      C5:1.5 Eb5:1.5 G5 | F5:1.5 Eb5:1.5 C5 | D5:1.5 C5:1.5 Ab4 | B4:3 r
    flourish: ^3:0.25 ^1:0.25 5:0.25 3:0.25 1:0.5
    stamp: f _1+1+5:1.5!' _1+1+5:1.5' _1+1+5:1'
  pads: {enabled: false}
  pulses: {enabled: false}
  bass: {enabled: false}
  drums: {enabled: false}
  chords: {sound: piano, reverse: 0}
  ui: {road_sound: piano, drag_sound: piano, chime_sound: piano}
  engines: {voices: 6}
  effects: {night_echo: 0.25, bend: 15}

# Requests fill the gaps between the piano's accents. In a jam the violinist scrapes behind the bridge.
layers:
  bandoneon: {generator: melody, sound: bandoneon, phrases: theme, range: G3..C6, freedom: 0.6, velocity: 80,
              attack: 0.03, release: 0.08, humanise: 10%, pan: -0.2}
  left_hand: {generator: comp, sound: bandoneon, range: G3..G4, voices: 3, steps: x______., velocity: 50,
              attack: 0.5, release: 0.1, pan: 0.1}
  piano: {generator: comp, sound: piano, range: Eb3..Ab4, steps: X.6x.8x., hold: 1.1, velocity: 72,
          density: {follow: requests, over: 0..30, from: 0.4, to: 0.9}, humanise: 12%, pan: 0.35}
  violin: {generator: melody, sound: violin, enabled: false, phrases: counter, range: D4..D6, freedom: 0.5,
           velocity: 58, attack: 0.1, release: 0.2, glide: 0.06, vibrato: 20, pan: -0.5, joins_at: 0.45}
  viola: {generator: counter, sound: violin, enabled: false, range: G3..Bb4, velocity: 48, attack: 0.08, vibrato: 14,
          pan: 0.55}
  contrabajo: {generator: bassline, sound: contrabajo, style: fifths, range: G1..C3, steps: X_.x_.x., velocity: 76,
               release: 0.08, joins_at: 0.2}
  chicharra: {generator: kit, when: {stopped: 3..}, step: 0.5, fills: false, velocity: 46,
              pattern: {scrape: {steps: ".xx.xx.?", pan: -0.6}}}
  answers: {sound: piano, transpose: 12, velocity: 66, pan: 0.5}
  tutti: {sound: piano, transpose: -12, velocity: 70}

signals:
  connection: {layer: answers, phrase: flourish, fit: root, rest: 16}
  week: {layer: tutti, phrase: stamp, fit: root, at: bar}

sections:
  # Act one: the bandoneon tries the theme slowly, and then in time.
  alone:
    bars: 8
    next: milonga
    restart: true
    music: {tempo: 88}
    layers: {bandoneon: {phrases: long, velocity: 66, attack: 0.15}, piano: {steps: x__....., velocity: 54, roll: 0.1},
             contrabajo: {steps: x____..., velocity: 60}}
  milonga: {bars: 16, next: {alone: 1, milonga: 1}, restart: true, layers: {left_hand: {chance: 80%}}}

  # Act two: a violin joins, and sings in the major.
  salon:
    when: {score: 45..}
    at: phrase
    bars: 16
    next: {cantabile: 2, keys: 1}
    restart: true
    music: {tempo: 112, tempo_ramp: 8}
    layers: {violin: {enabled: true}}
  cantabile:
    like: alone
    bars: 8
    next: {keys: 1, salon: 1}
    restart: true
    music: {tempo: 92, tempo_ramp: 4, progression: Eb | Bb/D | Cm | Gm/Bb | Abmaj7 | Fm7 | Dm7b5 | G7}
    layers: {bandoneon: {plays: .}, violin: {enabled: true, phrases: major, velocity: 68, joins_at: 0},
             viola: {enabled: true}}
  keys:
    bars: 8
    next: salon
    restart: true
    layers: {bandoneon: {sound: piano, transpose: 12, range: G4..C7, attack: 0.002, hold: 1.3},
             piano: {plays: .}, left_hand: {steps: X..x..x., attack: 0.01, velocity: 66}}

  # Act three: everyone leans on the accents.
  marcato:
    when: {score: 1200..}
    at: phrase
    bars: 16
    next: {embrace: 1, farewell: 1}
    restart: true
    music: {tempo: 122, tempo_ramp: 16}
    layers: {violin: {enabled: true, phrases: [counter, long]}, bandoneon: {freedom: 0.7, velocity: 88},
             left_hand: {steps: X_.x_.x., attack: 0.02, velocity: 62}, contrabajo: {velocity: 84}}
  embrace:
    like: marcato
    bars: 16
    next: {farewell: 2, marcato: 1}
    restart: true
    music: {tempo: 110, progression: Eb | Bb/D | Cm | Gm/Bb | Abmaj7 | Fm7 | Dm7b5 | G7}
    layers: {bandoneon: {phrases: major, plays: x.}, violin: {phrases: major, plays: .x, velocity: 70, joins_at: 0},
             viola: {enabled: true}}
  farewell: {like: alone, bars: 8, next: {marcato: 1, memory: 1}, restart: true, music: {tempo_ramp: 8}}
  memory: {like: keys, bars: 8, next: marcato, restart: true}

  # Act four: the last tandas, slower and closer.
  midnight: {when: {score: 5000..}, at: phrase, bars: 16, next: {letter: 1, solo: 1, tanda: 1}, restart: true,
             music: {tempo: 98, tempo_ramp: 8}, layers: {viola: {enabled: true}, violin: {enabled: true, plays: .}}}
  letter: {like: cantabile, bars: 16, next: {tanda: 2, solo: 1}, restart: true}
  solo: {like: keys, bars: 16, next: {midnight: 1, tanda: 1}, restart: true}
  tanda: {like: marcato, bars: 16, next: {midnight: 2, letter: 1}, restart: true}

mix:
  gain: 0.5
  reverb_time: 1.6
  bandoneon: {gain: 0, reverb: 22%}
  contrabajo: {effects: [{eq: {shape: high_shelf, hertz: 600, gain: -4}}]}
  violin: {reverb: 32%}
  viola: {reverb: 32%}
  tutti: {gain: -4}
  piano: {gain: 1}
  horn: {gain: 2}
  engine: {gain: -8}
  train: {gain: -8}
  ui: {gain: -6}

# The players behind the tune leave it the middle, and draw back while it plays.
buses:
  tunes: {layers: [bandoneon, violin]}
  rhythm:
    layers: [piano, left_hand, viola]
    effects: [{eq: {hertz: 900, gain: -3}}, {duck: {by: tunes, gain: -2.5, attack: 0.05, release: 0.6}}]

sounds:
  bandoneon:   # each note is two steel reeds, an octave apart and tuned dry
    program: 23
    recipe:
      partials: {count: 40, slope: -5.5, even: 1.6, corner: {follow: velocity, from: 4200, to: 6000}}
      body: {hertz: 1700, gain: 3, resonance: 1.2}
      attack: 0.02
  piano:
    program: 0
    recipe:
      pluck: {position: 0.125, stretch: 0.0004, beat: 0.4, decay: {follow: pitch, from: 8, to: 1.6},
              corner: {follow: velocity, from: 1800, to: 4500}}
      noise: {hertz: 800, decay: 0.02, gain: -18}
  violin:
    program: 40
    recipe:
      partials: {slope: -6, corner: 4500}
      noise: {hertz: 3000, gain: -32}
      body: [{hertz: 470, gain: 4, resonance: 3}, {hertz: 1400, gain: -4}, {hertz: 2600, gain: 5, resonance: 1.5}]
      attack: 0.04
  contrabajo:   # bowed short, with the bite at the start
    program: 43
    recipe:
      partials: {count: 24, slope: -5, corner: 800}
      noise: {hertz: 500, decay: 0.06, gain: -10}
      attack: 0.015
  scrape:
    pitched: false
    drum_key: 73
    recipe: {noise: {hertz: 2400, resonance: 4, decay: 0.12, attack: 0.02}}
