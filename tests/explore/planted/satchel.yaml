# Finds: failure line 7
# Cure: script=none
city: false
script: satchel.lua
music: {tempo: 120, progression: Am | F}
layers: {keys: {generator: comp}}
