// A part's level, pan and bend through the song, in audio time.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "midi/song.hpp"

namespace crosstown::radar {

class PartCurve {
 public:
  struct Step {
    Frames start;
    /// 1 at General MIDI's default volume.
    double gain = 1;
    std::optional<double> pan;
    double cents = 0;
    /// The square of the gain, summed over the frames before.
    double energy_before = 0;
  };

  PartCurve() = default;
  PartCurve(std::span<const midi::ControllerChange> changes, const midi::TempoMap& tempo, SampleRate rate);

  const Step& at(Frames frame) const { return *std::prev(after(frame)); }
  std::optional<Frames> next_change(Frames frame) const;
  /// The mean square of the gain. `length` is more than zero.
  double power(Frames start, Frames length) const;

 private:
  std::vector<Step>::const_iterator after(Frames frame) const;
  double energy_until(Frames frame) const;

  std::vector<Step> steps_{Step{}};
};

}  // namespace crosstown::radar
