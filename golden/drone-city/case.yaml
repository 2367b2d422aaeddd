scenario: drone-city
seed: 1
duration: 25
