name: Metro
base: saint-petersburg
growth: {start_destinations: 5, start_houses: 10}
music:
  metro: {swing: 60%, swing_to: 1, kick: true, rest: 2, pedal_bass: false}
