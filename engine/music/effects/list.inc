// The effects that a scenario can name.
EFFECT(low_pass)
EFFECT(high_pass)
EFFECT(width)
