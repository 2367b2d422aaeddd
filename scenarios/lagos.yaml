name: lagos
description: A bell pattern in 12/8, with two guitars that interlock

map: {width: 52, height: 26, rivers: 2, mountains: 0}
upgrades: {start_bridges: 3}

parameters:
  score: {range: 0..6000}   # so that a slider or a game can reach the last act

music:
  tempo: 156   # 104 pulses a minute
  meter: 12/8
  key: G
  progression: G | C | Am7 | D
  freedom: 0.3
  long_form: {wave: 170, visits: [subdominant, dominant, step_up], leads: [lead, chorus]}
  cadence: [D, G]
  phrase_bars: 4
  phrases:
    # The theme is a call in the rhythm of the bell, and a response in thirds.
    theme: >
      D5 D5 E5:0.5 D5 B4 G4 B4:0.5 | C5:1.5 E5:1.5 r:3 | C5 C5 E5:0.5 C5 A4 G4 B4:0.5 | A4:3 r:3 |
      B4+D5 B4+D5 C5+E5:0.5 B4+D5 G4+B4:1.5 r | E5+G5:1.5 C5+E5:1.5 r:3 |
      C5+E5 B4+D5 A4+C5:0.5 G4+B4 A4+C5:1.5 r | F#4+A4:1.5 A4+D5:1.5 r:3
    call: D5 D5 E5:0.5 D5 B4:2.5 | r:6 | C5 C5 E5:0.5 C5 A4:2.5 | r:6
    response: r:6 | r:1.5 E4+G4 E4+G4:0.5 G4+C5:1.5 r:1.5 | r:6 | r:1.5 F#4+A4 F#4+A4:0.5 D4+F#4:1.5 r:1.5
    lagoon: >
      B4 B4 D5:0.5 E5 G5:2.5 | E5 D5:0.5 B4:1.5 r:3 | C5 C5 D5:0.5 E5 G5 E5 D5:0.5 | A4:3 r:3
    talk: _1:0.5 _5:1 _5:0.5 _1:1
    speech: _5:0.5 _5:0.5 _1:0.5 _5:1 _1:0.5 _5:0.5 _1:0.5 _1:0.5 _5:1.5
  pads: {enabled: false}
  pulses: {enabled: false}
  bass: {enabled: false}
  drums: {enabled: false}
  chords: {sound: guitar, reverse: 0}
  ui: {road_sound: muted, drag_sound: guitar, chime_sound: guitar, grid: 0.5}
  engines: {voices: 6}
  effects: {night_echo: 0.3, bend: 15}

# The tenor plays with the bell, and the second guitar in its gaps. Requests fill in the hand drums, a jam brings a
# second bell across the first, and the talking drum gives the news.
layers:
  bell:
    generator: kit
    step: 0.5
    fills: false
    humanise: 8%
    pattern: {high_bell: {steps: ..x.xx.x.x.x, pan: 0.3}, low_bell: {steps: x..........., pan: 0.3}}
    velocity: 60
    joins_at: 0
  hands:
    generator: kit
    step: 0.5
    density: {follow: requests, over: 0..30, from: 0.3, to: 0.9}
    humanise: 14%
    pattern:
      conga: {steps: "....xx....7. ....xx.8..xx", velocity: 72, pan: -0.3}
      slap: {steps: ".5.x....6x.. .9.x..4..x..", velocity: 58, pan: -0.4}
      shekere: {steps: X.oX.oX.oX4o, velocity: 44, pan: 0.5}
    fill: {conga: x.xxxx}
    fill_every: 8
  tenor: {generator: arpeggio, sound: muted, range: G3..B4, order: [1, 3, 2, 3, 4, 3, 2], steps: x.x.xx.x.x.x,
          hold: 1, velocity: 72, humanise: 10%, pan: -0.55}
  second: {generator: arpeggio, sound: guitar, range: G4..B5, order: [3, 2, 3, 1, 2], steps: ".x.x..x.x.?.",
           hold: 1.2, velocity: 56, humanise: 10%, pan: 0.55, joins_at: 0.45}
  lead: {generator: melody, sound: guitar, phrases: theme, range: B3..C6, freedom: 0.55, velocity: 88, release: 0.15}
  chorus: {generator: melody, sound: saxes, enabled: false, phrases: response, range: C4..G5, freedom: 0.3,
           velocity: 64, hold: 0.85, release: 0.08, pan: -0.15, joins_at: 0.45}
  groove: {generator: bassline, sound: electric_bass, style: fifths, range: A1..C3, steps: "x_...x..?x_.",
           hold: 0.8, velocity: 84}
  cross: {generator: kit, when: {stopped: 3..}, step: 0.5, fills: false, velocity: 46,
          pattern: {high_bell: {steps: .x...x...x.., tune: 500, pan: -0.6}}}
  talker: {sound: talking_drum, velocity: 84, glide: 0.08, pan: 0.15}

signals:
  connection: {layer: talker, phrase: talk, fit: root, rest: 18}
  week: {layer: talker, phrase: speech, fit: root, at: bar}

sections:
  # Act one: the parts come in one by one.
  gather:
    bars: 12
    next: highlife
    restart: true
    layers: {lead: {phrases: call, plays: ..x, velocity: 76}, second: {plays: .xx}, groove: {plays: .xx, velocity: 72},
             hands: {density: 0.2, plays: .xx}}
  highlife: {bars: 16, next: {gather: 1, highlife: 1}, restart: true, layers: {second: {chance: 80%}}}

  # Act two: call and response, and a stretch in the minor.
  market:
    when: {score: 45..}
    at: phrase
    bars: 16
    next: {lagoon: 1, drums: 1}
    restart: true
    layers: {lead: {phrases: call, freedom: 0.6}, chorus: {enabled: true}}
  lagoon:
    bars: 12
    next: drums
    restart: true
    music: {progression: Em7 | Em7 | Cmaj7 | D}
    layers: {lead: {phrases: lagoon, freedom: 0.6}, tenor: {plays: x.x}}
  drums:
    bars: 8
    next: market
    restart: true
    layers: {lead: {plays: .}, tenor: {plays: .x, velocity: 56}, second: {velocity: 42}, groove: {plays: .},
             bell: {velocity: 50}, hands: {density: 0.9, pattern: {conga: {velocity: 54}, slap: {velocity: 42}}}}

  # Act three: the saxophones take the theme, and a bass drum marks the pulse.
  owambe:
    when: {score: 1200..}
    at: phrase
    bars: 16
    next: {bridge: 2, shade: 1}
    restart: true
    music: {tempo: 165, tempo_ramp: 24}
    layers: {lead: {plays: ..xx, freedom: 0.7},
             chorus: {enabled: true, phrases: theme, plays: xx.., velocity: 72, freedom: 0.5, joins_at: 0},
             hands: {fill_every: 4, pattern: {boom: {steps: x..o..x..o.., velocity: 60}}}}
  bridge:
    like: owambe
    bars: 12
    next: {shade: 2, owambe: 1}
    restart: true
    music: {progression: Em7 | Em7 | Cmaj7 | D}
    layers: {lead: {phrases: lagoon, plays: x}, chorus: {enabled: false}}
  shade: {like: drums, bars: 8, next: {owambe: 1, memory: 1}, restart: true, music: {tempo: 165}}
  memory: {like: market, bars: 16, next: owambe, restart: true}

  # Act four: the party runs late, and one saxophone plays around the guitar.
  late: {when: {score: 5000..}, at: phrase, bars: 24, next: {praise: 1, water: 1, circle: 1}, restart: true,
         layers: {alto: {generator: counter, sound: saxes, range: G3..B4, velocity: 52, hold: 0.9, pan: -0.3}}}
  praise: {like: market, bars: 16, next: {peak: 1, late: 1}, restart: true}
  water: {like: lagoon, bars: 12, next: {peak: 1, late: 1}, restart: true, layers: {alto: {enabled: true}}}
  circle: {like: drums, bars: 8, next: peak, restart: true}
  peak: {like: owambe, bars: 16, next: {late: 2, water: 1}, restart: true}

mix:
  gain: 1.5
  reverb_time: 0.9
  lead: {reverb: 18%, effects: [{compress: {threshold: -22, ratio: 2, makeup: 5}}]}
  hands: {effects: [{eq: {shape: low_cut, hertz: 150}}, {eq: {shape: low_shelf, hertz: 200, gain: -6}}]}
  tenor: {gain: 1, reverb: 8%}
  second: {gain: 5, reverb: 12%}
  groove: {gain: 3}
  engine: {gain: -8}
  train: {gain: -8}
  ui: {gain: -6}

# The guitars and the bell draw back under the lead, and the hand drums leave the bottom to the bass.
buses:
  tunes: {layers: [lead, chorus]}
  weave:
    layers: [tenor, second, bell]
    effects: [{eq: {hertz: 900, gain: -2}}, {duck: {by: tunes, gain: -3, attack: 0.05, release: 0.6}}]

sounds:
  guitar:   # a clean electric, with the peak of its pickup
    program: 27
    recipe:
      pluck: {position: 0.14, slope: -4, damping: 0.5, decay: {follow: pitch, from: 4, to: 1.5},
              corner: {follow: velocity, from: 2000, to: 4200}}
      body: {hertz: 2700, gain: 6, resonance: 1.8}
  muted:   # the same under the side of the hand
    program: 28
    recipe:
      pluck: {position: 0.14, slope: -4, damping: 0.8, decay: 0.55, corner: 2600}
      body: {hertz: 2700, gain: 5, resonance: 1.8}
  electric_bass:
    program: 33
    recipe: {pluck: {position: 0.2, corner: 600, decay: 2.2}, attack: 0.005}
  saxes:
    program: 66
    recipe:
      partials: {slope: -5, corner: 2200, detune: 5}
      body: [{hertz: 650, gain: 4}, {hertz: 1900, gain: 3}]
      attack: 0.02
  talking_drum:
    program: 117
    recipe:
      partials: {ratios: [1, 2, 2.9], levels: [1, 0.4, 0.15], decay: 0.5, drop: -300, drop_time: 0.09}
      noise: {hertz: 1300, decay: 0.015, gain: -8}
  high_bell:   # forged iron, which is stopped almost at once
    pitched: false
    drum_key: 67
    recipe: {partials: {hertz: 1175, ratios: [1, 1.52, 2.51, 3.37], levels: [1, 0.4, 0.45, 0.2], decay: 0.3}}
  low_bell:
    pitched: false
    drum_key: 68
    recipe: {partials: {hertz: 784, ratios: [1, 1.52, 2.51, 3.37], levels: [1, 0.4, 0.45, 0.2], decay: 0.4}}
  conga:
    pitched: false
    drum_key: 63
    recipe:
      partials: {hertz: 196, ratios: [1, 1.5, 2.02], levels: [1, 0.3, 0.15], decay: 0.3, drop: 150}
      noise: {hertz: 1200, decay: 0.015, gain: -12}
  slap:
    pitched: false
    drum_key: 62
    recipe:
      partials: {hertz: 294, ratios: [1, 1.5, 2.02, 2.6], slope: -2, decay: 0.07}
      noise: {hertz: 2200, decay: 0.04}
  shekere:
    pitched: false
    drum_key: 70
    recipe: {noise: {hertz: 4600, resonance: 1.8, decay: 0.11, attack: 0.006}}
