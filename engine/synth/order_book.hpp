#pragma once

// Prepares cues for a synth that another thread is rendering.
#include <vector>

#include "synth/synth.hpp"

namespace crosstown::synth {

struct OrderBook final : score::Player {
  explicit OrderBook(Synth& for_synth) : synth(for_synth) {}
  void play(const score::Cue& cue) override { synth.prepare(cue, orders); }

  Synth& synth;
  std::vector<Order> orders;
};

}  // namespace crosstown::synth
