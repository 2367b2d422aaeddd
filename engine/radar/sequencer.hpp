// Tells listeners of a chart's beats and markers, each at its frame. Real-time safe once they have
// subscribed.
#pragma once

#include "radar/chart.hpp"
#include "score/listeners.hpp"

namespace crosstown::radar {

class Sequencer {
 public:
  /// `chart` must outlive it.
  Sequencer(const Chart& chart, SampleRate rate) : chart_(chart), rate_(rate) {}

  /// Every track and label, sorted. Markers are on a track called "marker".
  std::vector<std::string_view> names() const;
  score::Listeners& listeners() { return listeners_; }
  /// Tells of what lies in the next block. A marker comes before the beats of its frame.
  void advance(Frames length);
  bool has_finished() const { return !next_marker() && !next_beat(); }

 private:
  std::optional<Moment> next_marker() const;
  std::optional<Moment> next_beat() const;
  Moment moment_at(midi::SongTicks position, std::string_view track, std::string_view label) const;

  const Chart& chart_;
  SampleRate rate_;
  score::Listeners listeners_;
  Frames position_;
  std::size_t told_markers_ = 0;
  std::size_t told_beats_ = 0;
};

}  // namespace crosstown::radar
