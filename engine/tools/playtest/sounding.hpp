// What is sounding, as far as the cues tell.
#pragma once

#include <map>

#include "scenario/scenario.hpp"

namespace crosstown::playtest {

class Sounding final : public score::CueSink {
 public:
  /// A note or a clip.
  struct Voice {
    const score::Layer* layer;
    /// The sound's, or the clip's.
    std::string name;
    std::optional<theory::Pitch> pitch;
    double gain;
    Frames onset;
    /// When it begins to fade, and when it has.
    Frames key_up;
    Frames end;
    /// Empty for a clip.
    std::optional<score::NoteId> note;
    std::optional<score::ClipId> clip;
  };

  explicit Sounding(const scenario::Scenario& scenario);

  void play(const score::Cue& cue) override;
  void forget_before(Frames frame);

  const std::vector<Voice>& voices() const { return voices_; }
  /// Null once it has been forgotten.
  const Voice* find(score::NoteId id) const;
  /// What its fader and any fade leave of a layer. It is 0 for one that cannot be heard.
  double gain_of(const score::Layer& layer, Frames at) const;
  bool is_fading_out(const score::Layer& layer) const { return level_of(layer).fades_out_at != last_frame; }
  /// The names of the layers that have a voice and can be heard, or of those that cannot.
  std::vector<std::string> layers(Frames at, bool are_heard) const;
  /// The sum of the gains that are heard.
  double load(Frames at) const;

 private:
  struct Level {
    double gain = 1;
    Frames fades_out_at = last_frame;
  };

  Level level_of(const score::Layer& layer) const;
  void follow(const score::Clip& clip, Frames at);

  std::vector<Voice> voices_;
  /// By the index of the layer.
  std::map<int, Level> levels_;
};

}  // namespace crosstown::playtest
