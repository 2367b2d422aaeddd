return {
  on_section = function(city, music)
    music:note { layer = "bells", note = music.window[1] }
  end,
}
