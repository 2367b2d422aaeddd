// Plays a song's notes, on a SoundFont's presets or with the built-in sounds.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "midi/song.hpp"
#include "radar/song_mix.hpp"
#include "radar/song_presets.hpp"
#include "score/cue.hpp"

namespace crosstown::radar {

/// A part's level through the song, in audio time.
class PartCurve {
 public:
  struct Step {
    Frames start;
    /// 1 at General MIDI's default volume.
    double gain = 1;
    bool is_panned = false;
    /// The square of the gain, summed over the frames before.
    double energy_before = 0;
  };

  PartCurve() = default;
  PartCurve(std::span<const midi::ControllerChange> changes, const midi::TempoMap& tempo, SampleRate rate);

  const Step& at(Frames frame) const { return *std::prev(after(frame)); }
  /// The mean square of the gain. `length` is more than zero.
  double power(Frames start, Frames length) const;

 private:
  std::vector<Step>::const_iterator after(Frames frame) const;
  double energy_until(Frames frame) const;

  std::vector<Step> steps_{Step{}};
};

struct BandNote {
  /// With no id.
  score::Note note;
  /// How long the pedal holds it after its length, and how long it is taken to sound after that.
  Frames pedalled;
  Frames tail;

  Frames ringing() const { return *note.length + pedalled + tail; }
};

class Band {
 public:
  /// `song` and `presets` must outlive it.
  Band(const midi::Song& song, const SongPresets& presets, SampleRate rate);

  BandNote note_for(const midi::SongNote& written) const;
  /// The controllers of every part, in order of time.
  const std::vector<score::Cue>& controls() const { return controls_; }
  /// When the last note has faded.
  Frames end() const { return end_; }

 private:
  void set_level();
  void gather_controls();
  BandNote built_in_note(const midi::SongNote& written, Micros held) const;
  BandNote preset_note(const midi::SongNote& written, Micros held, score::Sound preset) const;
  /// The part of a note that counts towards the song's loudness.
  Frames body_of(const BandNote& played, bool is_drum) const;

  const midi::Song& song_;
  const SongPresets& presets_;
  SampleRate rate_;
  std::map<midi::PortChannel, PartCurve> curves_;
  std::vector<score::Cue> controls_;
  /// The gain at full velocity and the default volume.
  double level_ = 1;
  Frames end_;
};

}  // namespace crosstown::radar
