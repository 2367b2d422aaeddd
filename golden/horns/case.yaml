# Frozen events, so that a change to traffic cannot move this case.
scenario: los-angeles
seed: 1
duration: 45
events: frozen.events.jsonl
set:
  music.horns: {rest: 1, generosity: 60%, tune: {chance: 10%}}
