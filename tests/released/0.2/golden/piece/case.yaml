scenario: ../../piece.yaml
events: ../../piece.events.jsonl
