# Finds: failure line 4
# Cure: parameters.rage.range=0..0.5
city: false
script: giant.lua
parameters: {rage: {}}
music: {tempo: 120, progression: Am | F}
layers: {keys: {generator: comp}}
