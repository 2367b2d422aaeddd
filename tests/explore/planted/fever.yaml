# Finds: flutter cool hot
# Cure: explore.shortest_stay=1
city: false
script: fever.lua
parameters: {heat: {range: 0..100}}
music: {tempo: 120, progression: Am | F}
layers: {keys: {generator: comp}}
sections: {cool: {}, hot: {bars: 8, next: cool}}
