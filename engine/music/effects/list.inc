// The effects that a scenario can name.
EFFECT(eq)
EFFECT(compress)
EFFECT(duck)
EFFECT(chorus)
EFFECT(convolve)
EFFECT(low_pass)
EFFECT(high_pass)
EFFECT(width)
