# Frozen events, so that a change to traffic cannot move this case.
scenario: rio
seed: 1
duration: 40
events: frozen.events.jsonl
set:
  music: {rhythms: [claves, triplets, quintuplets], redraw: all, rhythm_changes: {day: 1, rest: 4}, drums: {fade_in: 0}}
