scenario: score.yaml
seed: 3
duration: 36
