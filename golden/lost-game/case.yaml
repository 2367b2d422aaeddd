# A week-end screen, night, the player's habits, warnings and game over, all within one short game.
scenario: los-angeles
seed: 3
set:
  demand: {weekly_rise: 150%, crowded: 5, timer: 12}
  player.every: {camera: 30, pause: 60, fast: 8, menu: 70, tree: 30, night: 40}
  music.drums.from_week: 1
