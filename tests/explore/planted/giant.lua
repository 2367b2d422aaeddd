return {
  on_signal = function(_, music, _, enemy)
    if enemy.name == "enemy" and enemy.size > 3 and music:parameter("rage") > 0.95 then
      music:set { tempo = 100 * enemy.size }
    end
  end,
}
