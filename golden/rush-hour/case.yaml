scenario: rush-hour
seed: 1
duration: 25
