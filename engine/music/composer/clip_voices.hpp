// The voices that play clips, as the composer knows them. It stamps their cues and hands them on.
#pragma once

#include <vector>

#include "composer/clip_keys.hpp"
#include "composer/clock.hpp"
#include "composer/former_layers.hpp"

namespace crosstown::composer {

class ClipVoices {
 public:
  enum class Role {
    /// A lap of what its layer is playing, or the tail of one.
    playing,
    /// What its layer has left, under a fade.
    leaving,
    /// It plays to its end by itself, as a stinger does.
    free
  };

  ClipVoices(const Clock& clock, score::CueSink& sink) : clock_(clock), sink_(sink) {}

  /// Takes over those of another scenario.
  void follow_on(const ClipVoices& before, FormerLayers& former);

  score::ClipId start(score::Clip clip, Role role);
  /// A pickup has reached its bar line, and is its layer's lap from here on.
  void adopt(score::ClipId id);
  /// Ends a seamless lap just where the next begins.
  void splice(score::ClipId id);
  void close(score::ClipId id, Frames length);
  /// Ends what a layer is playing. With no fade, a lap is cut off, and a tail rings on. Returns whether it
  /// has cut anything.
  bool leave(const std::string& layer, Frames fade);
  /// Cuts off any of these clips that is still fading out, so that none sounds twice. Returns its power.
  std::optional<double> take_back(const std::string& layer, const Clips& clips);
  /// Gives a layer's laps the fade that it has been turned to.
  void refade(const std::string& layer, const dsp::PowerFade& fade);
  /// Whatever is leaving sets out afresh from where it is, so that it keeps pace with a new crossfade.
  void refade_leaving(Frames length);

  /// Hands on the cues of this tick, in the order of their frames.
  void announce();
  Frames silent_at() const;
  void keep(State& state) { state("voices next_id", State::quietly(voices_), next_id_); }
  /// After a save has been loaded, it announces each voice as it stands, at the frame at which it opened.
  void resume() {
    for (const Voice& voice : voices_)
      sink_.play({clock_.timeline().tick_at(voice.clip.course.opening.at), voice.clip.course.opening.at,
                  voice.clip});
  }

 private:
  struct Voice {
    score::Clip clip;
    Role role;
    /// It is the last lap of its layer, and so the one that must go round again under a fade.
    bool is_latest = false;

    void keep(State& state) { state("clip role is_latest", clip, role, is_latest); }
  };

  Voice* find(score::ClipId id);
  bool is_past_its_lap(const Voice& voice) const;
  void cut(Voice& voice, Frames length, score::ClipStep step);
  void fade_out(Voice& voice, Frames length, score::ClipStep step);
  void tell(Voice& voice, score::ClipStep step);

  const Clock& clock_;
  score::CueSink& sink_;
  /// Oldest first.
  std::vector<Voice> voices_;
  std::vector<score::Cue> untold_;
  score::ClipId next_id_{0};
};

}  // namespace crosstown::composer
