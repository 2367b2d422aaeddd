local has_key = false
return {
  on_signal = function(_, music, _, signal)
    if signal.name == "find_key" then has_key = true end
    if signal.name == "drop_key" then has_key = false end
    if signal.name == "knock" and music.section_name == "hall" then music:section("door") end
    if signal.name == "push" and music.section_name == "door" and has_key then music:section("vault") end
  end,
}
