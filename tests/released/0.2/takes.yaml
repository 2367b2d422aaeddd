edition: 2
name: Takes
city: false
duration: 4
music: {tempo: 120, progression: A, cadence: none, phrases: {two: "A4 r:3 | A4 r:3"}}
sounds: {bell: [{file: soft.flac, root: A4}, {file: loud.flac, root: A4}]}
layers: {lead: {sound: bell, phrases: two, humanise: 0}}
