scenario: reykjavik
seed: 1
duration: 50
# A grown start brings the second act into a short case.
set:
  growth: {start_destinations: 8, start_houses: 30}
  demand: {request_every: 2}
