return {
  on_signal = function(_, music, _, signal)
    if signal.who == "nobody" then error("nobody dives") end
    if signal.who == "é" and signal.is_deep == true then music:parameter("depth", signal.to) end
  end,
}
