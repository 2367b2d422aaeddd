# Frozen events, so that a change to traffic cannot move this case.
scenario: los-angeles
seed: 1
duration: 70
events: frozen.events.jsonl
set:
  music: {qualities: all, chord_changes: {connection: 1, day: 1, rest: 4}, week_transposes: 1}
