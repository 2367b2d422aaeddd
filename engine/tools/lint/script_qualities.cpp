#include "lint/script_qualities.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/error.hpp"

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

}  // namespace crosstown::lint
