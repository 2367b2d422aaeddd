# An adventure game's score, with no city. docs/guides/game-score.md walks through it.
name: quest
description: An adventure game's score, in which one theme passes through danger and a chase to victory
city: false                  # nothing is simulated, and only the layers below play
events: quest.events.jsonl   # the game that conducts, unless --events gives another

# The game moves `danger`, and sends three signals.
parameters:
  danger: {start: 0, glide: 2}

signals:
  treasure: {layer: bells, phrase: glint, fit: root, rest: 4}
  boss_appears: {layer: trombones, phrase: threat, fit: root, at: bar, rest: 8}
  victory: {section: victory}

music:
  tempo: 84
  key: D
  progression: D | Bm7 | Gadd9 | Asus4 | D/F# | G | A | D
  freedom: 0.4
  long_form: {wave: 170, visits: [dominant, subdominant, step_down], leads: [flute, oboe]}
  phrase_bars: 8
  cadence: [D]
  phrases:
    # The theme opens with a step and a leap. `shadow` and `flight` are the same tune in the minor.
    theme: >
      D4:1.5 E4:0.5 A4:2 | B4 A4:0.5 F#4:0.5 D4:2 | G4:1.5 A4:0.5 B4 G4 | E4:3 r |
      D4:1.5 E4:0.5 A4:2 | B4 A4:0.5 B4:0.5 D5:2 | E5 B4 C#5:1.5 A4:0.5 | D5:3 r
    wander: >
      r F#4:0.5 G4:0.5 A4 D5 | D5:1.5 C#5:0.5 B4:2 | r B4:0.5 A4:0.5 G4 D4 | E4:1.5 D4:0.5 E4:2 |
      r D4:0.5 E4:0.5 A4 F#4 | G4:1.5 A4:0.5 D4 B3 | C#4:1.5 D4:0.5 E4 A3 | D4:3 r
    shadow: >
      D4:1.5 E4:0.5 A4:2 | Bb4:3 r | r:2 G4:1.5 F4:0.5 | E4:3 r |
      D4:1.5 E4:0.5 F4:2 | G4 F4:0.5 Eb4:0.5 Bb3:2 | r:2 D4:2 | C#4:3 r
    flight: >
      D4! E4:0.5 A4:1.5! A4' | Bb4:0.5! A4:0.5 F4:0.5 D4:1.5 F4' |
      G4! A4:0.5 Bb4:1.5! G4' | A4:0.5! G4:0.5 F4:0.5 E4:1.5 r |
      D4! E4:0.5 A4:1.5! A4' | Bb4:0.5! A4:0.5 Bb4:0.5 D5:1.5 Bb4' |
      E5:1.5! D5:1.5 Bb4 | A4:0.5!' A4:0.5' A4:0.5' C#5:1.5! r
    homecoming: D5:1.5 E5:0.5 F5:2 | E5:1.5 D5:0.5 E5:2 | F#5:4~ | F#5:3 r
    # The stingers are in degrees of the key. `fit: root` moves each to the chord of the moment.
    glint: 1:0.25 2:0.25 5:0.25 ^1:0.25 ^3:2
    threat: f _1+_5:0.5!' _1+_5:0.5' r:0.5 _1+_5+1:2.5!

# The band, as it plays while all is calm. Each section says only what it changes.
layers:
  flute: {generator: melody, sound: flute, phrases: [theme, wander], transpose: 12, range: D4..F#6, freedom: 0.6,
          velocity: 72, vibrato: 12, release: 0.2, pan: 0.15}
  oboe: {generator: melody, sound: oboe, range: C4..D6, velocity: 70, vibrato: 10, release: 0.15, pan: -0.15}
  cellos: {generator: counter, sound: strings, range: D3..F#4, velocity: 58, attack: 0.15, pan: 0.3, joins_at: 0.75}
  harp: {generator: arpeggio, sound: harp, range: A3..A5, figure: up_down, step: 0.5, steps: "Xxx?x?3?", hold: 3,
         density: {follow: danger, over: 0..0.3, from: 0.5, to: 0}, velocity: 64, humanise: 12%, pan: -0.35}
  strings: {generator: comp, sound: strings, range: F#3..A4, voices: 3, step: 2, steps: x_, velocity: 56, attack: 0.5,
            release: 0.6}
  basses: {generator: bassline, sound: basses, range: D2..C#3, style: roots, step: 2, steps: x_, velocity: 68,
           release: 0.25}
  lead: {generator: melody, sound: brass, enabled: false, range: A3..F#5, freedom: 0.6, release: 0.25, pan: -0.15}
  bells: {sound: bells, transpose: 12, pan: 0.4, release: 1}
  trombones: {sound: brass, pan: 0.25, release: 0.4}

sections:
  explore: {}

  # The theme breaks into minor fragments, over a heartbeat that thickens with the danger.
  danger:
    when: {danger: 0.35..}
    until: {danger: ..0.25}
    music: {key: Dm, tempo: 92, tempo_ramp: 4, progression: Dm | Bb/D | Gm/D | A | Dm | Eb | Asus4 | A,
            long_form: {leads: [lead, flute]}}
    layers:
      flute: {plays: .}
      oboe: {enabled: false}
      lead: {enabled: true, phrases: shadow, velocity: 70, attack: 0.08}
      strings: {range: D3..D4}
      harp: {range: A4..A5, figure: random, steps: "..?x.?.x", velocity: 70}
      percussion:
        generator: kit
        step: 0.25
        density: {follow: danger, over: 0.35..0.7, from: 0.2, to: 0.9}
        pattern: {war_drum: x.o.....4.6....., hat: {steps: ..7...5...7...58, velocity: 40, pan: 0.3}}
        fills: false

  # The same theme at a run, in bars of 3+3+2 eighths.
  chase:
    when: {danger: 0.7..}
    until: {danger: ..0.6}
    music: {key: Dm, tempo: 144, meter: 4/4 as 3+3+2, progression: Dm | Bb | Gm | A | Dm/F | Bb | Em7b5 | A,
            long_form: {leads: [lead, flute]}}
    layers:
      flute: {plays: ., velocity: 80}
      oboe: {enabled: false}
      lead: {enabled: true, phrases: flight, velocity: 82, hold: 0.9, release: 0.12}
      harp: {range: D3..D5, order: [1, 3, 4, 1, 3, 4, 2, 3], steps: XxxXxxXx, hold: 1, velocity: 76}
      strings: {range: A4..A5, step: 0.5, steps: X..x..x., attack: 0.01, release: 0.15, velocity: 64}
      basses: {step: 0.5, steps: X.oX.oXo, release: 0.08, velocity: 80}
      percussion:
        generator: kit
        step: 0.5
        density: {follow: danger, over: 0.7..1, from: 0.4, to: 1}
        pattern:
          war_drum: X..x..x. X..x.7x9
          snare: .8o..oX. ..o.?oX?
          hat: {steps: xoxxoxxo, velocity: 44, pan: 0.3}
        fill_every: 8
        joins_at: 0

  # The whole theme in octaves, then four bars that climb to the last chord.
  victory:
    bars: 12
    next: end
    restart: true
    music: {tempo: 104, progression: D | Bm7 | G | Asus4 A | D/F# | G | Em7 A | D | Bb | C | D | D, phrase_bars: 12,
            freedom: 0, long_form: {wave: none}}
    layers:
      flute: {phrases: [theme, homecoming], freedom: 0, velocity: 80}
      cellos: {enabled: false}
      lead: {enabled: true, phrases: [theme, homecoming], freedom: 0, velocity: 96}
      harp: {range: D3..D6, notes: 7, step: 1/3, steps: x, density: 1, velocity: 68}
      strings: {steps: x, attack: 0.1, velocity: 74}
      basses: {style: fifths, steps: x, velocity: 80}
      percussion: {generator: kit, step: 0.5, pattern: {war_drum: X...x..o, snare: "..x?..xo"}, fill_every: 4}

# As danger rises the harp draws back, the strings brighten and the room closes in.
mix:
  reverb_time: {follow: danger, from: 2.8, to: 1.6}
  flute: {reverb: 35%}
  lead: {reverb: 30%}
  oboe: {reverb: 35%}
  cellos: {reverb: 35%}
  trombones: {gain: -3, reverb: 30%}
  harp: {gain: {follow: danger, from: 0, to: -3}, reverb: 35%}
  strings: {reverb: 40%, low_pass: {follow: danger, from: 2500, to: 8000, curve: ratio}}
  basses:
    gain: -2
    reverb: 8%
    effects: [{duck: {by: percussion, gain: -6, attack: 0.005, release: 0.1, threshold: -28}}]
  bells: {reverb: 50%}
  percussion: {gain: {follow: danger, over: 0.5..0.8, from: 1, to: -2}, reverb: 18%}

# The band draws back while either tune plays.
buses:
  tunes: {layers: [flute, oboe, lead]}
  band:
    layers: [harp, strings, cellos]
    effects: [{eq: {hertz: 900, gain: -2}}, {duck: {by: tunes, gain: -2, attack: 0.08, release: 0.8}}]

# The instruments are recipes, so the score needs no recordings. Each `program` is a General MIDI stand-in.
sounds:
  flute:
    program: 73
    recipe:
      partials: {levels: [1, 0.3, 0.14, 0.04, 0.02]}
      noise: {ratio: 2, resonance: 3, gain: -28}   # breath
      attack: 0.05
  oboe:
    program: 68
    recipe: {partials: {slope: -5, corner: 2400}, body: {hertz: 1200, gain: 7, resonance: 2}, attack: 0.04}
  brass:
    program: 60
    recipe:
      partials: {slope: -5, corner: {follow: velocity, from: 500, to: 2600}}   # it blares when it is blown hard
      body: {hertz: 480, gain: 4, resonance: 1.5}
      attack: 0.03
  strings:
    program: 48
    recipe: {partials: {slope: -7, corner: 3500, detune: 6}, attack: 0.03}
  basses:
    program: 43
    recipe: {partials: {slope: -8, corner: 700}, attack: 0.02}
  harp:
    program: 46
    recipe:
      pluck: {position: 0.35, decay: {follow: pitch, from: 4.5, to: 1.2},
              corner: {follow: velocity, from: 1200, to: 4000}}
  bells:
    program: 9
    recipe: {partials: {ratios: [1, 2, 4, 6], levels: [1, 0.3, 0.25, 0.06], decays: [2.4, 1.4, 0.6, 0.25]}}
  war_drum:
    pitched: false
    drum_key: 41
    recipe:
      partials: {hertz: 73.4, ratios: [1, 1.5, 2, 2.7], levels: [1, 0.5, 0.35, 0.15],
                 decay: 0.55, damping: 0.7, drop: 500, drop_time: 0.04}
      noise: {hertz: 700, decay: 0.05, gain: -10}
  snare:
    pitched: false
    drum_key: 38
    recipe:
      noise: {hertz: 3200, decay: 0.2}
      partials: {hertz: 220, count: 2, decay: 0.1, drop: 300, gain: -4}
