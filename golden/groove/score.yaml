name: Groove
base: los-angeles
music:
  tempo: 116
  key: F
  swing: 0.6
  progression: Gm7 | C7(b9) | Fmaj7 | Bb/D D7
  phrases:
    tune: pickup A4:0.5 | Bb4:1.5 D5:0.5 F5 D5 | E5:1.5 Db5:0.5 Bb4 G4 | A4:3 C5~ | C5 D5! A4 r
  pads: {enabled: false}
  pulses: {enabled: false}
  bass: {enabled: false}
  drums: {enabled: false}
layers:
  lead: {generator: melody, sound: marimba, phrases: tune, freedom: 0.8, range: F4..C6, velocity: 100}
  keys: {generator: comp, steps: x__x_... ..x_...., plays: x}
  walk: {generator: bassline, style: walking}
  kit:
    generator: kit
    step: 0.5
    pattern: {boom: x...o..., bap: ..o...o7, hat: {steps: x.xox.xo, velocity: 48, pan: 0.4}}
  ripple: {generator: arpeggio, figure: up_down, sound: kalimba, range: C4..C6, plays: .x, velocity: 50}
sections:
  head: {bars: 8, next: odd}
  odd: {bars: 8, next: head, music: {meter: 7/8 as 2+2+3, swing: 0}, mix: {keys: {low_pass: 900, resonance: 0.4}}}
