scenario: ../../scripted.yaml
seed: 4
duration: 18s
