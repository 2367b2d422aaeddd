return {
  on_connection = function(_, music, rng)
    local kit = { at = "bar" } ---@type table<string, any>
    for _, drum in ipairs { "boom", "bap", "hat" } do
      kit[drum] = rng:chance(0.5)
    end
    if not (kit.boom or kit.bap or kit.hat) then
      kit[rng:pick { "boom", "bap", "hat" }] = true
    end
    kit.gated = rng:chance(0.5)
    kit.upbeat = rng:uniform(0, 1)
    -- Plain beats leave the upbeats to chance; eighths fill them in.
    kit.rhythms = { steps = kit.gated and 0.5 or 1 }
    music:drums(kit)
  end,
}
