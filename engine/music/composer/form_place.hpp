// Where the music stands in its form, and how a part keeps its own place by that.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "composer/kept.hpp"
#include "composer/transition.hpp"

namespace crosstown::composer {

struct FormPlace {
  /// Empty in a piece with no sections.
  std::string section;
  /// From 0.
  std::int64_t bar_in_section = 0;
  /// Counts bar lines from 0.
  std::int64_t count = 0;
  /// How many times a loop of bars has begun.
  std::int64_t laps = 0;
  /// A condition or a transition is holding the music away from its way through the sections.
  bool is_aside = false;
  /// In the first bar of a scenario that goes on from the place of the last.
  bool is_carried_over = false;

  /// How many times a section has begun. The rest tells how the last one did.
  std::int64_t entries = 0;
  /// Where in its bar.
  BeatTicks entry_place;
  Fades fades;
  bool has_returned = false;
  bool has_looped = false;
  /// It goes on from where it was left.
  bool resumes = false;
  /// A transition has said where it enters.
  bool is_placed = false;
  /// Whether even what it shares with the last section begins again.
  bool restarts = false;
  bool restarts_clips = false;
  /// A clip plays on into it, and so must the chords and phrases that go with that.
  bool shares_clip = false;

  /// Whether what it shares with the last section goes on from another bar.
  bool jumps() const { return restarts || (has_returned && !shares_clip); }
  /// Whether a section has begun since `before`, part of the way through a bar.
  bool joins_bar(const FormPlace& before) const {
    return entries != before.entries && entry_place > BeatTicks{};
  }

  void keep(State& state) {
    state("section bar_in_section count laps is_aside", section, bar_in_section, count, laps, is_aside);
    state("is_carried_over entries entry_place fades", is_carried_over, entries, entry_place, fades);
    state("has_returned has_looped resumes is_placed", has_returned, has_looped, resumes, is_placed);
    state("restarts restarts_clips shares_clip", restarts, restarts_clips, shares_clip);
  }

  friend bool operator==(const FormPlace&, const FormPlace&) = default;
};

/// Counts the bars since some material began: a progression, or a list of phrases. It goes on through a
/// section that leaves the material as it is.
template <class Material>
class Playhead {
 public:
  /// Material that follows none at all begins at the bar that `joining_bar` gives.
  std::int64_t bar(const FormPlace& place, const Material& material, auto joining_bar) {
    const bool enters = std::exchange(entries_, place.entries) != place.entries;
    if (enters) enter(place, material);
    const auto begin_at = [&](std::int64_t first) { now_ = {material, place.count - first}; };
    const bool is_new = !now_ || now_->material != material;
    const bool is_patched = std::exchange(is_patched_, false) && !enters;
    if (is_new && is_patched && now_ && now_->material != Material{}) now_->material = material;
    else if (is_new && (enters ? place.is_placed : is_patched || (!now_ && place.is_carried_over)))
      begin_at(place.bar_in_section);
    else if (is_new && now_ && now_->material == Material{}) begin_at(joining_bar());
    else if (is_new) begin_at(0);
    if (std::exchange(laps_, place.laps) != place.laps) loop_start_ = turned(now_, place);
    return place.count - now_->start;
  }

  std::int64_t bar(const FormPlace& place, const Material& material) {
    return bar(place, material, [] { return 0; });
  }

  void keep(State& state) {
    state("now before_aside loop_start entries laps was_aside", now_, before_aside_, loop_start_, entries_,
          laps_, was_aside_);
    if (state.loads()) is_patched_ = state.context<ScoreContext>().is_patched;
  }

 private:
  struct Run {
    Material material;
    /// The form's count as it began. In a run that has been put by, it is how many bars had been played.
    std::int64_t start;

    void keep(State& state) { state("material start", material, start); }
  };

  /// Puts a run by, or takes it up again.
  static std::optional<Run> turned(std::optional<Run> run, const FormPlace& place) {
    if (run) run->start = place.count - run->start;
    return run;
  }

  void enter(const FormPlace& place, const Material& material) {
    if (!std::exchange(was_aside_, place.is_aside) && place.is_aside) before_aside_ = turned(now_, place);
    const bool plays_on = place.shares_clip && now_ && now_->material == material;
    if (place.has_returned && !plays_on) now_ = turned(before_aside_, place);
    if (place.restarts) now_.reset();
    if (place.has_looped) now_ = turned(loop_start_, place);
  }

  std::optional<Run> now_;
  std::optional<Run> before_aside_;
  std::optional<Run> loop_start_;
  std::int64_t entries_ = 0;
  std::int64_t laps_ = 0;
  bool was_aside_ = false;
  /// What a patch has changed goes on from the bar that the save had reached.
  bool is_patched_ = false;
};

}  // namespace crosstown::composer
