name: berlin
description: A kick on every beat, and an arpeggio whose filter opens with the traffic

map: {width: 50, height: 30, rivers: 1, mountains: 0, trees: 8%}
trains: {lines: 2}

parameters:
  cars: {range: 0..65, glide: 4}
  stopped: {range: 0..8, glide: 2}
  score: {range: 0..6000}   # so that a slider or a game can reach the last act

music:
  tempo: 118
  key: Gm
  progression: Gm7 | % | Ebmaj7 | % | Cm7 | % | Dm7 | %
  freedom: 0.25
  long_form: {wave: 190, visits: [home, subdominant, dominant], leads: [lead, shadow]}   # keys that hold the kick's G
  cadence: [Gm9]
  phrase_bars: 8
  phrases:
    # The theme falls in dotted eighths, the same length as the echo.
    theme: >
      D5:0.75 Bb4:0.75 G4:1.5 r | r:2 F4:0.5 G4:0.5 Bb4 | D5:0.75 Bb4:0.75 G4:1.5 r | r:4 |
      Eb5:0.75 C5:0.75 G4:1.5 r | r:2 Bb4:0.5 C5:0.5 Eb5 | D5:0.75 C5:0.75 A4:0.5 F4:2 | r:4
    slow: D5:3 Bb4 | G4:3 r | D5:3 Bb4 | G4:3 r | Eb5:3 C5 | G4:3 r | F5:3 D5 | A4:3 r
    rising: >
      G4:0.75 Bb4:0.75 D5:1.5 r | r:4 | A4:0.75 C5:0.75 F5:1.5 r | r:4 |
      Bb4:0.75 D5:0.75 F5:1.5 r | r:2 G5:0.5 F5:0.5 D5 | C5:0.75 Bb4:0.75 G4:2.5 | r:4
    blip: 5:0.25 ^1:0.25 r:0.25 ^3:0.25
    swell: 1+5+^3:6
  pads: {enabled: false}
  pulses: {enabled: false}
  bass: {enabled: false}
  drums: {enabled: false}
  chords: {sound: haze, reverse: 0}
  ui: {road_sound: bleep, drag_sound: bleep, chime_sound: bleep}
  engines: {voices: 6}
  effects: {echo: 0.6, bend: 15}

# Cars open the arpeggio's filter and a jam makes it ring; see `mix`. Requests fill in the hats.
layers:
  kick: {generator: kit, step: 1, pattern: {kick: x}, fills: false, velocity: 100, humanise: 0, joins_at: 0.3}
  hats:
    generator: kit
    density: {follow: requests, over: 0..30, from: 0.2, to: 0.9}
    pattern:
      open_hat: {steps: ..x., velocity: 48, pan: 0.2}
      shut_hat: {steps: "7..5.8.3 7..5.9.?", velocity: 38, pan: -0.3}
    fills: false
  arp: {generator: arpeggio, sound: saw, range: G3..D5, order: [1, 3, 5, 2, 4, 3], step: 0.25,
        steps: "Xoxx oXxo xxXo x?xo", hold: 0.8, velocity: 70, spread: 0.5, joins_at: 0}
  sub: {generator: bassline, sound: sub, style: roots, range: F1..E2, step: 0.25, steps: "..x_ ..x_ ..x_ ..x?",
        hold: 0.85, velocity: 72, release: 0.04}
  stab: {generator: comp, sound: stab, enabled: false, range: G3..Bb4, step: 0.25,
         steps: "...x ..x. .... .... ...x .... ..?. ....", velocity: 72, pan: -0.3}
  haze: {generator: comp, sound: haze, enabled: false, range: Bb3..D5, step: 4, steps: x_, velocity: 56, attack: 1.2,
         release: 1.5, spread: 0.7}
  lead: {generator: melody, sound: bleep, phrases: theme, range: C4..C6, freedom: 0.6, development: gradual,
         velocity: 72, release: 0.3, pan: 0.2}
  shadow: {generator: melody, sound: saw, enabled: false, range: G3..C5, velocity: 84, release: 0.3, pan: -0.2}
  answers: {sound: bleep, velocity: 54, pan: -0.5}
  riser: {sound: haze, velocity: 60, attack: 2, release: 1}

signals:
  connection: {layer: answers, phrase: blip, fit: root, rest: 16}
  week: {layer: riser, phrase: swell, fit: root, at: bar}

sections:
  # Act one: the club is heard from the street, and then the door opens.
  street:
    bars: 8
    next: door
    restart: true
    layers: {kick: {velocity: 74}, sub: {plays: .}, lead: {plays: .}, hats: {density: 0}, arp: {velocity: 60}}
  door: {bars: 24, next: {street: 1, door: 1}, restart: true, layers: {lead: {plays: .xx}, sub: {chance: 85%}}}

  # Act two: chords in the echo, and a break in which the theme is slow.
  floor:
    when: {score: 45..}
    at: phrase
    bars: 24
    next: break
    restart: true
    layers: {stab: {enabled: true}, lead: {plays: .xx}, shadow: {enabled: true}, arp: {order: [1, 4, 2, 5, 3]}}
  break:
    bars: 8
    next: canal
    restart: true
    layers: {kick: {velocity: 62}, sub: {plays: .}, haze: {enabled: true, velocity: 48}, hats: {density: 0},
             lead: {phrases: slow, velocity: 58}, arp: {steps: "x..x ..x. .x.. x.?.", velocity: 58}}
  canal:
    bars: 16
    next: floor
    restart: true
    music: {progression: Ebmaj7 | % | F | % | Gm7 | % | Cm7 | %}
    layers: {lead: {phrases: rising}, stab: {enabled: true, plays: .x}}

  # Act three: a clap, and an arpeggio of seven notes that turns against the bar.
  dawn:
    when: {score: 1200..}
    at: phrase
    bars: 24
    next: {tower: 1, pause: 1}
    restart: true
    layers: {stab: {enabled: true, chance: 70%}, haze: {enabled: true, plays: .xx}, lead: {plays: xx.},
             shadow: {enabled: true}, arp: {order: [1, 3, 5, 6, 4, 2, 5], range: G3..G5},
             hats: {pattern: {clap: {steps: ....x..., velocity: 58}}}}
  tower:
    like: dawn
    bars: 16
    next: {pause: 2, dawn: 1}
    restart: true
    music: {progression: Ebmaj7 | % | F | % | Gm7 | % | Cm7 | %}
    layers: {lead: {phrases: rising}}
  pause: {like: break, bars: 8, next: {dawn: 1, memory: 1}, restart: true}
  memory: {like: floor, bars: 16, next: dawn, restart: true}

  # Act four: the night that does not end, in which the lead at last plays freely.
  after: {when: {score: 5000..}, at: phrase, like: dawn, bars: 24, next: {garden: 1, bridge: 1}, restart: true,
          layers: {lead: {development: phrases}, arp: {order: [1, 5, 2, 6, 3]}}}
  garden: {like: break, bars: 16, next: {after: 1, cellar: 1}, restart: true}
  bridge: {like: canal, bars: 16, next: {cellar: 1, garden: 1}, restart: true, layers: {lead: {development: phrases}}}
  cellar: {like: floor, bars: 24, next: after, restart: true, layers: {arp: {order: [1, 2, 4, 1, 3, 5, 2]}}}

mix:
  gain: 2
  reverb_time: 2.8
  echo_feedback: 55%
  kick: {gain: 1, reverb: 2%}
  arp:
    gain: -2
    low_pass: {follow: cars, from: 500, to: 4500, curve: ratio}
    resonance: {follow: stopped, from: 25%, to: 65%}
    high_pass: 150
    reverb: 15%
    echo: 25%
  stab: {gain: 2, echo: 70%, reverb: 35%}
  haze: {reverb: 50%, effects: [{chorus: {wet: 35%}}]}
  lead: {gain: 3, echo: 55%, reverb: 30%, effects: [{compress: {threshold: -22, ratio: 2, makeup: 3}}]}
  shadow: {gain: 2, low_pass: 2200, echo: 55%, reverb: 30%}
  answers: {echo: 70%}
  riser: {gain: -3, reverb: 60%}
  sub: {gain: 4, effects: [{duck: {by: kick, gain: -9, attack: 0.003, release: 0.05, threshold: -20}}]}
  chord: {gain: -5}
  engine: {gain: -8}
  train: {gain: -6}
  ui: {gain: -7}

# The synthesisers pump with the kick, and make room for the lead.
buses:
  tunes: {layers: [lead, shadow]}
  synths:
    layers: [arp, stab, haze, riser]
    effects:
      - {duck: {by: kick, gain: -2.5, attack: 0.005, release: 0.12, threshold: -26}}
      - {duck: {by: tunes, gain: -3, attack: 0.03, release: 0.5, threshold: -36}}

sounds:
  kick:   # a sine that falls to the tonic
    pitched: false
    drum_key: 36
    recipe:
      partials: {hertz: 49, levels: [1, 0.12], decay: 0.5, drop: 2200, drop_time: 0.05}
      noise: {hertz: 1800, decay: 0.008, gain: -18}
  sub:
    program: 38
    recipe: {partials: {levels: [1, 0.45, 0.18, 0.06]}, attack: 0.006}
  saw:
    program: 81
    recipe: {partials: {count: 40, slope: -6, decay: 0.9, damping: 0.2}}
  stab:
    program: 90
    recipe: {partials: {count: 16, slope: -6, detune: 9, corner: 1300, decay: 0.45}}
  haze:
    program: 89
    recipe: {partials: {slope: -7, detune: 10, corner: 1600}, attack: 0.05}
  bleep:
    program: 5
    recipe: {fm: {ratio: 2, index: 1.4, index_decay: 0.6, decay: 1.6}, attack: 0.004}
  open_hat:
    pitched: false
    drum_key: 46
    recipe: {noise: {hertz: 7500, resonance: 3, decay: 0.28}}
  shut_hat:
    pitched: false
    drum_key: 42
    recipe: {noise: {hertz: 8500, resonance: 3, decay: 0.06}}
  clap:   # several hands, a hundredth of a second apart
    pitched: false
    drum_key: 39
    recipe:
      noise: [{hertz: 1300, resonance: 1.5, decay: 0.03}, {hertz: 1200, resonance: 1.5, decay: 0.03, delay: 0.01},
              {hertz: 1400, resonance: 1.5, decay: 0.2, delay: 0.02}]
