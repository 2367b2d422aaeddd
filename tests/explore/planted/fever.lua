local is_ill = false
return {
  on_signal = function(_, _, _, signal) is_ill = signal.name == "bite" or (is_ill and signal.name ~= "cure") end,
  on_bar = function(_, music)
    if is_ill and music:parameter("heat") > 92 and music.section_bar > 1 then
      music:section(music.section_name == "hot" and "cool" or "hot")
    end
  end,
}
