// Listens to one run, and gives all its measures.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "batch/sound_measures.hpp"

namespace crosstown::batch {

/// The bars of a piece, and how firmly its notes mark their pulses.
class MetreMeasures {
 public:
  void play(const score::Cue& cue);
  void fill(Measures& measures) const;

 private:
  void reach(BeatTicks now);
  void change(const Meter& meter, BeatTicks now);
  bool is_on_pulse(BeatTicks onset) const;

  /// Of the present metre, and then the end of its bar.
  std::vector<BeatTicks> pulses_ = Meter{}.pulses();
  double unevenness_ = 0;
  BeatTicks first_bar_line_;
  BeatTicks reached_;
  Mean bar_length_;
  Mean uneven_pulses_;
  Mean on_pulse_;
};

/// How the lines of a piece move, and how much they repeat themselves.
class MelodyMeasures {
 public:
  void play(const score::Cue& cue);
  void fill(Measures& measures) const;

 private:
  struct Tone {
    BeatTicks onset;
    theory::Pitch pitch = 0;
  };

  /// From one tone to the next: the interval, and the time in twelfths of a beat.
  using Move = std::pair<theory::Semitones, std::int64_t>;
  using Motif = std::array<Move, 4>;

  /// The top notes of one layer, or of one of its colour groups.
  struct Line {
    std::optional<Tone> last;
    /// It waits, since a higher note of the same chord may yet come.
    std::optional<Tone> top;
    Motif motif{};
    /// Only the latest are kept.
    std::deque<Motif> heard;
    std::size_t moves = 0;
    Mean step;
    Mean recurrence;

    void add(Tone tone);
    void settle();
  };

  using Lines = std::map<std::pair<std::string, GroupId>, Line>;

  Mean phrase_share_;
  Lines phrases_;
  /// They stand for the melody in a piece that has no phrases.
  Lines figures_;
};

class Measurer final : public score::CueSink {
 public:
  explicit Measurer(SampleRate rate = {}) : sound_(rate) {}

  void play(const score::Cue& cue) override;
  /// It may run on another thread than `play`.
  void hear(std::span<const float> stereo) { sound_.hear(stereo); }
  Measures measures(const score::Summary& summary, SampleRate rate, std::optional<double> lufs) const;

 private:
  static constexpr BeatTicks passage_length = one_beat * 16;

  void count(const score::Note& note, BeatTicks onset);
  void count(const score::HarmonyChange& change, Frames now);
  Mean roughness_until(Frames now) const;
  void end_passage();

  double horns_ = 0;
  double chord_changes_ = 0;
  double timeouts_ = 0;
  double notes_ = 0;
  Mean syncopation_;
  Mean register_;
  /// Of the chords before the present one.
  Mean roughness_;
  double chord_roughness_ = 0;
  Frames chord_start_;
  double section_changes_ = 0;
  BeatTicks passage_end_ = passage_length;
  /// The layers that have started a note in this passage, and in the one before.
  std::set<std::string> playing_;
  std::optional<std::set<std::string>> played_;
  Mean turnover_;
  SoundMeasures sound_;
  MetreMeasures metre_;
  MelodyMeasures melody_;
};

}  // namespace crosstown::batch
