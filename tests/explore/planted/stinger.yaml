# Finds: clash bell lead
# Cure: music.phrases.chime=G5:4
city: false
signals:
  boss: {section: boss}
  coin: {layer: bell, phrase: chime, at: bar}
music: {tempo: 120, key: C, progression: C, phrases: {chime: "C5:4", tune: "G4:4", menace: "G4:4 | Ab4:4 | D5:4 | G4:4"}}
layers: {lead: {generator: melody, sound: hum, phrases: tune, freedom: 0}, bell: {sound: hum}}
sections:
  field: {}
  boss: {bars: 4, next: field, music: {progression: Cm | Fm | G | Cm}, layers: {lead: {phrases: menace}}}
