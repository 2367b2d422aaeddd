// The cars that have no voice of their own, merged into the sound of a distant highway on each side.
#pragma once

#include "composer/stage.hpp"

namespace crosstown::composer {

class Wash {
 public:
  explicit Wash(Stage& stage) : stage_(stage) {}

  void add_car(Placement placement);
  /// Moves to the level of the cars added since the last call.
  void play(Frames glide);

 private:
  struct Side {
    double pan;
    double cars = 0;
    double gain = 0;
    score::NoteId note;
  };

  void play(Side& side, Frames glide);

  Stage& stage_;
  Side left_{-0.75};
  Side right_{0.75};
};

}  // namespace crosstown::composer
