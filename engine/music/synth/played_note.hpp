// One note as a keyboard knows it: the zones that it has struck, their voices, and when each will be silent.
// It works those times out for itself, so nothing that it decides can depend on the audio thread.
#pragma once

#include <functional>

#include "synth/rack.hpp"

namespace crosstown::synth {

/// Later than any frame, with room to add to it.
inline constexpr Frames never_ending{std::numeric_limits<std::int64_t>::max() / 4};

/// What every keyboard of a synth shares.
struct Stage {
  /// That of the scenario that is playing.
  Sampler& sampler;
  SampleRate rate;
  /// Passes on a change, which belongs to `now`.
  std::function<void(Rack&, const Rack::Change&)> send;
  Tempo tempo;
  Frames now;
  /// Those of the scenarios that are ringing out.
  std::vector<Sampler> left;
  VoiceId voices_made;

  /// A note may come a little after its scenario has been left, as when an excerpt begins there.
  Sampler& sampler_of(Sound sound) {
    const auto owner = std::ranges::find_if(left, [&](const Sampler& one) { return one.owns(sound); });
    return owner == left.end() || sampler.owns(sound) ? sampler : *owner;
  }
  /// A key that comes up before this has come up by now.
  Frames just_after() const { return now + rate.frames(score::same_instant); }
};

class PlayedNote {
 public:
  struct Sounding {
    Struck struck;
    /// Of its one or two voices, unless it has none.
    VoiceId first;
    int voices = 0;
    /// What each plays. A bend may move it to a filtered copy.
    std::array<const dsp::Sample*, 2> samples{};
    Frames start = never_ending;
    /// How long its sample lasts, at the speed that it began with.
    Frames lasts = never_ending;
    /// How long it rings once it is let go, and when that was last changed.
    Frames tail;
    Frames tail_changed;
    bool is_one_shot = false;
    /// Once something has cut it off, the keys and the pedals no longer move its end.
    std::optional<Frames> cut_at;

    bool is_of_release() const {
      return struck.region->trigger == instruments::Trigger::release ||
             struck.region->trigger == instruments::Trigger::key_up;
    }
  };

  /// `gain` is on top of the note's own.
  PlayedNote(Stage& stage, Rack& rack, double gain, const score::Note& its_note,
             const instruments::Keystroke& its_stroke, const std::vector<Struck>& struck);

  /// Whether a slur can bring it in with no attack. A recording that dies away is struck again, as a piano
  /// is.
  bool can_be_joined() const;
  /// With `joined_since`, it goes on from where a sound that began then would be.
  void start(bool is_pedal_down, std::optional<Frames> joined_since);

  /// Holds it past its key, or lets it go with that or now, whichever is later.
  void follow_pedal(bool is_down);
  void follow(const score::Control& control);
  void ramp(const score::Ramp& ramp);
  /// Ends it now, over `fade` or by its own release.
  void end(std::optional<Frames> fade, bool sounds_release);
  void cut_off(Sounding& zone, std::optional<Frames> fade);
  /// Each sound of its release waits as a voice for the time at which that is now expected. Call it after a
  /// zone has been cut off.
  void plan_release();
  /// To what the controllers now make of it.
  void reshape(Sounding& zone, Frames glide);
  /// Its sound may go at any time, so it takes no more from that.
  void lose_sound() { has_sound_ = false; }

  const instruments::Choke& choke_of(const Sounding& zone) const {
    return note.sound->choke.group != 0 ? note.sound->choke : zone.struck.region->choke;
  }
  instruments::Pedal pedal() const {
    return zones.empty() ? instruments::Pedal{} : zones.front().struck.region->pedal;
  }
  bool is_key_down() const { return key_up > stage_->just_after(); }
  bool is_held() const { return let_go_ > stage_->just_after(); }
  bool is_held_by_pedal() const { return let_go_ > key_up; }
  /// Whether it sounds or waits to, and has not been cut off.
  bool is_live(const Sounding& zone) const { return !zone.cut_at && silent_at(zone, 1) > stage_->now; }
  /// From then on it cannot sound, however far it is bent.
  Frames over_at() const;
  /// Whether nothing that is played from then on can meet it.
  bool is_past(Frames frame) const;
  bool has_voice_at(Frames frame) const;

  score::Note note;
  instruments::Keystroke stroke;
  std::vector<Sounding> zones;
  Frames onset;
  /// The onset of the first note that it is joined to.
  Frames slur_start = onset;
  Frames key_up;
  /// The sostenuto pedal went down while its key was.
  bool is_caught = false;

 private:
  /// `slowing` allows for a bend down, which makes a sample last longer.
  Frames silent_at(const Sounding& zone, int slowing) const;
  std::vector<Source> sources_of(const Sounding& zone) const;
  Frames tail_of(const Source& source) const;
  void start_voices(Sounding& zone, Frames at, Frames lead);
  void tell(const Sounding& zone, const auto& what) const;
  bool sounds_at(Frames frame) const;

  Stage* stage_;
  Rack* rack_;
  double gain_;
  Frames let_go_ = key_up;
  bool sounds_release_ = true;
  bool has_sound_ = true;
};

}  // namespace crosstown::synth
