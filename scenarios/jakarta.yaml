name: jakarta
description: Interlocking metal, with gongs that mark the cycle

map: {width: 52, height: 28, rivers: 3, river_width: 1, mountains: 0}
upgrades: {start_bridges: 4}

parameters:
  score: {range: 0..6000}   # so that a slider or a game can reach the last act

music:
  tempo: 76
  key: E pelog
  # The chords keep to its five notes, E, F, G, B and C. Its tuning is centred here, so that the horns stay near it.
  tuning: [-3, 0, 0, 0, 12, 32, 0, -23, 0, 0, 0, -13]
  progression: Em | Em | Cmaj7 | Cmaj7 | Csus4 | Csus4 | Em | Em
  long_form: {wave: 200, visits: home, leads: [saron, suling]}   # bronze cannot change its key
  cadence: [Csus4, Em]
  phrase_bars: 8
  phrases:
    # The theme is a skeleton of even notes, one gong long. Everything else doubles it, halves it or decorates it.
    theme: >
      E4 G4 B4 G4 | E4 F4 G4 B4 | C5 B4 G4 E4 | G4 B4 C5:2 |
      F4 G4 C5 G4 | F4 G4 F4 C4 | B3 E4 G4 F4 | E4 B3 E4:2
    bones: E4:2 B4:2 | G4:2 B4:2 | C5:2 G4:2 | G4:2 C5:2 | F4:2 C5:2 | F4:2 C4:2 | B3:2 G4:2 | E4:4
    turned: >
      B4 G4 E4 G4 | B4 C5 B4 G4 | E4 G4 B4 C5 | B4 G4 E4:2 |
      C5 G4 F4 G4 | C5 G4 C5 F5 | E5 B4 G4 F4 | G4 B4 E4:2
    flute: >
      r:1.5 B5:2.5~ | B5 C6:0.25 B5:0.25 G5:1.5 r | r:2 E5:0.5 G5:0.5 B5:0.5 C6:0.5~ | C6:3 r |
      r:1.5 G5:0.5 F5:2~ | F5 G5:0.25 F5:0.25 C5:1.5 r | r E5:0.5 F5:0.5 G5:1.5 F5:0.5 | E5:3 r
    ripple: 1:0.25 5:0.25 1:0.25 5:0.25 ^1:1
    signal: 5:0.5 5:0.5 1:0.5 5:0.5 ^1:0.5 5:0.5 1:1
  pads: {enabled: false}
  pulses: {enabled: false}
  bass: {enabled: false}
  drums: {enabled: false}
  chords: {sound: gender, reverse: 0}
  ui: {road_sound: bonang, drag_sound: gender, chime_sound: gender}
  engines: {voices: 6}
  effects: {night_echo: 0.4, bend: 10}

# Polos and sangsih each play half of one fast line. Requests fill in its last gaps, and a jam wakes the drummer.
layers:
  gongs:
    generator: kit
    step: 2
    fills: false
    hold: 2
    release: 1.5
    joins_at: 0
    pattern:
      gong: {steps: X... .... .... ...., note: E2, velocity: 104}
      kempul: {steps: ..x. ..x. .... ..x., note: G3, sound: gong, velocity: 64, pan: 0.25}
      kenong: {steps: .... x... x... x..., note: G4, sound: bonang, velocity: 72, pan: -0.3}
      ketuk: {steps: .o.o .o.o .o.o .o.o, velocity: 60, pan: -0.15}
  saron: {generator: melody, sound: saron, phrases: [theme, turned], range: B3..G5, freedom: 0.6, development: gradual,
          velocity: 76, hold: 1.1, release: 0.25, humanise: 8%, pan: -0.1}
  slentem: {generator: melody, sound: gender, phrases: bones, transpose: -12, freedom: 0, velocity: 60, release: 0.5}
  polos: {generator: arpeggio, sound: gangsa, range: B4..C6, order: [1, 2, 1, 2, 2, 1], step: 0.25,
          steps: "x.x. x.x7 .x.x 5.x.", hold: 1.6, velocity: 58, humanise: 10%, pan: -0.55, room: 0,
          density: {follow: requests, over: 0..30, from: 0.4, to: 0.9}}
  sangsih: {generator: arpeggio, sound: gangsa_high, range: B4..G6, order: [3, 4, 3, 3, 4], step: 0.25,
            steps: ".x.x .x.. x.x. .x.?", hold: 1.6, velocity: 54, humanise: 10%, pan: 0.55, room: 0, joins_at: 0.4}
  suling: {generator: melody, sound: suling, enabled: false, phrases: flute, range: B4..E6, freedom: 0.6, velocity: 50,
           attack: 0.12, release: 0.2, glide: 0.06, vibrato: 18, pan: 0.3}
  kendang:
    generator: kit
    when: {stopped: 3..}
    velocity: 60
    pattern: {dhe: "x... ..?. x... .... x... ..x. ..?. x...", tak: {steps: "...x..x. ..?..x..", pan: 0.2}}
  answers: {sound: bonang, velocity: 64, release: 0.5, pan: 0.4}

signals:
  connection: {layer: answers, phrase: ripple, fit: root, rest: 12}
  week: {layer: answers, phrase: signal, fit: root, at: bar}

sections:
  # Act one: the skeleton, and the fast line at half its speed.
  buka:
    bars: 8
    next: lancar
    restart: true
    layers: {saron: {phrases: bones, velocity: 62}, slentem: {velocity: 50}, polos: {step: 0.5, velocity: 50},
             sangsih: {step: 0.5, velocity: 46}}
  lancar: {bars: 16, next: {buka: 1, lancar: 1}, restart: true, layers: {sangsih: {chance: 80%}}}

  # Act two: the tempo broadens, and a flute floats over it.
  irama:
    when: {score: 45..}
    at: phrase
    bars: 8
    next: {kotekan: 2, pendopo: 1}
    restart: true
    music: {tempo: 66, tempo_ramp: 8}
    layers: {suling: {enabled: true}, saron: {phrases: bones, velocity: 64}}
  kotekan:
    bars: 16
    next: {pendopo: 1, irama: 1}
    restart: true
    music: {tempo: 84, tempo_ramp: 8}
    layers: {saron: {phrases: [turned, theme], velocity: 82}, polos: {order: [2, 1, 2, 3, 1], velocity: 64}}
  pendopo:
    like: buka
    bars: 8
    next: kotekan
    restart: true
    music: {tempo: 72, tempo_ramp: 8}
    layers: {saron: {plays: .}, suling: {enabled: true, chance: 60%}}

  # Act three: the loud style, in which each cycle presses on and then broadens to its gong.
  soran:
    when: {score: 1200..}
    at: phrase
    bars: 16
    next: {sirep: 2, soran: 1}
    restart: true
    music: {tempo: 94, tempo_ramp: 16, rubato: [0.94, 1, 1.02, 1.04, 1.06, 1.06, 1.02, 0.92]}
    layers: {saron: {velocity: 90}, slentem: {velocity: 68}, polos: {velocity: 68}, sangsih: {velocity: 64},
             suling: {enabled: true, chance: 50%}, kendang: {when: none}}
  sirep: {like: pendopo, bars: 8, next: {soran: 1, memory: 1}, restart: true}
  memory: {like: irama, bars: 8, next: soran, restart: true}

  # Act four: a night of shadow plays, which passes through every tempo.
  wayang: {when: {score: 5000..}, at: phrase, like: kotekan, bars: 16, next: {pathet: 1, perang: 1}, restart: true,
           layers: {suling: {enabled: true, chance: 60%}}}
  pathet: {like: irama, bars: 16, next: {wayang: 2, suluk: 1}, restart: true}
  perang: {like: soran, bars: 16, next: {suluk: 1, pathet: 1}, restart: true}
  suluk: {like: pendopo, bars: 8, next: wayang, restart: true}

mix:
  gain: 3.5
  reverb_time: 2.6
  gongs: {gain: 2, reverb: 22%}
  saron: {reverb: 28%, effects: [{compress: {threshold: -22, ratio: 2, attack: 0.02, makeup: 5}}]}
  suling: {reverb: 45%}
  answers: {reverb: 35%}
  sangsih: {gain: 4}
  slentem: {gain: 2}
  horn: {gain: -2}
  engine: {gain: -10}
  train: {gain: -8}
  ui: {gain: -6}

# The fast lines are softer in the saron's octave, and draw back while it plays.
buses:
  figures:
    layers: [polos, sangsih]
    effects: [{eq: {hertz: 500, gain: -3}}, {duck: {by: saron, gain: -3, attack: 0.08, release: 1}}]

sounds:
  saron:   # a thick bronze bar, whose modes lie far apart
    program: 11
    recipe:
      partials: {ratios: [1, 2.76, 5.2, 8.6], levels: [1, 0.25, 0.1, 0.04], decays: [3.5, 0.9, 0.4, 0.15]}
      noise: {hertz: 1600, decay: 0.01, gain: -16}
  gender:   # a thin bar over a tube, struck with a padded disc
    program: 11
    recipe: {partials: {ratios: [1, 2.76], levels: [1, 0.03], decays: [6, 0.8], beat: 2.5}, attack: 0.012}
  gangsa:   # one of a pair that is tuned apart, so that every note shimmers, under a hammer of hard wood
    program: 9
    recipe:
      partials: {ratios: [1, 2.76, 5.2, 8.6], levels: [1, 0.2, 0.08, 0.03], decays: [2.2, 0.5, 0.25, 0.1], beat: 6}
      noise: {hertz: 4200, decay: 0.008, gain: -20}
  gangsa_high:
    program: 9
    recipe:
      partials: {ratios: [1, 2.76, 5.2], levels: [1, 0.16, 0.05], decays: [1.8, 0.4, 0.15], beat: 7}
      noise: {hertz: 5200, decay: 0.006, gain: -22}
  bonang:   # a kettle, struck on its boss
    program: 114
    recipe:
      partials: {ratios: [1, 1.52, 2, 3.46], levels: [1, 0.12, 0.25, 0.06], decays: [2.5, 0.5, 1.2, 0.3]}
      attack: 0.004
  gong:   # its octave blooms after the stroke
    program: 14
    recipe:
      partials:
        - {ratios: [1, 2.98, 3.6], levels: [1, 0.12, 0.05], decays: [11, 3, 1.5], beat: 1.6}
        - {ratios: [2], decay: 7, attack: 0.5, beat: 2.4, gain: -7}
      attack: 0.015
  suling:
    program: 77
    recipe: {partials: {levels: [1, 0.12, 0.1, 0.02]}, noise: {resonance: 5, gain: -20}, attack: 0.05}
  ketuk:
    pitched: false
    drum_key: 77
    recipe: {partials: {hertz: 247, ratios: [1, 2, 3.46], levels: [1, 0.3, 0.1], decay: 0.25}}
  dhe:
    pitched: false
    drum_key: 64
    recipe: {partials: {hertz: 123, ratios: [1, 1.6, 2.1], slope: -10, decay: 0.3, drop: 200}}
  tak:
    pitched: false
    drum_key: 62
    recipe: {partials: {hertz: 392, count: 3, decay: 0.06}, noise: {hertz: 1700, decay: 0.03, gain: -3}}
