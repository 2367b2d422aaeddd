// The page on which a game moves in time with its music. It is written as the render goes.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "city/events/events.hpp"
#include "composer/composition.hpp"
#include "core/types.hpp"
#include "report/page.hpp"
#include "score/cue.hpp"
#include "score/timing_log.hpp"

namespace crosstown::report {

class VoiceTrace final : public score::CueSink {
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

/// The page has one loudness and one count of voices for each of these.
inline constexpr Micros trace_step = one_second / 4;

/// A strip's peak level and its gain reduction in each step, in tenths of a decibel.
struct MeterTrace {
  static constexpr std::int16_t silence = -900;

  std::string name;
  std::vector<std::int16_t> levels;
  std::vector<std::int16_t> reductions;
};
using MeterTraces = std::vector<MeterTrace>;

/// What the page needs, and neither log tells.
struct ReportFacts {
  std::string description;
  Seed seed = 0;
  SampleRate rate;
  events::Map map;
  events::MilliTiles train_length;
  score::Layers layers;
};

class ReportPage final : public score::CueSink {
 public:
  ReportPage(const std::string& title, const ReportFacts& facts, ByteSink& file);

  /// For each scenario that may play, by the name that the game calls it by. The opening one has none.
  void add_outline(const std::string& name, const composer::Composition& composition);
  void hear(const events::Event& event);
  void play(const score::Cue& cue) override;

  /// For a piece that a section has led to its end, which no log tells from one that the game has ended.
  void mark_end_of_form() { line_.begin("form_end").end(page_); }
  /// `lufs` is empty without audio, and has empty items for silence.
  void finish(const score::Summary& summary, const std::vector<std::optional<double>>& lufs,
              const MeterTraces& meters, const Link& audio);

 private:
  void add_car(const events::Car& car, Micros time);
  void write_cars();

  Page page_;
  score::TimingLog timing_;
  VoiceTrace voices_;
  JsonLine line_;
  /// Car reports are nine events in ten, so they are packed into rows of whole numbers.
  std::vector<std::int64_t> car_rows_;
  std::int64_t last_car_milliseconds_ = 0;
};

}  // namespace crosstown::report
