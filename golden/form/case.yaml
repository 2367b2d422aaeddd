scenario: score.yaml
seed: 2
duration: 40
