name: new-orleans
description: Swing over a walking bass, with brass that answers the horns

map: {width: 50, height: 26, rivers: 2, mountains: 0}
upgrades: {start_bridges: 3}

parameters:
  score: {range: 0..6000}   # so that a slider or a game can reach the last act

music:
  tempo: 104
  swing: 0.85
  key: F
  progression: F6 | A7 | D7 | D7 | G7 | C7 | F6 D7 | G7 C7
  freedom: 0.75
  long_form: {wave: 180, visits: [subdominant, dominant, step_down, third_up], leads: [cornet, clarinet, trombone]}
  cadence: [G7, C7, F6]
  phrase_bars: 8
  phrases:
    # The theme says a bar and waits a bar, which leaves the trombone room to answer.
    theme: >
      r:0.5 C5:0.5 D5:0.5 C5:0.5 A4 F4 | G4:0.5 A4:1.5 r:2 | r:0.5 D5:0.5 E5:0.5 D5:0.5 A4 F#4 |
      A4:0.5 C5:1.5 r:2 | B4:0.5 D5 B4:0.5 G4 F4 | E4:0.5 G4 Bb4:0.5 D5 C5 | A4:0.5 F4:1.5 r:2 | r:4
    reply: >
      r:4 | r:2 E3:0.5 G3:0.5 C#4 | D4 r:3 | r:2 F#3:0.5 A3:0.5 C4 |
      B3 r:3 | r:4 | r:2 D4:0.5 C4:0.5 A3 | B3:0.5 G3:1.5 Bb3 G3:0.5 E3:0.5
    descant: >
      A5:3 r | r:2 E5:0.5 G5:0.5 A5:0.5 G5:0.5 | F#5:2 r:2 | r:2 A5:0.5 F#5:0.5 D5:0.5 E5:0.5 |
      F5:3 r | G5:2 E5 G5 | F5:2 F#5:0.5 A5:0.5 F#5 | G5:0.5 F5:0.5 D5:0.5 B4:0.5 C5:0.5 E5:0.5 G5
    bridge: >
      r:0.5 F5:0.5 G5:0.5 F5:0.5 D5 Bb4 | Ab4:0.5 B4:1.5 D5 r | C5:0.5 A4 C5:0.5 F5:2 | F#5:0.5 D5:1.5 r:2 |
      r:0.5 D5:0.5 E5:0.5 D5:0.5 B4 G4 | A4:0.5 B4:1.5 r:2 | Bb4:0.5 D5 Bb4:0.5 G4 F4 | E4:0.5 G4:1.5 r:2
    riff: 1+3:0.5' 1+3:0.5' r:0.5 3+5:1!
    shrug: 5+^1:0.5! 3+5:1
    lick: ^1:0.5 5:0.5 3:0.5 5:0.5
    fanfare: _5+1:0.5 1+3:0.5 3+5:0.5 5+^1:2.5!
  pads: {enabled: false}
  pulses: {enabled: false}
  bass: {enabled: false}
  drums: {enabled: false}
  chords: {sound: upright, reverse: 0}
  ui: {road_sound: upright, drag_sound: upright, chime_sound: upright}
  engines: {voices: 6}
  effects: {night_echo: 0.2, bend: 15}

# Requests make the drummer and the pianist busier. The brass answers a honk, so a jam becomes a conversation.
layers:
  cornet: {generator: melody, sound: cornet, phrases: theme, range: A3..Bb5, freedom: 0.65, velocity: 80, hold: 0.92,
           vibrato: 14, release: 0.1, pan: -0.15}
  trombone: {generator: melody, sound: trombone, phrases: reply, range: Bb2..G4, freedom: 0.5, velocity: 76,
             glide: 0.07, release: 0.12, pan: 0.35, joins_at: 0.35}
  clarinet: {generator: melody, sound: clarinet, enabled: false, phrases: descant, range: E4..C6, freedom: 0.6,
             velocity: 60, vibrato: 14, release: 0.1, pan: -0.5, joins_at: 0.5}
  piano: {generator: comp, sound: upright, range: F3..A4, steps: "x..x..6. ..?..x8.", hold: 1.2, velocity: 70,
          density: {follow: requests, over: 0..30, from: 0.4, to: 0.9}, humanise: 15%, pan: 0.25}
  walk: {generator: bassline, sound: string_bass, style: walking, range: G1..C3, velocity: 86, humanise: 8%,
         joins_at: 0}
  traps:
    generator: kit
    step: 0.5
    density: {follow: requests, over: 0..30, from: 0.3, to: 0.9}
    humanise: 15%
    pattern:
      ride: {steps: x.xox.x5, velocity: 48, pan: 0.3}
      brush: {steps: "..x...x. ..x7..x9", velocity: 58, pan: -0.15}
    fill: {brush: .xox}
    fill_every: 8
    joins_at: 0
  brass: {sound: cornet, pan: 0.5, velocity: 58, release: 0.1}
  answers: {sound: upright, transpose: 12, pan: 0.4, velocity: 70}

signals:
  honk: {layer: brass, phrase: [riff, shrug], fit: root, after: 1, rest: 6}
  connection: {layer: answers, phrase: lick, fit: root, rest: 16}
  week: {layer: brass, phrase: fanfare, fit: root, at: bar}

sections:
  # Act one: the bass plays in two while the band arrives.
  porch:
    bars: 8
    next: stroll
    restart: true
    layers: {cornet: {sound: upright, vibrato: 0, hold: 1, velocity: 62}, trombone: {plays: .},
             piano: {velocity: 48}, walk: {style: fifths, velocity: 68},
             traps: {density: 0.2, pattern: {ride: ........}}}
  stroll: {bars: 16, next: {porch: 1, stroll: 1}, restart: true, layers: {trombone: {chance: 80%}}}

  # Act two: a bridge, and the players take turns.
  bridge:
    when: {score: 45..}
    at: phrase
    bars: 8
    next: {solo: 1, trio: 1}
    restart: true
    music: {tempo: 112, tempo_ramp: 8, progression: Bb6 | Bdim7 | F/C | D7 | G7 | G7 | Gm7 | C7}
    layers: {cornet: {plays: .}, trombone: {plays: .},
             clarinet: {enabled: true, phrases: bridge, velocity: 72, joins_at: 0}}
  solo:
    bars: 16
    next: trio
    restart: true
    music: {tempo: 112}
    layers: {cornet: {plays: .}, trombone: {phrases: theme, transpose: -12, freedom: 0.8, velocity: 84, joins_at: 0},
             clarinet: {enabled: true, plays: .x}}
  trio:
    bars: 8
    next: chorus
    restart: true
    music: {tempo: 112}
    layers: {cornet: {plays: .}, trombone: {plays: .}, piano: {velocity: 52}, walk: {velocity: 68},
             traps: {pattern: {ride: {velocity: 36}, brush: {velocity: 46}}}}
  chorus: {bars: 16, next: bridge, restart: true, music: {tempo: 112}, layers: {clarinet: {enabled: true, plays: .x}}}

  # Act three: all three at once, over a parade drum.
  parade:
    when: {score: 1200..}
    at: phrase
    bars: 16
    next: {corner: 2, breather: 1}
    restart: true
    music: {tempo: 120, tempo_ramp: 16}
    layers: {cornet: {freedom: 0.7, velocity: 88}, clarinet: {enabled: true},
             traps: {fill_every: 4, pattern: {boom: {steps: "x..x..x. x..x.xX.", velocity: 56}}}}
  corner:
    like: parade
    bars: 8
    next: {breather: 2, parade: 1}
    restart: true
    music: {progression: Bb6 | Bdim7 | F/C | D7 | G7 | G7 | Gm7 | C7}
    layers: {cornet: {phrases: bridge}, trombone: {plays: .}, clarinet: {plays: .}}
  breather: {like: porch, bars: 8, next: {parade: 1, memory: 1}, restart: true, music: {tempo: 112, tempo_ramp: 8}}
  memory: {like: solo, bars: 16, next: parade, restart: true}

  # Act four: after hours, at an easier pace, with a low clarinet under the cornet.
  hours: {when: {score: 5000..}, at: phrase, bars: 16, next: {middle: 1, turn: 1, rest: 1}, restart: true,
          music: {tempo: 96, tempo_ramp: 16},
          layers: {trombone: {plays: .},
                   chalumeau: {generator: counter, sound: clarinet, range: F3..A4, density: 0.7, velocity: 56,
                               pan: -0.5}}}
  middle: {like: bridge, bars: 8, next: {hours: 1, ride_out: 1}, restart: true}
  turn: {like: solo, bars: 16, next: {ride_out: 1, middle: 1}, restart: true}
  rest: {like: porch, bars: 8, next: {turn: 1, hours: 1}, restart: true}
  ride_out: {like: parade, bars: 16, next: {hours: 2, rest: 1}, restart: true}

mix:
  gain: 1.5
  reverb_time: 1.3
  cornet: {gain: -1, reverb: 22%}
  piano: {gain: 3}
  walk: {gain: 2}
  traps: {gain: -1, effects: [{eq: {shape: low_shelf, hertz: 140, gain: -7}}]}
  engine: {gain: -8}
  train: {gain: -8}
  ui: {gain: -6}

# The piano and the second line draw back under the cornet. The bass drum is only felt, under the walking bass.
buses:
  band:
    layers: [piano, trombone, clarinet]
    effects: [{eq: {shape: low_cut, hertz: 110}}, {duck: {by: cornet, gain: -2, attack: 0.05, release: 0.6}}]

sounds:
  cornet:   # the harder it is blown, the more its high partials grow
    program: 56
    low_pass: {hertz: 6000, soft: 2500, sweep: -1800, settle: 0.05}
    recipe:
      partials: {slope: -3, corner: {follow: velocity, from: 900, to: 2800}}
      body: {hertz: 1250, gain: 5, resonance: 1.5}
      attack: 0.025
  trombone:
    program: 57
    low_pass: {hertz: 4000, soft: 1500, sweep: -1800, settle: 0.07}
    recipe:
      partials: {slope: -2.5, count: 24, corner: {follow: velocity, from: 500, to: 1700}}
      body: {hertz: 560, gain: 5, resonance: 1.5}
      attack: 0.035
  clarinet:
    program: 71
    recipe: {partials: {slope: -7, even: 0.2, corner: 3000}, noise: {ratio: 3, gain: -34}, attack: 0.03}
  upright:   # a bar-room piano, whose unisons have drifted
    program: 3
    recipe:
      pluck: {position: 0.12, stretch: 0.0005, detune: 4, decay: {follow: pitch, from: 6, to: 1.3},
              corner: {follow: velocity, from: 900, to: 3200}}
      noise: {hertz: 700, decay: 0.02, gain: -18}
  string_bass:
    program: 32
    recipe:
      pluck: {position: 0.22, corner: 420, damping: 1, decay: 2.6}
      noise: {hertz: 220, decay: 0.05, gain: -14}   # the finger
      body: {hertz: 100, gain: 3}
      attack: 0.008
  ride:
    pitched: false
    drum_key: 51
    recipe:
      noise: [{hertz: 5500, resonance: 2.5, decay: 1.5, gain: -5}, {hertz: 5000, resonance: 2, decay: 0.04}]
      partials: {hertz: 3100, ratios: [1, 1.19, 1.43, 1.71, 2.06, 2.39], slope: 0, decay: 0.8, gain: -10}
  brush:
    pitched: false
    drum_key: 38
    recipe:
      noise: {hertz: 2600, resonance: 0.6, decay: 0.25, attack: 0.008}
      partials: {hertz: 196, count: 2, decay: 0.1, gain: -8}
