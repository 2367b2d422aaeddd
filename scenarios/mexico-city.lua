-- Day 0 is Sunday, and day 6 Saturday.
return {
  on_note = function(city, note, rng)
    note.reverse = rng:chance(city.day / 6)
  end,
}
