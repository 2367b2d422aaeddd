scenario: rio
seed: 1
duration: 25
# A grown start brings the city's idea into a short case.
set:
  growth: {start_destinations: 5, start_houses: 20}
listen: {from: 18, to: 21}
