# The demo's score is the built-in `quest`, with one more signal. The game moves its parameter `danger`.
base: quest
name: lantern
signals:
  caught: {layer: trombones, phrase: threat, fit: root}
