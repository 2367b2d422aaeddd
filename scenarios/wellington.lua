-- A soloist keeps a lick, answers it, and changes one note each time round.
local lick = { 1, 3, 2, 4, 3 }
local places = { 0, 1, 1 + 7 / 12, 2, 3 + 7 / 12 }

local function solo(music, rng)
  lick[rng:between(1, #lick)] = rng:between(1, 4)
  for step, voice in ipairs(lick) do
    local note = music.window[(voice - 1) % #music.window + 1]
    music:note { note = note + 12, sound = "felt_mallet", gain = 0.2, pan = 0.3, at = "bar", after = places[step] }
  end
end

return {
  on_hour = function(city, music, rng)
    if city.hour % 6 == 0 and rng:chance(0.7) then solo(music, rng) end
    if city.hour % 12 == 0 and rng:chance(0.6) then music:change { key = rng:chance(0.5) } end
    if city.hour == 18 then music:groove { group = rng:between(0, city.groups - 1) } end
  end,
}
