#pragma once

// How many voices are live, over time. Like the summary's peak, it counts a note until its fade is over.
#include <algorithm>
#include <vector>

#include <limits>
#include "core/match.hpp"
#include "score/cue.hpp"

namespace crosstown::report {

class VoiceTrace final : public score::Player {
 public:
  explicit VoiceTrace(Frames step) : step_(step) {}

  void play(const score::Cue& cue) override {
    match(
        cue.what,
        [&](const score::Note& note) {
          advance_to(cue.frame);
          voices_.push_back({note.id, note.length ? cue.frame + *note.length + note.fade_out : held});
          peaks_.back() = std::max(peaks_.back(), static_cast<int>(voices_.size()));
        },
        [&](const score::Release& release) {
          advance_to(cue.frame);
          const auto voice = std::ranges::lower_bound(voices_, release.id, {}, &Voice::id);
          if (voice != voices_.end() && voice->id == release.id) voice->silent_at = cue.frame + release.fade;
        });
  }

  /// The most in each step, up to `end`.
  const std::vector<int>& peaks(Frames end) {
    advance_to(end);
    return peaks_;
  }

 private:
  static constexpr Frames held{std::numeric_limits<std::int64_t>::max()};

  struct Voice {
    score::NoteId id;
    Frames silent_at;
  };

  void advance_to(Frames now) {
    while (step_ * std::ssize(peaks_) <= now) {
      forget_silent(step_ * std::ssize(peaks_));
      peaks_.push_back(static_cast<int>(voices_.size()));
    }
    forget_silent(now);
  }

  void forget_silent(Frames now) {
    std::erase_if(voices_, [&](const Voice& voice) { return voice.silent_at < now; });
  }

  Frames step_;
  std::vector<Voice> voices_;
  std::vector<int> peaks_;
};

}  // namespace crosstown::report
