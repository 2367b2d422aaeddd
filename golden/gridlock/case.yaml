scenario: gridlock
seed: 1
duration: 25
listen: {from: 18, to: 21}
