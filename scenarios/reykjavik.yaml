name: reykjavik
description: Bowed tones, a soft piano and long silences, with nearly no pulse

map: {width: 48, height: 30, rivers: 0, mountains: 7, trees: 1%}
trains: {lines: 0}

parameters:
  score: {range: 0..6000}   # so that a slider or a game can reach the last act

music:
  tempo: 52
  rubato: [1, 0.9, 1.08, 0.84, 1.04, 0.93, 0.8]   # seven against lines of eight, so no two are alike
  key: Eb lydian
  progression: Ebmaj7 | % | Gm7 | % | Cm7 | % | Bbsus2 | %
  freedom: 0.25
  long_form: {wave: 170, visits: [third_down, subdominant, step_up, dominant], leads: [piano, cello]}
  cadence: [Ebadd9]
  phrase_bars: 4
  phrases:
    # The theme is two open fifths that lean on each other.
    theme: >
      r:0.5 G4 D5:1.25 Bb4:1.25~ | Bb4:2 r:2 | r:0.75 F4 D5:1.25 Bb4 | A4:1.5 G4:2.5 |
      r:0.5 Eb4 Bb4:1.25 G4:1.25~ | G4:1.5 D5:2.5 | C5:1.75 F4:2.25 | r:4
    fragment: r:0.5 G4 D5:2.5 | r:4 | r:4 | r:1.25 Bb4:2.75 | r:0.5 Eb4 Bb4:2.5 | r:4 | r:1.5 F4:2.5 | r:4
    broad: G3:2 D4:2~ | D4:1.5 Bb3:2.5 | F3:2 D4:2~ | D4:3 r | Eb3:2 Bb3:2~ | Bb3 G3:3 | C4:2 F3:2~ | F3:2 r:2
    glacier: >
      r:0.5 Eb4 Bb4:1.25 G4:1.25~ | G4:2 r:2 | r:0.75 F4 C5:1.25 A4~ | A4:2 r:2 |
      r:0.5 G4 D5:1.25 F5:1.25 | D5:3 r | Bb4:1.5 G4:2.5 | r:4
    drop: 5:2
    spark: 3:2
    fifths: 1:0.75 5:1 ^2:3
    low: _1+_5:4
  pads: {enabled: false}
  pulses: {enabled: false}
  bass: {enabled: false}
  drums: {enabled: false}
  chords: {sound: piano, reverse: 60%, roll: 0.2}
  ui: {road_sound: piano, drag_sound: piano, chime_sound: piano}
  engines: {voices: 4}
  horns: {rest: 5, grid: 0.25}
  effects: {night_echo: 0.7, bend: 10}

# A request now and then lets fall one high note, and a jam makes the bows tremble.
layers:
  piano: {generator: melody, sound: piano, phrases: theme, range: Bb3..Bb5, freedom: 0.6, velocity: 84, hold: 2,
          release: 1.5, humanise: 18%, pan: -0.15}
  bows: {generator: comp, sound: strings, range: G3..Bb4, voices: 3, step: 1, steps: x_____.., velocity: 66,
         attack: 2.6, release: 2.8, spread: 0.6, tremolo: {follow: stopped, over: 1..8, from: 0, to: 0.6},
         joins_at: 0}
  cello: {generator: melody, sound: cello, enabled: false, phrases: broad, range: C3..G4, freedom: 0.5, velocity: 64,
          attack: 0.7, release: 1.2, vibrato: 7, pan: 0.3, joins_at: 0.4}
  floor: {generator: bassline, sound: cello, style: roots, range: Bb1..A2, step: 1, steps: x_____.., velocity: 56,
          attack: 2.2, release: 2.5, joins_at: 0.2}
  drops: {sound: piano, transpose: 12, velocity: 50, release: 2, pan: 0.5}
  answers: {sound: bowed_glass, velocity: 52, attack: 0.4, release: 2, pan: -0.5}
  toll: {sound: piano, transpose: -12, velocity: 84, release: 3}

signals:
  request: {layer: drops, phrase: [drop, spark], fit: root, chance: 20%, rest: 5, at: 0.25}
  connection: {layer: answers, phrase: fifths, fit: root, rest: 16}
  week: {layer: toll, phrase: low, fit: root}

sections:
  # Act one: a few notes, with the bows far behind them.
  dark: {bars: 8, next: thaw, restart: true,
         layers: {piano: {phrases: fragment}, bows: {velocity: 56, steps: x___....}, floor: {plays: .x}}}
  thaw: {bars: 8, next: {dark: 1, thaw: 1}, restart: true, layers: {floor: {chance: 70%}}}

  # Act two: the cello has the theme at half the speed.
  moss:
    when: {score: 45..}
    at: phrase
    bars: 8
    next: {glacier: 2, snow: 1}
    restart: true
    layers: {cello: {enabled: true}, piano: {phrases: fragment, transpose: 12, range: C5..G6, velocity: 66}}
  glacier:
    bars: 8
    next: {snow: 2, moss: 1}
    restart: true
    music: {progression: Cm7 | % | F/A | % | Gm7 | % | Ebmaj7 | %}
    layers: {piano: {phrases: glacier}}
  snow:
    bars: 3
    next: moss
    restart: true
    music: {progression: Bbsus2}
    layers: {piano: {plays: .}, bows: {plays: .}, floor: {plays: .}}

  # Act three: the bows no longer part between chords.
  aurora:
    when: {score: 1200..}
    at: phrase
    bars: 16
    next: {sea: 1, stillness: 2}
    restart: true
    layers: {cello: {enabled: true, plays: ..xx}, bows: {voices: 4, range: G3..F5, steps: x_______, velocity: 74},
             floor: {steps: x_______, velocity: 62}}
  sea: {like: glacier, bars: 8, next: {stillness: 1, aurora: 1}, restart: true, layers: {bows: {range: D4..F5}}}
  stillness: {like: snow, bars: 3, next: {aurora: 1, memory: 1}, restart: true}
  memory: {like: moss, bars: 8, next: aurora, restart: true}

  # Act four: winter, in which a viola finds a slow line between the piano's notes.
  winter: {when: {score: 5000..}, at: phrase, bars: 16, next: {ice: 1, white: 1, lights: 1}, restart: true,
           layers: {viola: {generator: counter, sound: cello, range: G3..Bb4, step: 1, density: 0.1, velocity: 52,
                            attack: 0.7, release: 1, pan: 0.4}}}
  ice: {like: glacier, bars: 8, next: {white: 1, lava: 1}, restart: true, layers: {viola: {enabled: true}}}
  white: {like: snow, bars: 3, next: {lava: 1, winter: 1}, restart: true}
  lava: {like: moss, bars: 8, next: {lights: 1, winter: 1}, restart: true}
  lights: {like: aurora, bars: 16, next: {winter: 2, ice: 1}, restart: true}

mix:
  gain: 3
  reverb_time: 6
  piano: {gain: 3, reverb: 50%}
  bows: {gain: -1, reverb: 60%}
  cello: {reverb: 45%}
  floor: {reverb: 25%}
  drops: {gain: 2, reverb: 80%}
  answers: {reverb: 80%}
  toll: {reverb: 50%}
  horn: {gain: -2, reverb: 45%}
  engine: {gain: -12}
  warning: {gain: -5}
  ui: {gain: -9, reverb: 60%}

# The bows thicken, and sink a little under each note of the piano.
buses:
  strings:
    layers: [bows, cello]
    effects: [{chorus: {rate: 0.2, wet: 25%}}, {duck: {by: piano, gain: -3, attack: 0.1, release: 1.5, threshold: -42}}]

sounds:
  piano:   # with felt between the hammers and the strings
    program: 0
    recipe:
      pluck: {position: 0.125, stretch: 0.0004, beat: 0.3, count: 16, decay: {follow: pitch, from: 11, to: 3},
              corner: {follow: velocity, from: 500, to: 1500}}
      noise: {hertz: 260, decay: 0.04, gain: -20}
      attack: 0.006
  strings:   # muted, and bowed over the fingerboard
    program: 49
    recipe:
      partials: {slope: -8, corner: 1400, detune: 5}
      body: {hertz: 290, gain: 3}
      attack: 0.1
  cello:
    program: 42
    recipe:
      partials: {slope: -6, corner: 900}
      noise: {ratio: 4, resonance: 2, gain: -32}   # the hair of the bow
      body: [{hertz: 105, gain: 3, resonance: 3}, {hertz: 200, gain: 4, resonance: 3}]
      attack: 0.08
  bowed_glass:
    program: 92
    recipe: {partials: {levels: [1, 0.06, 0.02], beat: 1}, attack: 0.1}
