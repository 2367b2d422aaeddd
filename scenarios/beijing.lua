-- Now and then, a bass note swells backwards and the snare may come or go.
local gap = 6

return {
  on_hour = function(city, music, rng)
    if city.hour % gap == 1 then
      gap = 3 * rng:between(1, 8)
      music:bass { note = rng:pick(music.window), reverse = true }
      music:drums { bap = rng:chance(0.5) }
    end
  end,
}
