// Steps through a row of stops, which may grow between steps.
#pragma once

#include <array>

#include "composer/layers/layers.hpp"

namespace crosstown::composer {

class Walker {
 public:
  explicit Walker(Rng rng) : rng_(rng) {
    for (std::uint64_t& stop : loop_) stop = rng_.next();
  }

  std::size_t next(Walk walk, std::size_t stops) {
    const std::size_t step = steps_++;
    switch (walk) {
      case Walk::forward: return step % stops;
      case Walk::backward: return stops - 1 - step % stops;
      case Walk::ping_pong: return there_and_back(step, stops);
      case Walk::random: return rng_.next() % stops;
      case Walk::mutating: return remembered(step) % stops;
    }
    return 0;
  }

 private:
  /// Chance that repeats becomes a motif, and one change every lap or two keeps it alive.
  std::uint64_t remembered(std::size_t step) {
    std::uint64_t& stop = loop_[step % loop_.size()];
    if (rng_.chance(percent(8))) stop = rng_.next();
    return stop;
  }

  Rng rng_;
  std::array<std::uint64_t, 8> loop_{};
  std::size_t steps_ = 0;
};

}  // namespace crosstown::composer
