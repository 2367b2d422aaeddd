scenario: ../../takes.yaml
listen: {from: 0, to: 0.25}
