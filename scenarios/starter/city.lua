-- A script adds behaviour that a scenario cannot spell out. Every hook is optional.
---@type Hooks
return {
  -- A game hour is about a beat long.
  on_hour = function(city, music, rng)
    if city.hour == 12 then
      music:bass { note = rng:pick(music.window), reverse = true }
    end
  end,

  -- A building has just been joined to its road.
  on_connection = function(_, music, rng)
    music:drums { hat = rng:chance(0.7), at = "bar" }
  end,

  -- The others are on_start, on_day, on_week, on_night, on_daybreak, on_week_end, on_game_over and on_note.
}
