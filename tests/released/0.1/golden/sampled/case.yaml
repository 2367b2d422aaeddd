scenario: ../../sampled.yaml
duration: 10s
listen: {from: 6, to: 6.25}
