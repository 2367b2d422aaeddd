scenario: score.yaml
duration: 24
