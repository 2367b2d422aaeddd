// Carries the meters of a mixer's strips from the thread that mixes, which never waits, to any other.
#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "mixer/strip.hpp"
#include "score/mix.hpp"

namespace crosstown::mixer {

class MeterBoard {
 public:
  /// After each block. It does nothing until the meters have first been taken.
  void read(std::span<Strip* const> strips) {
    if (!is_wanted_) return;
    std::size_t count = 0;
    for (Strip* strip : strips) {
      const Meter meter = strip->take_meter();
      if (meter.name.empty() || count == slots_.size()) continue;
      Slot& slot = slots_[count++];
      const bool is_new = slot.name.exchange(meter.name.data()) != meter.name.data();
      if (is_new || meter.peak > slot.peak) slot.peak = meter.peak;
      if (is_new || meter.reduction > slot.reduction) slot.reduction = meter.reduction;
    }
    count_ = count;
  }

  /// The names last as long as the mixer.
  std::vector<Meter> take() {
    is_wanted_ = true;
    std::vector<Meter> meters;
    for (Slot& slot : std::span(slots_).first(count_))
      meters.push_back({slot.name.load(), slot.peak.exchange(0), slot.reduction.exchange(0)});
    return meters;
  }

 private:
  struct Slot {
    /// A strip's name is a whole string, and so ends in a NUL.
    std::atomic<const char*> name = nullptr;
    std::atomic<float> peak = 0;
    std::atomic<double> reduction = 0;
  };

  std::atomic<bool> is_wanted_ = false;
  std::array<Slot, 2 * score::MixSettings::most_strips + 1> slots_;
  std::atomic<std::size_t> count_ = 0;
};

}  // namespace crosstown::mixer
