local item, is_held
return {
  on_signal = function(_, music, _, signal)
    if signal.name == "take" then item, is_held = { level = -6 }, false end
    if signal.name == "hold" then is_held = item ~= nil end
    if signal.name == "sell" then item = nil end
    if signal.name == "swing" and is_held then music:mix { keys = { gain = item.level } } end
  end,
}
