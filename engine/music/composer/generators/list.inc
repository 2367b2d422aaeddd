// Each is defined in the file of its name, and melody with notes.
GENERATOR(notes)
GENERATOR(melody)
GENERATOR(arpeggio)
GENERATOR(comp)
GENERATOR(bassline)
GENERATOR(kit)
GENERATOR(clip)
GENERATOR(track)
