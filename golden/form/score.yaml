name: Form
base: los-angeles
growth: {start_destinations: 5, start_houses: 20}
music:
  tempo: 100
  key: E
  drums: {from_week: 0, fade_in: 0}
layers:
  tune: {generator: melody, sound: kalimba, range: E4..E6}
mix:
  pulse: {low_pass: {follow: requests, from: 500, to: 9000, curve: ratio, over: 0..12}}
sections:
  drift: {bars: 4, next: {five: 2, waltz: 1}}
  five: {bars: 4, next: waltz, music: {meter: 5/4, progression: [I, vi, {chord: V7/V, beats: 3}, {chord: V, beats: 2}]}}
  waltz:
    bars: 6
    next: drift
    fade: 2
    music: {meter: 3/4, tempo: 132, tempo_ramp: 9, rubato: [1, 1.05, 0.92], key: C#m, progression: i VI iv V7}
    mix: {reverb_time: 4, pad: {gain: -6, width: 0.5}}
