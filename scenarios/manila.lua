local weekday = {
  rhythms = "duplets",
  pulses = { sounds = { "felt_mallet", "soft_pluck" } },
  drums = { enabled = false },
}
local weekend = {
  rhythms = { name = "duplets", swing = 0.8 },
  pulses = { sounds = { "kalimba", "marimba" } },
  drums = { enabled = true },
}
local current

return {
  on_day = function(city, music)
    local wanted = (city.day == 6 or city.day == 0) and weekend or weekday
    if wanted ~= current then
      current = wanted
      music:set(wanted)
      music:groove {}
    end
  end,
}
