# Finds: dead_end siege
# Cure: sections.siege.until={danger: ..0.3}
city: false
parameters: {danger: {}, walls: {start: 1}}
music: {tempo: 120, progression: Am | F}
layers: {keys: {generator: comp}}
sections:
  calm: {}
  siege: {when: {danger: 0.8.., walls: ..0.2}, until: {danger: ..-0.3}}
