name: drone-city
description: Every car hums a chord tone, in just intonation
base: rush-hour

demand: {request_every: 4}
trains: {every: 20}

music:
  qualities: [Major Pentatonic, Major Ninth, Major Hexatonic]
  common_tones: 4
  tension: 0.2
  engines: {hum: just, voices: 160, wash: false}
  pads: {enabled: false}
  horns: {rest: 24}
  # A drone alone has no landmarks, so a few struck sounds mark the time.
  rhythms: [{euclid: [3, 16]}, {euclid: [2, 16], offset: 0.5}, {euclid: [3, 12], offset: 1}]
  pulses: {sounds: [marimba, kalimba]}
  drums: {rhythms: son clave, from_week: 0, fade_in: 20}
