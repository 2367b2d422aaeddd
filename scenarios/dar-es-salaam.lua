-- Each day starts again from the clean pattern, so Sunday is always tight.
return {
  on_day = function(city, music)
    music:drums { rhythms = music:rhythm("bell 2"):noise(city.week_progress / 10) }
  end,
}
