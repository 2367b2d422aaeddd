scenario: ../../metro.yaml
seed: 12345678901234567890
duration: 18s
set: {music.tempo: 83}
