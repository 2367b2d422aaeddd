local count = 0
return {
  on_start = function(_, music)
    music:rhythms { music:rhythm("son clave"):rotate(1):swing(0.4), music:rhythm { euclid = { 5, 12 } } }
  end,
  on_hour = function(city, music, rng)
    count = count + 1
    music:note { note = rng:pick(music.window), sound = "gla" .. "ss", at = 0.75, pan = math.sin(count) }
    if count % 5 == 0 then music:change { common_tones = 2, key = true, at = "beat" } end
    if count % 7 == 0 then music:bass { reverse = true, after = math.log(count) } end
    if city.hour == 9 then music:set { pads = { sound = "hum" }, effects = { low_pass = 3000 }, at = "bar" } end
    if city.hour == 11 then music:note { sound = "bap", at = "bar" } music:bend { cents = 40 } end
    if city.hour == 17 then music:transpose { by = -2 } music:groove { group = 0 } music:drums { gated = true } end
  end,
  on_note = function(_, note, rng)
    if note.layer == "pulse" and rng:chance(0.3) then note.sound, note.reverse = "chime", true end
  end,
}
