# Every effect, buses in buses, sends, and a snapshot. The room is noise that dies away in 0.6 s.
name: mixer
city: false
music:
  tempo: 120
  progression: C | Am | F | G
  phrases: {theme: "E5:1.5 D5:0.5 C5:2 | r:4"}
parameters: {speech: {start: 0.3}}
layers:
  lead: {sound: glass, phrases: theme}
  keys: {generator: comp, sound: electric_piano}
  low: {generator: bassline, sound: round_bass}
  kick: {generator: kit, step: 1, pattern: {boom: x}, fills: false}
buses:
  drums: {layers: kick, effects: [{eq: {shape: low_shelf, hertz: 90, gain: 3}}]}
  band:
    layers: [keys, low, drums]
    sends: {hall: 20%}
    effects: [{eq: {hertz: 300, gain: -4, q: 1}}, {compress: {threshold: -26, makeup: 3}}, {duck: {by: lead, gain: -4}}]
  hall: {effects: [{convolve: room.flac}]}
mix:
  effects: [{compress: {threshold: -20, ratio: 2}}, {duck: speech}]
  lead: {sends: {hall: 40%}}
  keys: {effects: [{chorus: {}}]}
  low: {effects: [{duck: {by: drums, attack: 0.005, release: 0.1, threshold: -30}}]}
snapshots:
  underwater: {mix: {low_pass: 600, drums: {mute: true}, effects: [{chorus: {rate: 2}}]}}
sections:
  dry: {bars: 3, next: wading}
  wading:
    bars: 3
    next: sunk
    fade: 1
    snapshots: {underwater: {amount: 50%}}
    buses: {band: {effects: [{eq: {hertz: 2000, gain: 5}}, {convolve: {file: room.flac, wet: 30%}}]}}
  sunk: {bars: 3, next: dry, snapshots: {underwater: {amount: 1}}}
