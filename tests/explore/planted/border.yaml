# Finds: flutter camp raid
# Cure: sections.raid.until={danger: ..0.3}
city: false
parameters: {danger: {glide: 1}, dark: {}}
music: {tempo: 120, progression: Am | F}
layers: {keys: {generator: comp}}
sections: {camp: {}, raid: {when: {danger: 0.55.., dark: 0.9..}}}
