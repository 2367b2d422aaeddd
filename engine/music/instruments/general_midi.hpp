// The built-in sounds that stand in for General MIDI's.
#pragma once

#include "instruments/instrument.hpp"

namespace crosstown::instruments {

/// `program` is from 0.
Sound stand_in_for_program(int program);

/// A drum, with its tuning, and its level and place among the others.
struct DrumStandIn {
  Sound sound;
  double cents = 0;
  double gain = 1;
  double pan = 0;
};

DrumStandIn stand_in_for_drum(int key);

}  // namespace crosstown::instruments
