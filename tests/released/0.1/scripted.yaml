name: Scripted
base: rio
script: scripted.lua
growth: {start_destinations: 4, start_houses: 12}
player: {night: clock, dusk: 14}
music:
  tempo: 97.5
  horns: {generosity: 20%, patience: 0.3, tune: {chance: 50%}}
  drums: {fade_in: 1, noise: {from: 0.1, to: 0.2}}
  engines: {hum: just}
mix: {echo_time: 1/3, pulse: {gain: -2, echo: 60%}}
