// One layer's way through its clips: which lap it is in, what comes next, and where it left each section.
// It keeps its place while it is not heard.
#pragma once

#include <map>

#include "composer/clip_voices.hpp"
#include "composer/form.hpp"

namespace crosstown::composer {

/// The pace at which a bar's clips are laid out.
struct ClipPace {
  Tempo tempo;
  Meter meter;
};

/// What every clip layer is told, each time that they are brought up to date.
struct ClipMoment {
  const Clock& clock;
  const Form& form;
  ClipVoices& voices;
  ClipPace pace;
  /// From the start of the section.
  BeatTicks position;
  /// A section, a scenario or a lap of a loop begins here.
  bool enters = false;
  /// Of the transition into it.
  Fades fades;
  /// Whether a clip has been cut off here.
  bool has_cut = false;
};

class ClipLayer {
 public:
  ClipLayer(const score::Layer& row, Seed seed) : row_(&row), seed_(seed) {}

  /// For the same layer of a later scenario.
  void move_to(const score::Layer& row) { row_ = &row; }
  const score::Layer& row() const { return *row_; }
  void keep(State& state);

  /// Notes where it is, `position` into a section or a loop, so that it can be resumed under that name.
  void remember(const std::string& name, BeatTicks now, BeatTicks position);

  // In this order, and each for all the layers before the next.
  /// Leaves whatever the keys and the form no longer have.
  void depart(ClipMoment& now, const ClipSettings& keys);
  /// Begins what they do have. A layer that had no clip joins any of `others` with laps of the same length.
  void arrive(const ClipMoment& now, const ClipSettings& keys, const std::vector<ClipLayer>& others);
  /// Plays a pickup if it is time. Returns when it must next be brought up to date.
  BeatTicks look_ahead(const ClipMoment& now, const ClipSettings& keys);

  /// Leaves its clip for good. It fades only if it is in the middle of a lap.
  void stop(ClipMoment& now, Micros fade);

  /// Adds the start of its next lap, or of its return from a rest.
  void list_next(const ClipMoment& now, const ClipSettings& keys, score::ClipsAhead& ahead) const;
  /// Adds where it would begin these clips of another section.
  void list_entry(const ClipMoment& now, const Clips& clips, const Section& section,
                  const FormCursor::Entry& entry, score::ClipsAhead& ahead) const;

 private:
  /// A list of clips that is going round.
  struct Run {
    Clips clips;
    std::size_t variation = 0;
    ClipLayout layout;
    /// When the first frame of this lap's clip sounds, or would have.
    Frames origin;
    BeatTicks lap_end;
    /// The tempo at which that was worked out.
    Tempo counted_at;
    bool is_heard = false;
    /// A resting layer is enabled too.
    bool is_enabled = false;
    dsp::PowerFade fade;
    score::ClipId voice;

    BeatTicks position_at(BeatTicks now) const { return layout.intro + layout.lap - (lap_end - now); }
    void keep(State& state);
  };

  /// A lap whose voice has begun before its bar line.
  struct Pickup {
    Run run;
    BeatTicks bar_line;

    void keep(State& state) { state("run bar_line", run, bar_line); }
  };

  struct Memory {
    std::filesystem::path variation;
    /// How far the clip was ahead of its section.
    BeatTicks lead;

    void keep(State& state) { state("variation lead", variation, lead); }
  };

  std::size_t draw(const Clips& clips) const;
  /// With its lap `position` past its first bar line at `at`.
  static Run run_at(const Clock& clock, BeatTicks at, const Clips& clips, std::size_t variation,
                    ClipPace pace, std::optional<BeatTicks> position);
  Run run_in_section(const ClipMoment& now, const Clips& clips, ClipPace pace, BeatTicks position,
                     const std::string* resumed) const;
  bool carries_on(const ClipMoment& now, const ClipSettings& keys) const;
  void follow_tempo(const Clock& clock);
  void take(Run run);
  void begin_lap(const ClipMoment& now, const ClipSettings& keys);
  void leave(ClipMoment& now, const ClipSettings& keys, Micros fade);
  void come_in(const ClipMoment& now, const ClipSettings& keys);
  /// Adopts its pickup, if that has been playing.
  bool has_led_in(ClipVoices& voices);
  score::Clip cue_for(const Run& run, Frames opens_at, bool is_soft, double pan) const;
  std::optional<Pickup> coming_pickup(const ClipMoment& now, const ClipSettings& keys) const;

  const score::Layer* row_;
  Seed seed_;
  std::optional<Run> run_;
  std::optional<Pickup> pickup_;
  bool rests_ = false;
  bool had_clip_ = false;
  std::int64_t draws_ = 0;
  std::filesystem::path last_variation_;
  std::map<std::string, Memory> memories_;
};

/// How much of a clip is kept ready at each place where it may begin.
inline constexpr Micros ready_length = seconds(0.25);

/// What a loop of bars is remembered as. No section can have this name.
inline const std::string loop_memory = "(loop)";

}  // namespace crosstown::composer
