-- A signal is over in a moment, but a victory has to last, whatever the game says about danger afterwards.
return {
  on_signal = function(city, music, rng, signal)
    if signal.name == "victory" then
      music:parameter("won", 1)
      music:parameter("danger", 0)
    end
  end,
}
