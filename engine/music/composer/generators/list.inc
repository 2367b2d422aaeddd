// The generators. Each is defined in the file of its name. Those whose row has a name are the built-in layers, in
// this order.
GENERATOR(pads)
GENERATOR(pulses)
GENERATOR(bass)
GENERATOR(chords)
GENERATOR(drums)
GENERATOR(horns)
GENERATOR(engines)
GENERATOR(trains)
GENERATOR(warnings)
GENERATOR(ui)
GENERATOR(notes)
