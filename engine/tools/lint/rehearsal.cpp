#include "lint/rehearsal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "city/music/annotations.hpp"
#include "core/error.hpp"
#include "core/types.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::lint {

namespace {

bool is_same_quality(const theory::Quality& a, const theory::Quality& b) {
  return a.name == b.name && a.intervals == b.intervals && a.keying == b.keying &&
         std::ranges::equal(a.modes, b.modes, {}, &theory::Mode::degree, &theory::Mode::degree);
}

bool are_same_buckets(const composer::Buckets& a, const composer::Buckets& b) {
  return std::ranges::equal(a.day, b.day, is_same_quality) &&
         std::ranges::equal(a.night, b.night, is_same_quality);
}

// The tension and the chance of a new key may follow a parameter, so they do not tell sets apart.
bool searches_alike(const composer::Settings& a, const composer::Settings& b) {
  return a.common_tones == b.common_tones && a.exact_tones == b.exact_tones &&
         a.weeks_per_tone == b.weeks_per_tone && are_same_buckets(a.qualities, b.qualities);
}

/// The layers are left behind, since they belong to a game that will be over.
composer::Settings harmony_settings_of(const composer::Settings& playing) {
  composer::Settings settings;
  settings.key = playing.key;
  settings.qualities = playing.qualities;
  settings.common_tones = playing.common_tones;
  settings.exact_tones = playing.exact_tones;
  settings.weeks_per_tone = playing.weeks_per_tone;
  settings.tension = playing.tension;
  settings.key_change = playing.key_change;
  return settings;
}

std::string bucket_text(std::span<const theory::Quality> qualities) {
  const std::string first = printable(qualities.front().name);
  return qualities.size() == 1 ? first : fmt::format("{} and {} more", first, qualities.size() - 1);
}

class SearchCounter final : public score::CueSink {
 public:
  SearchCounter(const runtime::Runtime& game, Rehearsal& rehearsal, QualityWatch& qualities)
      : game_(game), rehearsal_(rehearsal), qualities_(qualities) {}

  void play(const score::Cue& cue) override {
    match(
        cue.what,
        [&](const score::Remark& remark) {
          const auto* const city = score::annotation_of<city::Report>(remark);
          if (city == nullptr) return;
          // A week is reported before its hook runs, so these settings are still those of the hour before.
          if (has_begun_) qualities_.see(game_.settings(), week_);
          has_begun_ = true;
          week_ = city->week;
          rehearsal_.latest_week = std::max(rehearsal_.latest_week, city->week);
        },
        [&](const score::HarmonyChange& change) {
          if (!change.search) return;
          rehearsal_.searches.add(change);
          if (ScriptQualities* set = qualities_.see(game_.settings(), week_)) set->searches.add(change);
          if (change.cause == "script") rehearsal_.asked[change.search->asked].add(change);
        });
  }

 private:
  const runtime::Runtime& game_;
  Rehearsal& rehearsal_;
  QualityWatch& qualities_;
  int week_ = 0;
  bool has_begun_ = false;
};

// Three games can be lost, and one of them soon is. The last goes on for longer than most players last.
std::vector<std::vector<std::string>> games_to_play() {
  return {{"seed=1", "duration=none"},
          {"seed=2", "duration=none", "player.night=clock"},
          {"seed=3", "duration=none", "player.skill=0"},
          {"seed=4", "duration=16w"}};
}

}  // namespace

QualityWatch::QualityWatch(std::span<const composer::Arrangement> written) {
  for (const composer::Arrangement& arrangement : written) written_.push_back(arrangement.music.qualities);
}

ScriptQualities* QualityWatch::see(const composer::Settings& settings, int week) {
  const auto is_playing = [&](const composer::Buckets& own) {
    return are_same_buckets(own, settings.qualities);
  };
  if (!settings.is_led_by(composer::network_source) || std::ranges::any_of(written_, is_playing))
    return nullptr;
  for (ScriptQualities& set : sets_) {
    if (!searches_alike(set.settings, settings)) continue;
    set.first_week = std::min(set.first_week, week);
    set.last_week = std::max(set.last_week, week);
    return &set;
  }
  if (sets_.size() < most_sets)
    return &sets_.emplace_back(ScriptQualities{harmony_settings_of(settings), week, week});
  has_missed_some_ = true;
  return nullptr;
}

std::string qualities_text(const composer::Buckets& buckets) {
  if (std::ranges::equal(buckets.day, buckets.night, is_same_quality)) return bucket_text(buckets.day);
  return fmt::format("{} by day, {} by night", bucket_text(buckets.day), bucket_text(buckets.night));
}

Rehearsal rehearse(const tools::SessionRequest& request, QualityWatch& qualities) {
  Rehearsal rehearsal;
  for (const std::vector<std::string>& assignments : games_to_play()) {
    tools::SessionRequest game = request;
    game.assignments.insert(game.assignments.end(), assignments.begin(), assignments.end());
    tools::Session session(game);
    ++rehearsal.games;
    try {
      runtime::Runtime runtime(session.scenario(), session, {});
      SearchCounter counter(runtime, rehearsal, qualities);
      runtime.add_sink(counter);
      while (runtime.compose_block(SampleRate{}.frames(one_second))) continue;
    } catch (const Error& fault) {
      if (std::ranges::count(rehearsal.failures, fault.what(), &ScriptFailure::message) == 0)
        rehearsal.failures.push_back(
            {fault.what(), fmt::format("--set {}", fmt::join(assignments, " --set "))});
    }
  }
  return rehearsal;
}

}  // namespace crosstown::lint
