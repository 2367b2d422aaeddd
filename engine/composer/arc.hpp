// A setting that may move as the game goes on.
#pragma once

#include "core/maths.hpp"

namespace crosstown::composer {

struct Arc {
  double from = 0;
  double to = 0;

  /// `progress` runs from 0 to 1.
  double at(double progress) const { return maths::blend(from, to, progress); }
};

}  // namespace crosstown::composer
