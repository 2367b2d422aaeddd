scenario: quest
duration: 60
