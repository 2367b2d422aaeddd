# Finds: dead_end vault
# Cure: sections.vault={bars: 4, next: hall}
city: false
script: vault.lua
music: {tempo: 120, progression: Am | F}
layers: {keys: {generator: comp}}
sections: {hall: {}, door: {bars: 2, next: hall}, vault: {}}
