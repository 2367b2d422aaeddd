name: istanbul
description: A reed over a drone, and hand drums in 9/8 as 2+2+2+3

map: {width: 50, height: 26, rivers: 1, river_width: 4, mountains: 4}
upgrades: {start_bridges: 3}

parameters:
  score: {range: 0..6000}   # so that a slider or a game can reach the last act

music:
  tempo: 108
  meter: 9/8 as 2+2+2+3
  key: D hicaz
  # In the makam, the wide second from Eb to F# is narrower than a piano's: 12 of the octave's 53 commas.
  # The drone stays on the tonic under every chord, and in another key the tuning moves with it.
  tuning: [-4, 0, 0, 13, 0, 0, -15, -2, 0, 2, 11, 0]
  progression: D | D | Cm | D | Gm | Gm | Cm | D
  freedom: 0.3
  long_form: {wave: 190, visits: [subdominant, step_up, step_down], leads: [reed, oud]}
  cadence: [Cm, D]
  phrase_bars: 8
  phrases:
    # The theme climbs through the wide second, and each bar comes to rest on its long pulse.
    theme: >
      D4 Eb4:0.5 F#4:0.5 G4 A4:1.5 | Bb4:0.5 A4:0.5 G4 F#4:0.5 G4:0.5 A4:1.5 |
      G4 Eb4:0.5 F#4:0.5 G4 Eb4:0.5 D4:0.5 C4:0.5 | D4:3 r:1.5 |
      A4:0.5 Bb4:0.5 C5 D5 Bb4:1.5 | D5:0.5 C5:0.5 Bb4 G4 Bb4:0.5 A4:0.5 G4:0.5 |
      G4:0.5 F#4:0.5 Eb4 C4 Eb4:1.5 | D4:3 r:1.5
    call: >
      r D4 Eb4:0.5 F#4:0.5 A4:1.5~ | A4:3 r:1.5 | G4:2 F#4:0.5 G4:0.5 Eb4:1.5 | D4:3 r:1.5 |
      r:2 A4 Bb4:1.5~ | Bb4 A4:0.5 G4:2 r | r C4 D4 Eb4:1.5 | D4:3 r:1.5
    echo: >
      r:4.5 | r:4.5 | r:4.5 | r A4:0.5 G4:0.5 F#4:0.5 Eb4:0.5 F#4:0.5 G4:0.5 A4:0.5 |
      r:4.5 | r:4.5 | r:4.5 | r D5:0.5 C5:0.5 Bb4:0.5 A4:0.5 G4:0.5 F#4:0.5 Eb4:0.5
    heights: >
      G4 A4:0.5 Bb4:0.5 C5 D5:1.5 | Eb5:0.5 D5:0.5 C5 Bb4:0.5 C5:0.5 D5:1.5 |
      Eb5 D5:0.5 C5:0.5 G4 C5:1.5 | Bb4:3 r:1.5 |
      Bb4 C5:0.5 Bb4:0.5 G4 Eb4:1.5 | G4:0.5 A4:0.5 C5 G4 Eb4:1.5 |
      F#4:0.5 G4:0.5 A4 G4:0.5 F#4:0.5 Eb4:1.5 | D4:3 r:1.5
    dem: D3:18
    run: 1:0.25 2:0.25 3:0.25 4:0.25 5:1
    sweep: _5:0.25 1:0.25 3:0.25 5:0.25 ^1:0.25 ^3:0.25 ^5:2
  pads: {enabled: false}
  pulses: {enabled: false}
  bass: {enabled: false}
  drums: {enabled: false}
  chords: {sound: kanun, reverse: 0}
  ui: {road_sound: oud, drag_sound: oud, chime_sound: kanun}
  engines: {voices: 6}
  effects: {night_echo: 0.4, bend: 15}

# Requests add the drummer's finger strokes, and a jam brings in the finger cymbals.
layers:
  reed: {generator: melody, sound: mey, phrases: theme, range: G3..A5, freedom: 0.55, velocity: 84, glide: 0.05,
         vibrato: 16, attack: 0.04, release: 0.15, pan: -0.15}
  drone: {sound: drone, phrases: dem, range: A2..A3, hold: 1.03, velocity: 60, attack: 0.6, release: 0.9}
  oud: {generator: melody, sound: oud, phrases: echo, transpose: -12, range: A2..G4, freedom: 0.5, velocity: 84,
        release: 0.3, pan: 0.35, joins_at: 0.3}
  kanun: {generator: arpeggio, sound: kanun, enabled: false, range: C5..D6, order: [1, 3, 2, 3, 4, 3, 2],
          steps: "x?x.x?xoo", velocity: 54, pan: 0.5}
  darbuka:
    generator: kit
    step: 0.25
    density: {follow: requests, over: 0..30, from: 0.2, to: 0.9}
    humanise: 12%
    pattern:
      dum: X... .... x... ......
      tek: {steps: .... x... .... x.x..., velocity: 76, pan: -0.25}
      ka: {steps: "..58 ..3. ..?7 ....49", velocity: 52, pan: 0.25}
    fill: {ka: xxxxxx, tek: x.x.x.}
    fill_every: 8
    joins_at: 0.2
  zils: {generator: kit, when: {stopped: 3..}, step: 0.5, pattern: {zil: {steps: ..o...x.., pan: 0.6}}, fills: false,
         velocity: 46}
  answers: {sound: kanun, transpose: 12, pan: -0.5, velocity: 64, release: 0.6}

signals:
  connection: {layer: answers, phrase: run, fit: scale, rest: 13.5}
  week: {layer: answers, phrase: sweep, fit: root, at: bar}

sections:
  # Act one: the reed feels for the scale, and then the drum finds it.
  taksim:
    bars: 8
    next: walk
    restart: true
    layers: {reed: {phrases: call, velocity: 62}, oud: {plays: .}, drone: {velocity: 46},
             darbuka: {density: 0, pattern: {dum: o... .... .... ......, tek: {velocity: 48}}}}
  walk: {bars: 16, next: {taksim: 2, walk: 1}, restart: true, layers: {oud: {chance: 75%}}}

  # Act two: the theme moves up a fourth, and passes to the oud.
  bazaar:
    when: {score: 45..}
    at: phrase
    bars: 16
    next: courtyard
    restart: true
    music: {tempo: 116, tempo_ramp: 9, progression: Gm | Gm | Cm | Gm | Eb | Cm | D | D}
    layers: {reed: {phrases: heights}, kanun: {enabled: true, chance: 75%}, oud: {plays: .}}
  courtyard:
    bars: 8
    next: {unison: 1, stroll: 1}
    restart: true
    music: {tempo: 116}
    layers: {reed: {plays: .}, oud: {phrases: theme, velocity: 72, joins_at: 0}, drone: {plays: .},
             darbuka: {density: 0.3, velocity: 62, pattern: {tek: {velocity: 54}, ka: {velocity: 40}}}}
  unison:
    bars: 8
    next: {bazaar: 2, stroll: 2}
    restart: true
    music: {tempo: 116}
    layers: {reed: {freedom: 0}, oud: {phrases: theme, freedom: 0}}
  stroll: {bars: 24, next: {bazaar: 2, courtyard: 1}, restart: true, music: {tempo: 116},
           layers: {kanun: {enabled: true, plays: .x}}}

  # Act three: the dance, with a second low stroke on the long pulse.
  dance:
    when: {score: 1200..}
    at: phrase
    bars: 16
    next: {towers: 2, ferry: 1}
    restart: true
    music: {tempo: 128, tempo_ramp: 18}
    layers: {reed: {velocity: 92}, kanun: {enabled: true},
             darbuka: {fill_every: 4, pattern: {dum: X... .... x... ....o.}}}
  towers:
    like: dance
    bars: 16
    next: {ferry: 2, dance: 1}
    restart: true
    music: {progression: Gm | Gm | Cm | Gm | Eb | Cm | D | D}
    layers: {reed: {phrases: heights, plays: .x}, oud: {phrases: heights, plays: x., joins_at: 0}, drone: {plays: .x}}
  ferry: {like: taksim, bars: 8, next: {dance: 1, memory: 1}, restart: true, music: {tempo_ramp: 9}}
  memory: {like: bazaar, bars: 16, next: dance, restart: true}

  # Act four: a long evening, in which the oud weaves a line of its own under the reed.
  evening: {when: {score: 5000..}, at: phrase, bars: 24, next: {hill: 1, lull: 1, round: 1}, restart: true,
            music: {tempo: 104, tempo_ramp: 18},
            layers: {oud: {plays: .}, weave: {generator: counter, sound: oud, range: D3..D4, density: 0.7, pan: 0.35}}}
  hill: {like: bazaar, bars: 16, next: {round: 1, evening: 1}, restart: true, layers: {weave: {enabled: true}}}
  lull: {like: taksim, bars: 16, next: {round: 1, hill: 1}, restart: true}
  round: {like: dance, bars: 16, next: {evening: 2, lull: 1}, restart: true}

mix:
  gain: 1.5
  reverb_time: 2.2
  reed: {gain: 0, reverb: 32%}
  drone: {reverb: 30%, effects: [{eq: {shape: low_cut, hertz: 110}}]}
  darbuka: {reverb: 14%, effects: [{eq: {shape: low_cut, hertz: 90}}]}
  answers: {reverb: 40%}
  kanun: {gain: 4}
  warning: {gain: -4}
  engine: {gain: -8}
  train: {gain: -8}
  ui: {gain: -5}

# The band leaves the reed its own range, and draws back while it plays.
buses:
  tunes: {layers: [reed, oud]}
  band:
    layers: [drone, kanun, darbuka]
    effects: [{eq: {hertz: 700, gain: -3}}, {duck: {by: tunes, gain: -2, attack: 0.08, release: 0.8}}]

sounds:
  mey:   # a wide double reed on a straight pipe, which favours the odd harmonics
    program: 71
    recipe:
      partials: {slope: -5, even: 0.45, corner: {follow: velocity, from: 1200, to: 2800}}
      noise: {hertz: 1800, resonance: 1.5, gain: -30}
      body: {hertz: 1150, gain: 7, resonance: 2.5}
      attack: 0.04
  drone:   # a second reed, as the first is always played with one
    program: 69
    recipe:
      partials: {slope: -4, even: 0.7, corner: 1500, detune: 2}
      body: {hertz: 1100, gain: 6, resonance: 2}
      attack: 0.1
  oud:
    program: 24
    recipe:
      pluck: {position: 0.12, beat: 0.7, corner: 2200, decay: {follow: pitch, from: 2.6, to: 0.9}}
      noise: {hertz: 1500, decay: 0.02, gain: -12}
      body: {hertz: 170, gain: 4, resonance: 2}
  kanun:
    program: 15
    recipe: {pluck: {position: 0.1, detune: 3, corner: 4500, decay: {follow: pitch, from: 3.5, to: 1.1}}}
  dum:   # the middle of the head, over the air in the goblet
    pitched: false
    drum_key: 64
    recipe:
      partials: {hertz: 98, ratios: [1, 3, 4.6], levels: [1, 0.25, 0.1], decays: [0.45, 0.16, 0.08], drop: 250}
      noise: {hertz: 600, decay: 0.03, gain: -14}
  tek:   # the rim, which rings in the higher modes of the head
    pitched: false
    drum_key: 60
    recipe:
      partials: {hertz: 587, ratios: [1, 1.34, 1.66, 1.98, 2.3, 2.9], slope: -2, decay: 0.16}
      noise: {hertz: 2800, decay: 0.035, gain: -3}
  ka:
    pitched: false
    drum_key: 61
    recipe:
      partials: {hertz: 587, ratios: [1, 1.34, 1.66, 1.98], slope: -4, decay: 0.08}
      noise: {hertz: 2000, decay: 0.025, gain: -3}
  zil:
    pitched: false
    drum_key: 81
    recipe: {partials: {hertz: 2349, ratios: [1, 2.3], levels: [1, 0.3], beat: 9, decay: 1.2}}
