// Filters up to sixteen voices side by side, and adds them to the buses. A recursive filter cannot use lanes
// along time, so each voice has a lane of its own, and its samples depend on no other. Real-time safe.
//
//   VoiceBank::Lane& lane = bank.add_lane();
//   ... write its samples, gains and tunings ...
//   bank.mix(periods, outlets);
#pragma once

#include <array>
#include <optional>
#include <span>

#include "dsp/band.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

/// Where a voice adds its audio. It has somewhere to send reverb only if its layer's sounds may do that.
struct Outlets {
  Stereo layer;
  std::optional<Stereo> reverb;
};

/// What one stage of a voice's filters remembers.
struct StageState {
  float band = 0;
  float low = 0;
};

class VoiceBank {
 public:
  static constexpr int lanes = 16;
  static constexpr int most_stages = 15;
  /// Rows that were a power of two apart would all fall on the same lines of the cache.
  static constexpr int row_frames = periods_per_tile * period_frames + 16;

  /// One voice's part in a tile.
  struct Lane {
    /// Where it sounds. All that follows is written for these alone.
    Periods periods{};
    Course::Edges left{};
    Course::Edges right{};
    std::array<float, periods_per_tile> reverb{};
    int stages = 0;
    std::array<StageState*, most_stages> states{};
  };

  /// For one period of one stage: each number of a StageTuning, for each lane.
  using Tunings = std::array<std::array<float, lanes>, 6>;

  bool is_full() const { return used_ == lanes; }
  /// The calls that follow are for this one.
  Lane& add_lane() { return lanes_[used_++]; }
  float* samples(int period) { return row(used_ - 1) + std::ptrdiff_t{period} * period_frames; }
  void tune(int stage, int period, const StageTuning& tuning) { tune(used_ - 1, stage, period, tuning); }

  /// Filters the lanes, and adds them in order. That leaves it empty.
  void mix(int periods, const Outlets& outlets);

 private:
  float* row(int lane) { return &samples_[static_cast<std::size_t>(lane) * row_frames]; }
  void tune(int lane, int stage, int period, const StageTuning& tuning) {
    Tunings& all = tunings_[stage][period];
    all[0][lane] = static_cast<float>(tuning.angle);
    all[1][lane] = static_cast<float>(tuning.damping);
    all[2][lane] = static_cast<float>(tuning.mix[0]);
    all[3][lane] = static_cast<float>(tuning.mix[1]);
    all[4][lane] = static_cast<float>(tuning.mix[2]);
    all[5][lane] = static_cast<float>(tuning.stretch);
  }
  void filter(int stage, int periods);

  alignas(64) std::array<float, std::size_t{lanes} * row_frames> samples_{};
  alignas(64) std::array<std::array<Tunings, periods_per_tile>, most_stages> tunings_{};
  std::array<Lane, lanes> lanes_{};
  int used_ = 0;
};

}  // namespace crosstown::dsp
