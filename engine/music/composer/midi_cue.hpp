// A whole MIDI file, as bars that the form can play: their metres, their tempos and the parts' notes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "composer/control_lanes.hpp"
#include "composer/settings.hpp"
#include "midi/song.hpp"

namespace crosstown::composer {

/// The keys under `cue`.
struct CueKeys {
  std::optional<std::string> file;
  std::optional<std::string> soundfont;

  void keys(auto& key) {
    key("file", file, "A MIDI file, by its path from the scenario. It is read whenever the scenario is.");
    key("soundfont", soundfont, "A SoundFont for its tracks. With none, built-in sounds stand in.");
  }
};

void read(const Field& field, CueKeys& keys);
void describe(const CueKeys& keys, Declaration& key);

class MidiCue {
 public:
  struct Note {
    BeatTicks start;
    /// Through any change of tempo.
    Micros length;
    int pitch;
    int velocity;
    /// The same with the sustain pedal.
    Micros ringing;

    void keep(auto& state) { state("length pitch velocity", length, pitch, velocity); }
  };

  /// What one track has on one channel.
  struct Part {
    /// From 0.
    int track;
    std::string track_name;
    /// From 1.
    int channel;
    /// As its first note finds it.
    midi::Patch patch;
    /// The tracks of one channel share them.
    std::shared_ptr<const ControlLanes> controls;
    std::vector<Note> notes;
  };

  /// From one marker to the next, in bars from 1.
  struct Passage {
    /// Empty for what comes before the first.
    std::string marker;
    std::int64_t first;
    std::int64_t last;
  };

  /// Throws an Error if it has no notes.
  MidiCue(const midi::Song& song, const Warn& warn);

  const std::vector<Bar>& bars() const { return bars_; }
  const std::vector<Part>& parts() const { return parts_; }
  const std::vector<Passage>& passages() const { return passages_; }
  Micros length() const { return length_; }

  /// The tempo of its opening, or the nearest that a scenario can have.
  Tempo usual_tempo() const;
  /// The whole map is faster or slower as `usual` is than that.
  Tempo tempo_at(BeatTicks tick, Tempo usual) const;
  /// As places in the bar.
  std::vector<BeatTicks> tempo_changes_in(const Bar& bar) const;

  /// `track` is a name, or else a number from 1. With no channel, it is all of that track's.
  std::vector<const Part*> parts_of(std::string_view track, std::optional<int> channel) const;

 private:
  struct TempoStep {
    BeatTicks start;
    Tempo tempo;
  };

  void take_bars(const midi::Song& song, const Warn& warn);
  void take_tempos(const midi::Song& song);
  void take_parts(const midi::Song& song, const Warn& warn);
  void take_markers(const midi::Song& song, const Warn& warn);

  std::vector<Bar> bars_;
  std::vector<TempoStep> tempos_;
  std::vector<Part> parts_;
  std::vector<Passage> passages_;
  Micros length_;
};

/// Throws an Error unless they are whole bars of the cue, which may be null.
void check_cue_bars(const MidiCue* cue, Interval bars);
/// Only for keys that have `cue_bars`, which go round.
const Bar& bar_of_cue(const Settings& settings, std::int64_t bar_in_section);
/// The cue's, if the keys have bars of one.
const Meter& meter_in(const Settings& settings, std::int64_t bar_in_section);

}  // namespace crosstown::composer
