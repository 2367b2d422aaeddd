// The phrase or the clip of a signal that cannot wait for the composer. It is composed and rendered by
// itself, from a scene alone, so a live engine and a render of its log make the same samples.
#pragma once

#include "crosstown/moment.hpp"
#include "runtime/follower.hpp"

namespace crosstown::runtime {

struct InstantSound {
  /// Interleaved: the mix, and then any stems. One that is silent is empty.
  std::vector<std::vector<float>> tracks;
  Frames length;
  /// For listeners, with frames from its start.
  std::vector<Moment> moments;
};

/// Null unless the scene has a signal of this name that can sound at once.
const composer::Signal* instant_signal(const Scene& scene, std::string_view name);
/// How many answers it takes for its phrases and clips to come round.
int turns_of(const composer::Signal& signal);

/// From frame 0, in order. They point into the scene's scenario.
std::vector<score::Cue> compose_instant(const Scene& scene, const composer::Signal& signal, int turn,
                                        Seed seed, SampleRate rate);
/// As listeners and files are told of it.
inline score::Cue as_heard(score::Cue cue) {
  if (auto* const note = std::get_if<score::Note>(&cue.what)) *note = score::as_heard(*note);
  return cue;
}
/// Through the scene's mix, until it has died away. `stems` and `trim` are as for the mixer's setup, but with
/// no names there are no stems.
InstantSound render_instant(const Scene& scene, std::span<const score::Cue> cues, SampleRate rate,
                            const std::vector<std::string>& stems, double trim = 0);

}  // namespace crosstown::runtime
