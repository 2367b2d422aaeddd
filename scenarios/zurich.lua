return {
  on_week = function(city, music, rng)
    if city.week == 0 then return end
    local fewer = city.week <= 3 and city.week + 1 or rng:between(1, 4)
    music:change { key = true, common_tones = math.max(1, city.groups - fewer) }
  end,
}
