scenario: score.yaml
duration: 30
events: game.events.jsonl
